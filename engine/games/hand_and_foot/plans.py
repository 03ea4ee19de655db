"""Legal ways to open, to take the pile and to empty the hand, for bots and for the screen."""

from engine.build_moves import move_from_counts, simple_meld, way_to_empty
from engine.cards import (
    BLACK_THREE,
    JOKER,
    KINDS,
    NATURALS,
    POINTS,
    RANKS,
    RED_THREE,
    SEVEN,
    TWO,
    WILDS,
    is_wild,
)
from engine.games.hand_and_foot.melds import WILD
from engine.games.hand_and_foot.referee import pile_refusal, refusal
from engine.loader import load
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.moves import DRAWING, TAKE, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.melds import Melds
    from engine.games.hand_and_foot.view import View
    from engine.moves import Group


def in_books(view: "View", move: Move) -> Move:
    """Split a move's groups so that cards which overflow a book start the next meld.

    The given move must name each rank once.
    """
    melds, top = view.melds, min(view.table.top, WILDS) if move.action == TAKE else RANKS
    if not melds.restarts:
        return move
    groups: list[Group] = []
    for group in move.groups:
        rank = group[0]
        parts = _split(melds, group, melds.size[rank], melds.wilds[rank], rank == top)
        groups += parts or [group]
    return Move(move.action, groups)


def _split(melds: "Melds", group: "Group", size: int, wilds: int, top: int) -> "list[Group]":
    """Split one group into legal melds, with the fewest wilds in the first, or return []."""
    rank, naturals, twos, jokers = group
    room, total = CANASTA - size, size + naturals + twos + jokers + top
    if total <= CANASTA:
        all_wilds = total if rank == WILDS else wilds + twos + jokers
        return [] if melds.shape_refusal(rank, total, all_wilds) else [group]
    for used in range(max(0, room - naturals), min(room, twos + jokers) + 1):
        if not melds.shape_refusal(rank, CANASTA, wilds + used):
            first = rank, room - used, min(used, twos), max(0, used - twos)
            rest = rank, naturals - first[1], twos - first[2], jokers - first[3]
            parts = _split(melds, rest, 0, 0, top)
            if parts:
                return [first] + parts
    return []


def way_to_take(view: "View") -> Move | None:
    """Find a legal take that spends few cards, with an opening if needed, or return None."""
    top, hand = view.table.top, view.hand
    if pile_refusal(view) or hand[top] < 2:
        return None
    if not view.melds.opened:
        return (way_to_open(view) if top < TWO else None) or wild_opening(view)
    rank = min(top, WILDS)
    size = view.melds.size[rank] + SMALLEST_MELD
    more = CANASTA + SMALLEST_MELD - size if view.rules.closed and size > CANASTA else 0
    alike = min(hand[top], 2 + more)  # three that overflow a book must start the next meld too
    wilds = 2 + more - alike
    if top >= TWO:
        group = (rank, 0, alike, wilds) if top == TWO else (rank, 0, wilds, alike)
    else:
        group = rank, alike, min(wilds, hand[TWO]), max(0, wilds - hand[TWO])
    move = in_books(view, Move(TAKE, (group,)))
    return None if refusal(view, move) else move


def way_to_open(view: "View", wild_melded: int = 0) -> Move | None:
    """Find an opening with few cards and fewer wilds, or return None.

    `wild_melded` wilds make a meld of their own. Before the draw the opening is a take, and the
    hand must hold a pair of the top card.
    """
    found: Move | None = load("engine.games.hand_and_foot.bots.opening").search(view, wild_melded)
    return found


def wild_opening(view: "View") -> Move | None:
    """Find an opening whose wilds all start the wild book, or return None."""
    on_top = view.phase == DRAWING and view.table.top >= TWO
    wilds = min(view.wilds_held(), CANASTA - on_top)
    if not view.rules.wild_books or wilds + on_top < SMALLEST_MELD:
        return None
    return way_to_open(view, wilds)


def way_to_clear(view: "View") -> Move | None:
    """Find a meld that leaves one card or none, to reach the foot or go out, or return None."""
    if view.phase == DRAWING or view.hand_size != sum(view.hand):
        return None
    return way_to_empty(view, _lay_all, refusal)


def way_out(view: "View") -> Move | None:
    """Find a meld that goes out, or return None."""
    return way_to_clear(view) if view.is_in_foot() else None


def _lay_all(view: "View", hand: bytearray) -> Move | None:
    """Meld as much of `hand` as possible. Return None if two cards or more are sure to stay."""
    melds, unmeldable = view.melds, hand[BLACK_THREE] + hand[RED_THREE]
    naturals, wilds = bytearray(RANKS), bytearray(RANKS)
    spare, last_melds = hand[TWO] + hand[JOKER], []
    for rank in NATURALS:
        size, has = melds.size[rank] + hand[rank], melds.wilds[rank]
        if melds.restarts and size >= CANASTA:
            size, has = size % CANASTA, 0
        naturals[rank] = hand[rank] - (size == 1)
        unmeldable += size == 1
        if size == FEWEST_NATURALS:
            wilds[rank], spare = 1, spare - 1
        if unmeldable > 1 or spare < 0:
            return None
        if size > 1 and spare:
            short = CANASTA - size - wilds[rank]
            room = melds.most_wilds(size - has) - has - wilds[rank]
            room = 0 if melds.is_prized(rank) else min(room, short) if melds.restarts else room
            last_melds.append((short, rank, room, has + wilds[rank]))
    _place_wilds(melds, sorted(last_melds), wilds, spare)
    move = move_from_counts(view, naturals, wilds)
    return in_books(view, move) if move.groups else None


def _place_wilds(
    melds: "Melds", last_melds: list[tuple[int, int, int, int]], wilds: bytearray, spare: int
) -> None:
    """Add the spare wilds to `wilds`: to a missing wild book, to finish books, then anywhere.

    The last of them go where they spoil least.
    """
    wild_room = CANASTA - melds.size[WILDS]
    if melds.missing()[WILD] and 0 < wild_room <= spare:
        wilds[WILDS], spare = wild_room, spare - wild_room
    if not spare:
        return
    unfinished = []
    for short, rank, room, has in last_melds:
        used = short if 0 < short <= min(room, spare) else 0
        wilds[rank] += used
        spare -= used
        unfinished.append((not has + used, -short, rank, room - used))
    if melds.rules.wild_books:
        size = melds.size[WILDS] + wilds[WILDS]
        odd = (size + spare) % CANASTA if melds.restarts else size + spare
        used = spare - odd * (odd < SMALLEST_MELD)
        wilds[WILDS] += used
        spare -= used
    for _, _, rank, room in sorted(unfinished):
        used = min(room, spare)
        wilds[rank] += used
        spare -= used


def discards(view: "View") -> list[int]:
    """Return the cards that a bot discards from: a costly three, or else all but prized sevens."""
    hand, rules = view.hand, view.rules
    if rules.black_cost > POINTS[BLACK_THREE] and hand[BLACK_THREE]:
        return [view.dearest_three()]
    held = [card for card in range(KINDS) if hand[card]]
    others = [card for card in held if not view.melds.is_prized(card)]
    return others if any(not is_wild(card) for card in others) else held


def book_to_finish(view: "View", kept: int = 2) -> Move | None:
    """Find the fewest cards that finish a wild book, or from the foot a clean one.

    From the foot, `kept` cards must stay in hand.
    """
    melds, spare = view.melds, view.wilds_held()
    for rank in [WILDS] + ([SEVEN] + list(NATURALS)) * view.is_in_foot():
        short = CANASTA - melds.size[rank]
        naturals, wilds = (0, short) if rank == WILDS else (short, 0)
        is_held = wilds <= spare and naturals <= view.hand[rank] and rank in melds.ranks
        is_open = melds.opened and short > 0 and (rank == WILDS or not melds.wilds[rank])
        if is_held and is_open and view.hand_size - short >= kept * view.is_in_foot():
            return simple_meld(view, rank, naturals, wilds)
    return None
