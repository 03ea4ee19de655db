"""The strongest bot: a small network, trained by self-play, scores every sensible move.

`options` lists the moves, `principles` strikes some out, `features` describes the position, and
`network` scores the rest.
Its weights are in `alone.bin` for playing alone, and in `partners.bin` for playing with partners.
"""

from engine.cards import JOKER, MELDABLE, TWO
from engine.games.canasta.bots.features import card_features
from engine.games.canasta.bots.habits import last_card
from engine.games.canasta.bots.network import scores
from engine.games.canasta.bots.options import GO_OUT, LAY_FEWEST, THROW, Options
from engine.games.canasta.bots.principles import narrow
from engine.games.canasta.bots.table_features import table_features
from engine.games.canasta.plans import laying
from engine.loader import Borrowing
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.bots.options import Option
    from engine.games.canasta.view import View
    from engine.moves import Move

_FOLDER = __file__[: __file__.rfind("expert.")]
MOST_MELD_MOVES = 3  # in a turn: each takes a pass of the network, which is slow on the badge
_checked: list[str] = []  # the models whose files are known to fit


def choose(view: "View") -> "Move":
    if view.hand_size == 1 and view.phase != DRAWING:
        return last_card(view)
    options = Options(view)
    listed = ranked(options)
    return options.move_for(listed[0]) or _lay_together(view, listed)


def ranked(options: Options) -> "list[Option]":
    """Those that it would consider, best first."""
    view, listed = options.view, narrow(options)
    if len(listed) > 1 and view.phase != DRAWING and view.table.meld_moves >= MOST_MELD_MOVES:
        listed = [option for option in listed if option[1] in (THROW, GO_OUT)]
    if len(listed) == 1:
        return listed
    results = weigh(options, listed)
    return [listed[at] for _, at in sorted((-result, at) for at, result in enumerate(results))]


def weigh(options: Options, listed: "list[Option]", role: str = "") -> list[int]:
    """Each option's score by the table's weight file, or by the one whose name ends in `role`."""
    view = options.view
    model = ("partners" if view.rules.has_partners else "alone") + role
    with open(_FOLDER + model + ".bin", "rb") as weights:
        if model not in _checked:
            with Borrowing():
                from engine.games.canasta.bots.header import check

                check(weights, model)
            _checked.append(model)
        return scores(weights, card_features(view), table_features(options), listed)


def _lay_together(view: "View", listed: "list[Option]") -> "Move":
    """Each rank's best meld, where that beats ending the turn, in one move.

    Wilds are scarce, so until the turn's last meld only the best option gets any.
    """
    naturals, wilds = bytearray(len(MELDABLE)), bytearray(len(MELDABLE))
    room, spare = view.hand_size - 2, view.hand[TWO] + view.hand[JOKER]
    decided = set()
    for card, use, natural_count, wild_count in listed:
        if use == THROW:
            break
        if use == GO_OUT or card in decided:
            continue
        decided.add(card)
        if use == LAY_FEWEST:  # it would go on, a card at a time, down to a pair
            natural_count = max(natural_count, view.hand[card] - 2)
        if natural_count + wild_count <= room and wild_count <= spare:
            naturals[card], wilds[card] = natural_count, wild_count
            room -= natural_count + wild_count
            spare -= wild_count
        if view.table.meld_moves < MOST_MELD_MOVES - 1:
            spare = 0
    return laying(view, naturals, wilds)
