"""Before a new game, any of its kind in progress must be given up."""

from badge.store.paused_games import bring_forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from ui.app import App


def run(app: "App", rules: "BaseRules", seed: int | None, seats: bytes) -> str | None:
    """The next screen, or None to keep the game in progress. A seed given is a replay."""
    last = app.store.game
    bring_forward(app.store, rules.game)
    if app.store.game is not last:
        app.resumed = None
    lost = None
    if app.store.game:
        app.visit("resuming")
        lost = app.resumed if app.resumed and app.resumed.hands_played() else None
        question = "Give it up and start this one?" + (" It counts as a loss." if lost else "")
        if not app.page.ask("A game is in progress", question):
            return None
    app.resumed, app.to_deal = None, (rules, seed, seats, lost)
    return "dealing"
