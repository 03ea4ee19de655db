"""Explains a move by a principle, or by a fact that sets it apart from another.

A reason uses only what the seat can see, and is short enough to follow the move's name on two
lines of the screen. "They" are the next player's side.
"""

from engine.bots.outlook import cards_by_side, loses_if_out, winner_if_out
from engine.bots.principles import makes_book, mixes_wilds, ready_book
from engine.cards import NATURALS, card_name, cards_in_words, is_wild, rank_name
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, MELD, TAKE
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.moves import Move

    Facts = list[tuple[object, str]]  # whether each is true of a card, and its words

LOSES_THE_GAME = "Going out would lose the game"
_WORTH_GUARDING = 5  # cards in the pile


class BaseReasons:
    """The explanations that all games share. A game's `Reasons` adds its own."""

    principles: "Any"  # the game's module of that name

    if TYPE_CHECKING:  # each game has its own, so these take no heap

        def ways(self, view: "Any") -> "Move | None":
            """Return the take before the draw; after it the opening, or else the way out."""
            raise NotImplementedError

        def why_no_take(self, view: "Any") -> str | None:
            """Return why the rules bar the pile whatever the hand, or None."""
            raise NotImplementedError

    def reason_for(self, view: "Any", move: "Move") -> str:
        """Return why to make the move; or if it passes over a tempting one, why to wait."""
        if move.action == DRAW:
            take = self.ways(view)
            return self.against_take(view, take) if take else self._for_forced_draw(view)
        if move.action != DISCARD:
            return self.for_meld(view, move)
        if view.hand_size == 1:
            return self.for_last_card(view)
        passed = self.ways(view) or ready_book(view)
        if passed:
            return self.for_waiting(view, passed, is_wild(move.card))
        return _first(self._merits(view, move.card)) or self._for_plain_card(view, move.card)

    def reason_against(self, view: "Any", move: "Move", better: "Move") -> str:
        """Return a principle that only the move breaks, or else how the better one differs."""
        if view.goes_out(move) and loses_if_out(view.after(move)):
            return LOSES_THE_GAME
        if view.goes_out(better) and not view.goes_out(move):
            return self.for_meld(view, better)
        if view.melds.spoilt_by(move) and not view.melds.spoilt_by(better):
            return f"A wild spoils a natural {view.rules.book}"
        if saying := self.principle_against(view, move, better):
            return saying
        if move.action == better.action == DISCARD:
            return self._between_discards(view, move.card, better.card)
        if move.action == better.action:
            return self._between_melds(view, view.after(move), view.after(better))
        if move.action == TAKE:
            return self.against_take(view, move)
        if move.action == MELD and better.action == DISCARD:
            if view.hand[better.card] == 1 and list(move.groups) == [(better.card, 1, 0, 0)]:
                return "If you meld it, another card must go"
            return self.for_waiting(view, move, is_wild(better.card))
        return self.reason_for(view, better)

    def principle_against(self, view: "Any", move: "Move", other: "Move") -> str:
        """Return the saying of a principle that the move breaks and the other keeps, or ""."""
        broken, sayings = self.principles.broken, self.principles.PRINCIPLES
        allowed = broken(view, other)
        return _first([(number not in allowed, sayings[number]) for number in broken(view, move)])

    def against_take(self, view: "Any", take: "Move") -> str:
        """Return why drawing is better than this take."""
        table = view.table
        if view.goes_out(take):
            return self.for_waiting(view, take)
        if take.wilds():
            return f"Taking spends a wild on {cards_in_words(table.take_size())}"
        if table.pile_size >= 2 * _WORTH_GUARDING:
            return f"{cards_in_words(view.cards_left_after(take))} in hand delay going out"
        if take.size():
            return f"Save your {rank_name(table.top)} for a bigger pile"
        return f"Let the pile grow from {cards_in_words(table.pile_size)}"

    def _for_forced_draw(self, view: "Any") -> str:
        top, reason = view.table.top, self.why_no_take(view)
        if reason or view.hand[top] < 2:
            return reason or f"No take: you lack a pair of {card_name(top)}s"
        if view.minimum():
            return f"A take can't open with {view.minimum()}"
        return "A take would leave no legal play"

    def for_meld(self, view: "Any", move: "Move") -> str:
        """Return what a meld or a take gains."""
        book, after = view.rules.book, view.after(move)
        points = move.points(view.rules.values_of_cards)
        if view.goes_out(move):
            if winner_if_out(after) == view.side:
                return "Going out should win the game"
            cards = cards_by_side(view)
            return f"Go out: they still hold {cards_in_words(sum(cards) - cards[view.side])}"
        if makes_book(view, move) and _score(after) > _score(view):
            return f"This {book} adds {_score(after) - _score(view)} to your score"
        if move.action == TAKE:
            return _for_take(view)
        if view.is_last_turn():
            return f"It is your last turn: bank {points}"
        if not view.melds.opened:
            return "Once open, you can take piles more easily"
        rank = move.groups[0][0]
        short = CANASTA - after.melds.size[rank]
        if short <= 0:
            return f"Cards on a {book} are safe points"
        if view.rules.has_partners and not view.melds.size[rank]:
            return f"Then your partner can add {rank_name(rank)}"
        return f"The {rank_name(rank)} are then {short} from a {book}"

    def for_waiting(self, view: "Any", meld: "Move", throws_wild: bool = False) -> str:
        """Return why not to make this meld yet. It names what is passed over."""
        after, rank = view.after(meld), meld.groups[0][0] if meld.groups else view.table.top
        if view.goes_out(meld):
            staying = f"Stay in to score more: {view.table.stock_size} in stock"
            return LOSES_THE_GAME if loses_if_out(after) else staying
        what = "Opening" if view.minimum() else f"Melding {rank_name(rank)}"
        what = f"The {view.rules.book}" if makes_book(view, meld) else what
        if throws_wild:
            return f"{what} can wait: guard the pile"
        if makes_book(view, meld) and mixes_wilds(meld) and not view.melds.wilds[rank]:
            return f"Wait: a {view.rules.book} with no wild pays more"
        if _pairs(after) < _pairs(view) and not mixes_wilds(meld):
            return f"{what} costs a pair for the pile"
        if meld.wilds():
            if view.minimum() or makes_book(view, meld):
                return f"{what} can wait: it costs a wild"
            return f"Keep the wild to finish a {view.rules.book}"
        if makes_book(view, meld):
            return f"{what} can wait: keep a long hand"
        if after.hand[rank]:
            return f"{what} costs a spare discard"
        return f"Keep the {card_name(rank)}: a pair can take the pile"

    def _between_melds(self, view: "Any", worse: "Any", better: "Any") -> str:
        """Compare the views that two melds, or two takes, would leave."""
        scores, pairs = (_score(better), _score(worse)), (_pairs(better), _pairs(worse))
        wilds, sizes = (
            (better.wilds_held(), worse.wilds_held()),
            (better.hand_size, worse.hand_size),
        )
        is_now = better.melds.canastas > worse.melds.canastas or view.is_last_turn() or sizes[0] < 2
        scoring = f"It scores {scores[0]}, not {scores[1]}"
        return _first(
            [
                (is_now and scores[0] > scores[1], scoring),
                (wilds[0] > wilds[1], f"Wilds kept: {wilds[0]}, not {wilds[1]}"),
                (pairs[0] > pairs[1], f"Pairs take piles: keep {pairs[0]}, not {pairs[1]}"),
                (scores[0] > scores[1], scoring),
                (sizes[0] != sizes[1], f"Cards left in hand: {sizes[0]}, not {sizes[1]}"),
                (True, "It builds on other ranks"),
            ]
        )

    def for_last_card(self, view: "Any") -> str:
        return "That goes out, and earns the bonus"

    def safety(self, view: "Any", card: int) -> "Facts":
        """Return the signs that the next player cannot take this discard, the surest first."""
        table, rank, seat = view.table, rank_name(card), view.rules.seat_after(view.seat)
        is_natural, known = card in NATURALS, table.picked_up[seat][card]
        maybe = "may lack a pair"
        is_quiet = is_natural and not _first(self.dangers(view, card))
        return [
            (is_quiet and unseen_cards(view)[card] + known < 2, f"They can't hold two {rank}"),
            (is_quiet and table.age(table.passed_at, seat, card), f"They left {rank}, so {maybe}"),
            (is_quiet and table.discarded[seat][card], f"They threw {rank}, so {maybe}"),
        ]

    def dangers(self, view: "Any", card: int) -> "Facts":
        """Return the signs that the next player can take this discard."""
        known = view.table.picked_up[view.rules.seat_after(view.seat)][card]
        return [(card in NATURALS and known > 1, f"They picked up a pair of {rank_name(card)}")]

    def uses(self, view: "Any", card: int) -> "Facts":
        """Return the reasons to keep this card."""
        is_building = card in NATURALS and 0 < view.melds.size[card] < CANASTA
        return [
            (is_wild(card), f"Keep the wild for a {view.rules.book}"),
            (is_building, f"Your meld of {rank_name(card)} needs it"),
        ]

    def _merits(self, view: "Any", card: int) -> "Facts":
        """Return what speaks for a discard. On a big pile, its safety comes first."""
        held, name = view.hand[card] * (card in NATURALS), card_name(card)
        spare: Facts = [
            (held == 1 and not view.melds.size[card], f"A lone {name} can't meld or take a pile"),
            (held > 2, "Bait: if one comes back, you can take"),
        ]
        safety = self.safety(view, card)
        is_big = view.table.pile_size >= _WORTH_GUARDING
        return safety + spare if is_big else spare + safety

    def _for_plain_card(self, view: "Any", card: int) -> str:
        if view.table.pile_size < _WORTH_GUARDING:
            return f"Small risk: they win {cards_in_words(view.table.pile_size + 1)} at most"
        unseen = unseen_cards(view)
        if unseen[card] == min(unseen[rank] for rank in NATURALS if view.hand[rank]):
            return f"Your safest: just {unseen[card]} {rank_name(card)} are unseen"
        return "Worth a risk, to keep your other ranks"

    def _between_discards(self, view: "Any", worse: int, better: int) -> str:
        hand, values, unseen = view.hand, view.rules.values_of_cards, unseen_cards(view) + [0]
        pairs = [_pairs(view) - (card in NATURALS and hand[card] == 2) for card in (better, worse)]
        ours, theirs = rank_name(better), rank_name(worse)
        is_final = view.is_stock_gone()
        facts: Facts = [
            (is_final and values[better] > values[worse], "The hand ends: shed the dearer card")
        ]
        facts += _only(self.dangers(view, worse), self.dangers(view, better))
        if better not in NATURALS:
            facts += _only(self.safety(view, better), self.safety(view, worse))
        facts += _only(self.uses(view, worse), self.uses(view, better))
        facts.append((pairs[0] > pairs[1], f"Pairs take piles: keep {pairs[0]}, not {pairs[1]}"))
        facts += _only(self._merits(view, better), self._merits(view, worse))
        safer = f"Safer: {unseen[better]} of the {ours} are unseen, and {unseen[worse]} {theirs}"
        return _first(
            facts
            + [
                (unseen[better] < unseen[worse], safer),
                (hand[better] < hand[worse], f"You hold more {theirs} than {ours}"),
                (hand[better] > hand[worse], f"You have more {ours} to spare than {theirs}"),
                (values[better] < values[worse], f"{theirs} are worth more than {ours}"),
                (True, f"No rule says why, but the coach prefers {ours}"),
            ]
        )


def _for_take(view: "Any") -> str:
    size, draw = view.table.take_size(), view.rules.draw
    if not view.melds.opened:
        return f"It opens, and brings {cards_in_words(size)}"
    if size > draw:
        return f"It brings {size} cards; a draw brings {draw}"
    return "Its top card is a sure meld"


def _first(facts: "Facts") -> str:
    """Return the words of the first fact that is true, or ""."""
    return "".join([words for is_true, words in facts if is_true][:1])


def _only(facts: "Facts", others: "Facts") -> "Facts":
    """Return the facts of one card, leaving out those that are as true of another."""
    return [fact for fact, other in zip(facts, others) if not other[0]]


def _pairs(view: "Any") -> int:
    """Return how many ranks in the hand could take the pile."""
    return sum(view.hand[rank] > 1 for rank in NATURALS)


def _score(view: "Any") -> int:
    return sum(view.melds.score_items())
