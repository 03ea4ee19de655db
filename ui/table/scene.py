"""The table as it is on the screen now. It is told a view and redraws only what differs."""

import displayio

from engine.cards import BLACK_THREE, HOLDABLE, RED_THREE
from ui import colors, sprites
from ui.colors import BLUE, FELT, GOLD, GREY, SHADE, WHITE
from ui.page import wrap
from ui.sprites import EMBLEMS, FELT_BAND, SHADE_BAND
from ui.tiles import (
    COLUMNS,
    FACES,
    MARGIN,
    SMALL_FONT,
    WIDTH,
    Sheet,
    Text,
    backdrop,
    ink,
    put,
    reveal,
    spread,
    sprite_palette,
)
from ui.words import character, side_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.seating import Seating
    from engine.view import BaseView
    from ui.interface import Row, Signs, TableParts

    Point = tuple[int, int]

SAYING = ink(WHITE, SHADE)
URGING = ink(GOLD, SHADE)
WARNING = ink(colors.INK, colors.ORANGE)
_OFFERING = ink(GREY, SHADE)

# The top of each row of melds, ours first, and of the band with stock, pile and players.
_TWO_SIDES = ((64, 12), 37)
_THREE_SIDES = ((67, 9, 28), 47)
_TABS_Y, _HAND_Y = 86, 93
_STOCK_X, PILE_X = 3, 22
_MOST_OTHERS = 5
_LEFT_EDGE = 3
_COLUMN_WIDTH = 11


def column_x(card: int) -> int:
    """Return where a card's column begins. Threes of both colours share the first."""
    return _LEFT_EDGE + card % RED_THREE * _COLUMN_WIDTH


class TableScene:
    def __init__(self) -> None:
        self.group = group = displayio.Group()
        cards = Sheet("cards")
        backdrop(group, (9, SHADE_BAND), (101, FELT_BAND), (18, SHADE_BAND))
        self._totals = Text(group, MARGIN, 0, SAYING)
        self._row_groups = [self._subgroup() for _ in EMBLEMS]
        self._rows: list[Row] = []
        self._parts: TableParts | None = None
        self._ours = Text(group, 144, _THREE_SIDES[0][0] + 1, ink(colors.INK, GOLD), 3, SMALL_FONT)
        self._ours.show("YOU")
        self.middle = middle = self._subgroup()
        self._stock = cards.grid(middle, _STOCK_X)
        self._stock_size = Text(middle, _STOCK_X + 2, 7, ink(WHITE, BLUE), 2, SMALL_FONT)
        self._pile_size = Text(middle, 39, 0, ink(WHITE, FELT), 7)
        self._faces = [FACES.grid(middle) for _ in range(_MOST_OTHERS)]
        self._held = [Text(middle, 0, 13, ink(WHITE, FELT), 3, SMALL_FONT) for _ in self._faces]
        self._signs_group = displayio.Group()
        self._signs: Signs | None = None
        middle.append(self._signs_group)
        self._pile = cards.grid(middle, PILE_X)
        self._tabs = Sheet("tabs").grid(group, _LEFT_EDGE, _TABS_Y, len(HOLDABLE))
        self._hand = Sheet("hand").grid(group, _LEFT_EDGE, _HAND_Y, len(HOLDABLE))
        self.message = Text(group, MARGIN, 110, SAYING)
        self._buttons = Text(group, MARGIN, 119, _OFFERING)
        self._says_much = False  # whether the message has run on over the buttons
        self._frame = Sheet("frame").grid(group)
        self._cursor = cards.grid(group, 0, _HAND_Y - 1)
        self._cursor.pixel_shader = gilded = sprite_palette()
        gilded[WHITE] = gilded[colors.MOSS] = colors.RGB[GOLD]
        self.flyer = cards.grid(group)  # a card on its way somewhere
        self._others: list[int] = []  # the seats after the viewer's
        self._sides: list[int] = []  # the viewer's first
        self._side_names: list[str] = []
        self._seating: Seating

    def _subgroup(self) -> displayio.Group:
        subgroup = displayio.Group()
        self.group.append(subgroup)
        return subgroup

    def set_game(self, game: "TableParts | None") -> None:
        """Say which game's rows and signs the next `arrange` is to use."""
        self.clear()
        self._parts = game

    def clear(self) -> None:
        """Free the rows and signs until the next `arrange`, for the coach to have their heap."""
        for group in self._row_groups + [self._signs_group]:
            while len(group):
                group.pop()
        self._rows, self._signs = [], None

    def arrange(self, game: "Game", viewer: int) -> None:
        """Lay the table out as the seat `viewer` sees it: the others follow in order of play."""
        seating = game.rules
        others, self._side_names = seating.players - 1, side_names(game, seating)
        self._seating, self._sides = seating, seating.sides_from(seating.side_of(viewer))
        self._others = [seating.seat_after(viewer, 1 + place) for place in range(others)]
        tops, self.middle.y = _TWO_SIDES if seating.sides == 2 else _THREE_SIDES
        self._ours.grid.hidden = seating.sides == 2
        for place, group in enumerate(self._row_groups):
            group.hidden = place >= len(tops)
            group.y = tops[place % len(tops)]
            if self._parts and len(self._rows) == place < len(tops):
                self._rows.append(self._parts.Row(group))
        if self._parts and not self._signs:
            self._signs = self._parts.Signs(self._signs_group)
        pitch = 16 if others == _MOST_OTHERS else 24
        for place, face in enumerate(self._faces):
            label, seat = self._held[place].grid, seating.seat_after(viewer, 1 + place)
            face.hidden = label.hidden = place >= others
            face[0] = character(seat, game.seats[seat])
            face.x = WIDTH - (others - place) * pitch + (pitch - FACES.width + 1) // 2
            face.y = 1
            label.x = face.x - 1
        self.flyer.hidden = True
        self.point_at(None)

    def show(self, view: "BaseView", staged: object = None, hand: bytearray | None = None) -> None:
        """Draw a view. While cards are picked out, `staged` and `hand` replace its own."""
        table = view.table
        self._show_totals(view)
        for place, side in enumerate(self._sides):
            self._rows[place].show(table, side, None if place else staged)
        put(self._stock, 0, sprites.BACK if table.stock_size else sprites.EMPTY_PLACE)
        reveal(self._stock_size.grid, table.stock_size > 0)
        self._stock_size.show(f"{min(table.stock_size, 99):2}")
        put(self._pile, 0, table.top if table.pile_size else sprites.EMPTY_PLACE)
        self._pile_size.show(f"Pile {table.pile_size}" if table.pile_size < 100 else "Pile99+")
        if self._signs:
            self._signs.show(view, self)
        for place, seat in enumerate(self._others):
            emblem = EMBLEMS[self._seating.side_of(seat)]
            cards = min(table.hand_sizes[seat], 99)
            space = " " * (cards < 10 and len(self._others) < _MOST_OTHERS)
            self._held[place].show(emblem + space + str(cards))
        free = hand or view.hand
        for card in HOLDABLE:
            tile, count = card, free[card]
            if card == BLACK_THREE and free[RED_THREE]:
                tile, count = sprites.BOTH_THREES if count else RED_THREE, count + free[RED_THREE]
            gap = sprites.EMPTY_PLACE if view.hand[card] else sprites.BARE
            put(self._hand, card, tile if count else gap)
            put(self._tabs, card, min(count, sprites.MOST_HELD + 1))

    def _show_totals(self, view: "BaseView") -> None:
        """Show the totals, and the points on the table: for every side if there is room."""
        table, sides = view.table, self._sides
        totals = [str(table.totals[side]) for side in sides]
        for place, side in enumerate(sides[: 4 - len(sides)]):
            points = sum(table.melds[side].score_items())
            totals[place] += f"{points:+}" if points else ""
        labels = [f"{self._side_names[side]} {total}" for side, total in zip(sides, totals)]
        if len(" ".join(labels)) > COLUMNS or len(sides) > 2:
            labels = [EMBLEMS[side] + total for side, total in zip(sides, totals)]
        gap = " " * ((COLUMNS - len("".join(labels))) // (len(labels) - 1))
        self._totals.show(spread(gap.join(labels[:-1]), labels[-1])[:COLUMNS])

    def say(self, message: str, palette: displayio.Palette = SAYING) -> None:
        """Show a message. One of two lines covers the buttons until the next message."""
        if self._says_much:
            self._buttons.show("")
        self._says_much = len(message) > COLUMNS or "\n" in message
        if self._says_much:
            message, rest = wrap(message)
            self._buttons.show(rest, palette)
        self.message.show(message, palette)

    def offer(self, buttons: str) -> None:
        """Say what the buttons do, unless a long message covers their line."""
        if not self._says_much:
            self._buttons.show(buttons, _OFFERING)

    def point_at(self, card: int | None, frame: "Point | None" = None) -> None:
        """Lift one card of the hand, and put the frame around a place on the table."""
        reveal(self._cursor, card is not None)
        if card is not None:
            self._cursor.x = column_x(card) - 1
            tile = self._hand[card % RED_THREE]
            put(self._cursor, 0, card if tile == sprites.BOTH_THREES else tile)
        reveal(self._frame, frame is not None)
        if frame:
            self._frame.x, self._frame.y = frame[0] - 2, frame[1] - 2

    # Where a card would lie in each place.

    def stock_place(self) -> "Point":
        return _STOCK_X, self.middle.y

    def pile_place(self) -> "Point":
        return PILE_X, self.middle.y

    def meld_place(self, seat: int, rank: int) -> "Point":
        place = self._sides.index(self._seating.side_of(seat))
        return column_x(rank) - 1, self._row_groups[place].y

    def hand_place(self, seat: int, card: int) -> "Point":
        if seat in self._others:
            return self._faces[self._others.index(seat)].x, self.middle.y
        return column_x(card) - 1, _HAND_Y - 1
