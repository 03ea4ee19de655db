"""The table as the hand ended, with everyone's cards turned up, until a press."""

from badge.keys import LEFT, RIGHT
from engine.cards import KINDS
from ui.page import sideways
from ui.play.overlay import Overlay
from ui.sprites import MOST_MINIS
from ui.table.scene import SAYING
from ui.tiles import Sheet, put
from ui.words import short_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.table.narrator import Narrator

_NAME_COLUMNS, _CARDS_X, _CARDS_A_ROW = 5, 34, 14
_FULL_HAND = 12  # cards
_MORE = KINDS + MOST_MINIS  # the tile of a plus sign


def run(narrator: "Narrator") -> None:
    """Show one hand in full and the others as small cards. Left and Right choose which."""
    game, scene, seat = narrator.game, narrator.scene, narrator.viewer
    narrator.come_back()
    shown, topic = narrator.shell.hardware.ticks(), _who_was_caught(narrator)
    with Overlay(narrator) as overlay:
        scene.middle.hidden = True
        names = overlay.add_lines(_NAME_COLUMNS)
        cards = Sheet("minis").grid(overlay.group, _CARDS_X, 0, _CARDS_A_ROW, overlay.rows)
        cards.pixel_shader = SAYING
        while True:
            view = game.deal.view(narrator.viewer)
            view.hand = game.deal.view(seat).hand
            scene.show(view)
            for row, (name, tiles) in enumerate(_rows(game, seat, overlay.rows)):
                names[row].show(name)
                for column, tile in enumerate((tiles + [0] * _CARDS_A_ROW)[:_CARDS_A_ROW]):
                    put(cards, row * _CARDS_A_ROW + column, tile)
            if topic:
                narrator.remark(topic)
                topic = ""
            scene.say(narrator.news if seat == narrator.viewer else "Below: " + narrator.name(seat))
            scene.offer("A:score  ◀▶:other hands")
            key = narrator.controls.deliberate_press(shown, True)
            if key not in (LEFT, RIGHT):
                return
            seat = game.rules.seat_after(seat, sideways(key))


def _who_was_caught(narrator: "Narrator") -> str:
    """Return the rival's topic, if it or the person was caught with a full hand by the other."""
    table, side_of = narrator.game.deal.table, narrator.game.rules.side_of
    if table.went_out is None:
        return ""
    seat, topic = (narrator.viewer, "catch") if side_of(table.went_out) == 1 else (1, "caught")
    is_full = table.hand_sizes[seat] + table.aside_sizes[seat] >= _FULL_HAND
    return topic if is_full and side_of(seat) != side_of(table.went_out) else ""


def _rows(game: "Game", after: int, rows: int) -> list[tuple[str, list[int]]]:
    """Return each row's name and tiles, for the seats that follow this one."""
    others, lines = game.rules.players - 1, []
    room = max(1, rows // others) * _CARDS_A_ROW
    for step in range(1, others + 1):
        seat = game.rules.seat_after(after, step)
        tiles = _tiles(game.deal.view(seat).hand, room)
        for first in range(0, room, _CARDS_A_ROW):
            lines.append(("" if first else short_name(game, seat), tiles[first:]))
    return (lines + [("", [])] * rows)[:rows]


def _tiles(hand: bytearray, room: int) -> list[int]:
    """Return a tile for each card; or if there is no room, for each kind and its count."""
    tiles = []
    for card in range(KINDS):
        if sum(hand) <= room or hand[card] < 3:
            tiles += [1 + card] * hand[card]
        else:
            tiles += [1 + card, min(_MORE, KINDS + hand[card] - 1)]
    return tiles if len(tiles) <= room else tiles[: room - 1] + [_MORE]
