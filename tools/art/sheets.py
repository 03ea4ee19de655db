"""Every sprite sheet, in the order that `ui/sprites.py` gives."""

from engine.cards import KINDS, LETTERS, MELDABLE, card_name, is_wild
from engine.melds import CANASTA, SMALLEST_MELD
from tools.art.canvas import Drawing, Tile, pack, read_drawings
from tools.art.portraits import awards, portraits
from ui import sprites
from ui.colors import (
    BLUE,
    CLEAR,
    FELT,
    GOLD,
    GREY,
    ICE,
    INK,
    MOSS,
    ORANGE,
    PURPLE,
    RED,
    SHADE,
    WHITE,
)

_FONT, _SMALL = read_drawings("font"), read_drawings("small")
_RANKS, _PIPS = read_drawings("ranks"), read_drawings("pips")

# Suits decide nothing, so each rank keeps one; neighbours alternate in colour.
_SUITS = "♠♥♣♦♠♥♣♦♠♥♣♦ww♥"
_COLUMN = 11
# Face, edge, rank and wild marks for each style of meld. Gold is only for what is being chosen.
_STYLES = ((WHITE, INK, INK, PURPLE), (GOLD, GOLD, INK, PURPLE))
_CANASTA_STYLES = ((INK, GREY, WHITE, ORANGE), (RED, GREY, WHITE, WHITE))
_WILD_MARKS = ((), (4,), (3, 6), (1, 4, 7))  # the left edge of each


def all_sheets() -> dict[str, bytes]:
    """Return the bytes of every sprite sheet, by name."""
    letters = [chr(code) for code in range(ord(" "), ord("z") + 1)] + list(sprites.SYMBOLS)
    faces = read_drawings("faces").values()
    return {
        "font": pack([_glyph(letter) for letter in letters], 1),
        "small": pack([Tile(5, 6, 0).stamp(_SMALL.get(c, []), 0, 0, 1) for c in sprites.SMALL], 1),
        "bands": pack([Tile(160, 1, color) for color in (FELT, SHADE, MOSS, BLUE, GOLD)]),
        "cards": pack([*_faces(13, 19, CLEAR), _back()]),
        "hand": pack([*_faces(_COLUMN, 17, FELT), Tile(_COLUMN, 17), _both_threes()]),
        "tabs": pack([_tab(count) for count in range(sprites.MOST_HELD + 2)]),
        "ranks": pack(_meld_tops()),
        "wilds": pack(_meld_middles()),
        "counts": pack(_meld_feet()),
        "faces": pack([Tile(13, 11, CLEAR).stamp(face, 0, 0) for face in faces]),
        "portraits": portraits(),
        "awards": awards(),
        "minis": pack(_minis(), 1),
        "frame": pack([_frame()]),
        "ice": pack([Tile(21, 11, CLEAR).card(ICE, BLUE).box(2, 2, 17, 1, WHITE)]),
        # A sheet for each of the logo's cards: a used heap may have no gap for a whole strip.
        **{
            f"logo-{letter.lower()}": pack([_logo_card(letter, suit)])
            for letter, suit in zip("CANSt", "♠♥♣♠♣", strict=True)
        },
        "confetti": pack(
            [_confetti(*pair) for pair in zip("♥♦♣♠", (RED, GOLD, ICE, WHITE), strict=True)]
        ),
    }


def _glyph(letter: str) -> Tile:
    return Tile(6, 9, 0).stamp(_FONT.get(letter, []), 0, 1, 1)


def _ink(card: int) -> int:
    return PURPLE if is_wild(card) else RED if _SUITS[card] in "♥♦" else INK


def _number(count: int | str) -> Drawing:
    digits = [_SMALL[digit] for digit in str(count)]
    widths = [max(row.rfind("#") for row in digit) + 1 for digit in digits]
    rows = zip(*digits, strict=True)
    return [".".join(part[:w] for part, w in zip(row, widths, strict=True)) for row in rows]


def _faces(width: int, height: int, ground: int) -> list[Tile]:
    top = (height - 13) // 2
    tiles = [
        Tile(width, height, ground)
        .card(WHITE, INK)
        .centre(_RANKS[LETTERS[card].replace("r", "b")], top, _ink(card))
        .centre(_PIPS[_SUITS[card]], top + 8, _ink(card))
        for card in range(KINDS)
    ]
    return [*tiles, Tile(width, height, ground).card(FELT, MOSS)]


def _both_threes() -> Tile:
    tile = Tile(_COLUMN, 17).card(WHITE, INK).centre(_RANKS["b"], 2, RED)
    return tile.stamp(_PIPS["♥"], 1, 10, RED).stamp(_PIPS["♠"], 5, 10, INK)


def _back() -> Tile:
    tile = Tile(13, 19, CLEAR).card(BLUE, WHITE)
    for x in range(2, 11, 2):
        for y in (2, 16):
            tile.box(x, y, 1, 1, ICE).box(
                x + 1, y + (1 if y == 2 else -1), 1, 1, ICE if x < 10 else BLUE
            )
    return tile


def _tab(count: int) -> Tile:
    """Draw the edge of the cards behind the front one, with how many there are in all."""
    tile = Tile(_COLUMN, 7)
    if count > 1:
        number = _number(count if count <= sprites.MOST_HELD else "++")
        tile.card(GREY, INK, 0, 12).box(1, 1, 9, 6, SHADE).centre(number, 1, WHITE)
    return tile


def _meld_tops() -> list[Tile]:
    tiles = [Tile(_COLUMN, 9)]
    for face, edge, ink, _ in _STYLES + _CANASTA_STYLES:
        for letter in [*(LETTERS[rank] for rank in MELDABLE), "W"]:
            top = Tile(_COLUMN, 9).card(face, edge, 0, 19).box(1, 0, _COLUMN - 2, 1, face)
            tiles.append(top.centre(_RANKS[letter], 1, ink))
    three = Tile(_COLUMN, 9).card(WHITE, INK, 0, 19).box(1, 0, _COLUMN - 2, 1, WHITE)
    tiles.append(three.centre(_RANKS["b"], 1, RED))
    tiles.append(Tile(_COLUMN, 9).centre(_RANKS["x"], 2, MOSS))
    return tiles + [Tile(_COLUMN, 9).centre(_FONT[mark], 2, WHITE) for mark in sprites.EMBLEMS]


def _meld_middles() -> list[Tile]:
    tiles = [Tile(_COLUMN, 3)]
    for face, edge, _, mark in _STYLES + _CANASTA_STYLES:
        for marks in _WILD_MARKS:
            tile = Tile(_COLUMN, 3).card(face, edge, -9, 19)
            for x in marks:
                tile.box(x, 0, 2, 2, mark)
            tiles.append(tile)
    return [*tiles, Tile(_COLUMN, 3).card(WHITE, INK, -9, 19)]


def _meld_feet() -> list[Tile]:
    def foot(count: int | str, face: int, edge: int, ink: int) -> Tile:
        return Tile(_COLUMN, 7).card(face, edge, -12, 19).centre(_number(count), 1, ink)

    melds = [
        foot(size, GREY, INK, INK) if size < CANASTA else foot(size, INK, GREY, WHITE)
        for size in range(1, sprites.LONGEST_MELD + 1)
    ]
    short = range(SMALLEST_MELD, CANASTA)
    risky = [foot(f"{size}!", ORANGE, INK, INK) for size in short]
    stuck = [foot(f"{size}x", MOSS, INK, INK) for size in short]
    return [Tile(_COLUMN, 7), *melds, foot("++", INK, GREY, WHITE), *risky, *stuck]


def _minis() -> list[Tile]:
    """Draw a blank, a small card of each kind, and then the counts that may follow one."""
    cards = [
        Tile(9, 10, 0).box(0, 0, 8, 9, 1).stamp(_mini_rank(card), 1, 1) for card in range(KINDS)
    ]
    counts = [*range(2, sprites.MOST_MINIS + 1), "+"]
    numbers = [Tile(9, 10, 0).stamp(_number(count), 0, 4, 1) for count in counts]
    return [Tile(9, 10, 0), *cards, *numbers]


def _mini_rank(card: int) -> Drawing:
    name = {"*": "★", "r": "♥"}.get(LETTERS[card], card_name(card))
    return _FONT[name] if len(name) == 1 else ["#..#..", *["#.#.#."] * 5, "#..#.."]


def _frame() -> Tile:
    return Tile(17, 23, CLEAR).card(GOLD, GOLD).box(2, 2, 13, 19, CLEAR)


def _logo_card(letter: str, suit: str) -> Tile:
    ink = RED if suit == "♥" else INK
    tile = Tile(21, 32).card(WHITE, INK).box(1, 30, 19, 1, GREY)
    tile.centre(_RANKS[letter], 9, ink, scale=2)
    return tile.stamp(_PIPS[suit], 2, 2, ink).stamp(_PIPS[suit][::-1], 14, 24, ink)


def _confetti(suit: str, color: int) -> Tile:
    return Tile(5, 5, CLEAR).stamp(_PIPS[suit], 0, 0, color)
