"""Giving seats to people, for pass-and-play."""

from ui.form import Form
from ui.sprites import EMBLEMS
from ui.words import BOT_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App") -> None:
    settings = app.settings
    rules = settings.rules
    seats = range(1, rules.players)
    labels = [
        EMBLEMS[rules.side_of(seat)]
        + f" Seat {seat + 1}"
        + ("" if rules.side_of(seat) else ", ally")
        for seat in seats
    ]
    form = Form(app, "People", lambda _: "You have seat 1. People pass the badge around.")
    while True:
        values = ["Person" if settings.people >> seat & 1 else BOT_NAMES[seat] for seat in seats]
        if form.ask(list(zip(labels, values))) is None:
            return
        settings.people ^= 1 << seats[form.chosen]
