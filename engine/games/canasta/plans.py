"""Legal ways to open, to take the pile and to go out, for bots and for the screen to propose."""

from engine.build_moves import move_from_counts
from engine.cards import ACE, BLACK_THREE, HOLDABLE, JOKER, NATURALS, NO_CARD, POINTS, RANKS, TWO
from engine.games.canasta.melds import MOST_WILDS
from engine.games.canasta.referee import pile_refusal, refusal
from engine.melds import CANASTA, FEWEST_NATURALS, MIXED_CANASTA, NATURAL_CANASTA, SMALLEST_MELD
from engine.moves import DRAWING, MELD, TAKE, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

WILD_COST = 2  # an opening spends a wild only to save more than this many cards


def way_to_take(view: "View") -> Move | None:
    """Find a legal take that spends few cards, with an opening if needed, or return None."""
    if pile_refusal(view):
        return None
    hand, top = view.hand, view.table.top
    if not view.melds.opened:
        return (way_to_open(view) or _take_to_go_out(view)) if hand[top] >= 2 else None
    if hand[top] < 2 and view.table.frozen:
        return None
    choices = []
    if view.melds.size[top]:
        choices.append(Move(TAKE))
    if hand[top] >= 2:
        choices.append(Move(TAKE, ((top, 2, 0, 0),)))
    if hand[top] and view.rules.take_with_wild and (hand[TWO] or hand[JOKER]):
        choices.append(Move(TAKE, ((top, 1, 0, 1) if hand[JOKER] else (top, 1, 1, 0),)))
    for move in choices:
        if not refusal(view, move):
            return move
    return _take_to_go_out(view) if choices else None


def _take_to_go_out(view: "View") -> Move | None:
    """Find a take that melds all it can, or else one that needs a buried card to finish."""
    move = way_out(view)
    if move or view.cards_left_after(Move(TAKE)) != view.hand_size + 1:
        return move
    for finished in NATURALS:
        size = bytearray(view.melds.size)
        size[view.table.top] += 1
        size[finished] += 1
        wilds = _wild_places(view, view.hand, size)
        move = move_from_counts(view, view.hand, wilds) if wilds else None
        if move and not refusal(view, move):
            return move
    return None


def way_to_open(view: "View") -> Move | None:
    """Find the opening with the fewest cards and wilds that keeps two cards, or return None.

    Before the draw it is a take, and the hand must hold a pair of the top card.
    """
    hand = view.hand
    top = view.table.top if view.phase == DRAWING else NO_CARD
    # Ranks of equal value differ only in length, so the longest of them are always the best.
    by_length = sorted((-hand[rank], rank) for rank in NATURALS if hand[rank] >= 2 and rank != top)
    aces, tens, fives = [
        [rank for _, rank in by_length if POINTS[rank] == value] for value in (POINTS[ACE], 10, 5)
    ]
    search = _OpeningSearch(view, top)
    for ace_melds in range(len(aces), -1, -1):
        for ten_melds in range(len(tens) + 1):
            for five_melds in range(len(fives) + 1):
                if not search.consider(aces[:ace_melds] + tens[:ten_melds] + fives[:five_melds]):
                    break
    return search.best


class _OpeningSearch:
    """Keeps the cheapest opening among the sets of ranks that it is shown."""

    def __init__(self, view: "View", top: int) -> None:
        self.best: Move | None = None
        self._view = view
        self._top = top
        self._cost = 1000
        self._wilds = view.wilds_held()
        self._minimum = view.minimum()
        self._most_cards = view.cards_left_after(Move(MELD if top == NO_CARD else TAKE)) - 2

    def consider(self, ranks: list[int]) -> bool:
        """Try these ranks, most valuable first. Return False if adding a rank cannot help."""
        hand, top = self._view.hand, self._top
        melds = len(ranks) + (top != NO_CARD)
        pairs = reach = 0
        for rank in ranks:
            pairs += hand[rank] < SMALLEST_MELD
            reach += hand[rank] * POINTS[rank]
        least_cost = melds * SMALLEST_MELD - (top != NO_CARD)
        if pairs > self._wilds or least_cost + pairs * WILD_COST >= self._cost:
            return False
        if top != NO_CARD:
            reach += (hand[top] + 1) * POINTS[top]
        for wilds in range(pairs, min(self._wilds, melds * MOST_WILDS) + 1):
            if least_cost + wilds * WILD_COST >= self._cost:
                break
            jokers = min(wilds, hand[JOKER])
            wild_points = jokers * POINTS[JOKER] + (wilds - jokers) * POINTS[TWO]
            if reach + wild_points >= self._minimum:
                self._fill(ranks, wilds, pairs, wild_points)
        return True

    def _fill(self, ranks: list[int], wild_count: int, pairs: int, points: int) -> None:
        """Build the opening of these ranks and wilds, and keep it if it is the cheapest yet."""
        hand, top = self._view.hand, self._top
        naturals, wilds = bytearray(RANKS), bytearray(RANKS)
        spare = wild_count - pairs
        for rank in reversed(ranks):  # a spare wild stands in for the cheapest third card
            if hand[rank] < SMALLEST_MELD or spare:
                wilds[rank] = 1
                spare -= hand[rank] >= SMALLEST_MELD
            naturals[rank] = SMALLEST_MELD - wilds[rank]
            points += naturals[rank] * POINTS[rank]
        if top != NO_CARD:
            naturals[top] = FEWEST_NATURALS
            points += SMALLEST_MELD * POINTS[top]
            ranks = ranks + [top]
        for rank in sorted(ranks, reverse=True):
            more = min(spare, MOST_WILDS - wilds[rank])
            wilds[rank] += more
            spare -= more
            while points < self._minimum and naturals[rank] < hand[rank]:
                naturals[rank] += 1
                points += POINTS[rank]
        cards = sum(naturals) + wild_count
        cost = cards + wild_count * WILD_COST
        if cards <= self._most_cards and cost < self._cost:
            self._cost = cost
            self.best = move_from_counts(self._view, naturals, wilds)


def way_out(view: "View") -> Move | None:
    """Find the way to go out with the best canastas, or return None.

    The move leaves a last discard or nothing. Before the draw it is a take, which only a pile of
    one or two cards allows.
    """
    hand = bytearray(view.hand)
    if view.hand_size != sum(hand) or not view.may_go_out:
        return None
    size = bytearray(view.melds.size)
    if view.phase == DRAWING:
        if pile_refusal(view):
            return None
        size[view.table.top] += 1
    unmeldable = [rank for rank in NATURALS if hand[rank] + size[rank] == 1]
    if 0 < hand[BLACK_THREE] + size[BLACK_THREE] < SMALLEST_MELD:
        unmeldable += [BLACK_THREE] * hand[BLACK_THREE]
    ideal = None if len(unmeldable) > 1 else _wild_places(view, hand, size, may_spoil=False)
    if ideal is None:
        return None
    best, best_bonus, ceiling = None, 0, _canasta_bonus(view, size, hand, ideal)
    for keep in unmeldable or [NO_CARD] + [card for card in HOLDABLE if hand[card]]:
        if best_bonus == ceiling:
            break
        rest = bytearray(hand)
        if keep != NO_CARD:
            if not rest[keep]:
                return None
            rest[keep] -= 1
        wilds = _wild_places(view, rest, size)
        if wilds is None or sum(wilds) < rest[TWO] + rest[JOKER]:
            continue
        bonus = _canasta_bonus(view, size, rest, wilds)
        if bonus > best_bonus:
            move = move_from_counts(view, rest, wilds)
            if not move.groups and move.action == MELD:
                return None  # the last card is better discarded
            if not refusal(view, move):
                best, best_bonus = move, bonus
    return best


def _canasta_bonus(view: "View", size: bytearray, naturals: bytearray, wilds: bytearray) -> int:
    """Return the bonus for all the canastas that the side would have with these cards."""
    bonus = 0
    for rank in NATURALS:
        if size[rank] + naturals[rank] + wilds[rank] >= CANASTA:
            bonus += MIXED_CANASTA if wilds[rank] or view.melds.wilds[rank] else NATURAL_CANASTA
    return bonus


def _wild_places(
    view: "View", hand: bytearray, size: bytearray, may_spoil: bool = True
) -> bytearray | None:
    """Share out the wilds by rank, with every natural melded. Return None for too few canastas.

    Pairs get one each, then the melds nearest to a canasta. Natural canastas come last,
    if at all. Wilds that fit nowhere are left out.
    """
    spare = hand[TWO] + hand[JOKER]
    wilds = bytearray(RANKS)
    melds = []
    for rank in NATURALS:
        cards = size[rank] + hand[rank]
        if cards == FEWEST_NATURALS:
            wilds[rank] = 1
            spare -= 1
        if cards >= FEWEST_NATURALS:
            melds.append((CANASTA - cards - wilds[rank], rank))
    if spare < 0:
        return None
    melds.sort()
    canastas = 0
    for short, rank in melds:
        if short <= min(spare, view.melds.room_for_wilds(rank) - wilds[rank]):
            canastas += 1
            wilds[rank] += max(short, 0)
            spare -= max(short, 0)
    if canastas < view.rules.canastas:
        return None
    for spoil_natural_canastas in (False, may_spoil):
        for short, rank in melds:
            if spoil_natural_canastas or short > 0 or view.melds.wilds[rank]:
                more = min(spare, view.melds.room_for_wilds(rank) - wilds[rank])
                wilds[rank] += more
                spare -= more
    return wilds
