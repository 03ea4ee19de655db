"""Lets a move that has been played be seen and heard. It is loaded only during a hand."""

from engine.cards import RED_THREE, is_wild
from engine.events import (
    ASIDE_SET,
    ASIDE_TAKEN,
    CANASTA_MADE,
    CARD_DRAWN,
    PILE_FROZEN,
    PILE_TAKEN,
    THREE_LAID,
    TOP_TAKEN,
)
from engine.moves import DISCARD, DRAW, TAKE, THREE, values_of
from ui import cues
from ui.table import motion
from ui.table.flight import show_move
from ui.table.narrator import REMARKS_A_HAND
from ui.words import a_card, describe, describe_melds, doing, short_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.events import Event
    from engine.moves import Move
    from ui.table.narrator import Narrator

_BIG_PILE = 10
_WORTH_A_WORD = 7  # cards in a pile
_CELEBRATED = 6  # of a side's canastas in a hand; after these, only a person's own get a banner


def tell(narrator: "Narrator", seat: int, move: "Move", events: "list[Event]") -> None:
    """Put the move into words, animate it and sound it."""
    controls, is_person = narrator.controls, seat in narrator.people
    taken, card = sum(values_of(events, PILE_TAKEN)), sum(values_of(events, TOP_TAKEN))
    narrator.news = describe(narrator.name(seat), move, taken)
    if is_person:
        narrator.is_covered = move.action == DISCARD and len(narrator.people) > 1
    elif move.action == TAKE:
        narrator.news += "\n" + describe_melds(narrator.name(seat), move.groups_with(card))
    if move.action == DRAW or (is_person and move.action == THREE):
        _tell_draw(narrator, seat, move, events)
        card = narrator.cursor
    _tell_asides(narrator, seat, events)
    narrator.scene.say(narrator.news)
    if narrator.skipping is None:
        show_move(controls, narrator.scene, seat, move, card)
    narrator.announce(narrator.news)
    if narrator.skipping is None:
        _cue(narrator, seat, move, events, taken)
    cues.glow(controls, cues.BLUE if narrator.game.deal.table.frozen else cues.DARK)
    if move.action == DRAW or (is_person and move.action == DISCARD):
        narrator.shown_at -= motion.pause_ms(controls) * 2 // 3  # there is little to take in


def _tell_draw(narrator: "Narrator", seat: int, move: "Move", events: "list[Event]") -> None:
    """Tell a person which cards came, and put the cursor on the first."""
    hand, threes = narrator.game.deal.view(seat).hand, values_of(events, THREE_LAID)
    drawn = sorted(card for card in values_of(events, CARD_DRAWN) if hand[card])[-2:]
    three = "red 3" if threes and min(threes) == RED_THREE else "3"
    if seat not in narrator.people:
        narrator.news += " a " + three if threes else ""
    elif drawn:
        narrator.cursor = drawn[0]
        names = a_card(drawn[0]) if len(drawn) == 1 else " and ".join(map(short_card, drawn))
        is_news = len(threes) > (move.action == THREE)
        narrator.news = (f"A {three}! Then " if is_news else "You draw ") + names


def _tell_asides(narrator: "Narrator", mover: int, events: "list[Event]") -> None:
    """Tell of a foot or a talon, and note what the next seat's turn began with."""
    name, aside = narrator.name(mover), narrator.game.rules.aside
    narrator.greeting = ""
    for kind, seat, count in events:
        if seat != mover:
            if kind == ASIDE_TAKEN:
                narrator.greeting = f"Your {aside} brings {count} cards"
            elif kind == THREE_LAID:
                narrator.greeting = narrator.greeting or "Your 3s are laid out"
        elif kind in (ASIDE_SET, ASIDE_TAKEN):
            told = (
                doing(name, "get") + " a "
                if kind == ASIDE_SET
                else doing(name, "pick") + " up the "
            )
            before = "" if mover in narrator.people else narrator.news.split("\n")[0] + "\n"
            narrator.news = before + told + aside


def _cue(narrator: "Narrator", seat: int, move: "Move", events: "list[Event]", taken: int) -> None:
    canastas = narrator.game.deal.table.melds_of(seat).canastas
    if values_of(events, CANASTA_MADE) and (seat in narrator.people or canastas <= _CELEBRATED):
        _celebrate(narrator, narrator.game.rules.book.upper() + "!", cues.CANASTA)
    elif taken >= _BIG_PILE:
        _celebrate(narrator, f"{taken} CARDS!", cues.BIG_PILE)
    elif values_of(events, PILE_FROZEN):
        cues.sound(narrator.controls, cues.FROZEN)
    elif move.action != DRAW:
        cues.sound(narrator.controls, cues.CARD)
    is_ours = seat in narrator.people and narrator.game.rules.side_of(seat) != 1
    if narrator.remarks_left and (is_ours or seat == 1):
        whose = "your " if is_ours else "my "
        if taken >= _WORTH_A_WORD:
            narrator.remark(whose + "pile")
        elif values_of(events, CANASTA_MADE) and canastas == 1:
            narrator.remark(whose + "book")
        elif is_ours and is_wild(move.card) and narrator.remarks_left == REMARKS_A_HAND:
            narrator.remark("your wild")


def _celebrate(narrator: "Narrator", banner: str, tune: tuple[int, ...]) -> None:
    with narrator.shell.slot:
        narrator.controls.attend()
        from ui.play import celebration

        celebration.run(narrator.shell, banner, tune, narrator.scene.group)
