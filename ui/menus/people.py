"""Giving seats to people, for pass-and-play."""

from badge.store.players import NUMBERS, Roster
from ui.form import Form
from ui.sprites import EMBLEMS
from ui.words import bot_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

_BOT, _GUEST = -1, 0
_NOTE = "You have seat 1. People pass the badge around."


def run(shell: "Shell") -> None:
    settings = shell.settings
    rules, seat_players = settings.rules, settings.seat_players
    seats = range(1, rules.players)
    labels = [
        EMBLEMS[rules.side_of(seat)]
        + f" Seat {seat + 1}"
        + ("" if rules.side_of(seat) else ", ally")
        for seat in seats
    ]
    players = Roster(shell.store).players
    names = {each: players[each].label() for each in NUMBERS if players[each].name or each == 1}
    names[_GUEST] = "Guest"
    form = Form(shell, "People", dict.fromkeys(labels, _NOTE))
    while True:
        sitting = [seat_players[seat] if settings.people >> seat & 1 else _BOT for seat in seats]
        values = [
            bot_name(seat, settings.seats()[seat]) if who == _BOT else names.get(who, "Guest")
            for seat, who in zip(seats, sitting)
        ]
        answer = form.ask(list(zip(labels, values)))
        if answer is None:
            return
        seat, now = seats[form.chosen], sitting[form.chosen]
        free = sorted({_BOT, _GUEST, now} | {who for who in names if who not in list(seat_players)})
        who = free[(free.index(now) + answer[1]) % len(free)]
        settings.people = settings.people & ~(1 << seat) | (who != _BOT) << seat
        seat_players[seat] = max(who, _GUEST)
