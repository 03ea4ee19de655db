"""What an attentive player knows, and the hand's score so far."""

from engine.cards import HOLDABLE, KINDS, RED_THREE
from engine.view import unseen_cards
from ui.page import STRESS, wrap
from ui.sprites import EMBLEMS
from ui.tiles import spread
from ui.words import short_card, short_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Game
    from ui.interface import Shell

_HALF = len(HOLDABLE) // 2


def run(shell: "Shell", game: "Game") -> None:
    view = game.deal.view()
    table, rules, unseen = view.table, view.rules, unseen_cards(view)
    lines = []
    for cards in (range(_HALF), range(_HALF, len(HOLDABLE))):
        lines += [
            STRESS + _row("", [spread("", short_card(card), 3) for card in cards]),
            _row("Pile", [table.pile_seen[card] or "." for card in cards]),
            _row(
                "Unseen" if unseen[cards[0]] < 10 else "Left",
                [unseen[card] or "." for card in cards],
            ),
        ]
    if table.pile_seen[RED_THREE]:
        lines.append(f"Red 3s in the pile: {table.pile_seen[RED_THREE]}")
    if table.take_size() < table.pile_size:
        lines += wrap(f"Top {table.take_size()}: {_listed(table.in_reach)}")
    for step in range(1, rules.players + 1):
        seat = rules.seat_after(view.seat, step)
        name = short_name(game, seat)
        if any(table.picked_up[seat]):
            lines += wrap(f"{name} picked up: {_listed(table.picked_up[seat])}")
        if any(table.discarded[seat]):
            lines += wrap(f"{name} threw: {_listed(table.discarded[seat])}")
    lines.append(f"Your hand counts -{sum(view.hand_penalties())}")
    scores = [
        EMBLEMS[side] + str(sum(table.melds[side].score_items()))
        for side in rules.sides_from(view.side)
    ]
    shell.page.scroll(
        spread("This hand" if rules.sides == 2 else "Hand", " ".join(scores)), lines, "A:back"
    )


def _row(label: str, cells: "Sequence[object]") -> str:
    return spread(label, ("%3s" * _HALF % tuple(cells)).lstrip())


def _listed(counts: bytearray) -> str:
    """Return counts of cards as text, such as `4 9x3 K ★`."""
    words = [
        short_card(card) + (f"x{counts[card]}" if counts[card] > 1 else "")
        for card in range(KINDS)
        if counts[card]
    ]
    return " ".join(words) or "none"
