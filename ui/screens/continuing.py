"""Goes on with the game in progress; with several, with the one that is chosen."""

from ui.table.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App") -> Match | None:
    if app.store.parked() and not _bring_one_forward(app):
        return None
    fault = None if app.resumed else app.visit("resuming") or "it is damaged"
    if app.resumed:
        return Match(app, app.scene, app.resumed)
    app.page.ask("Can't continue", f"The saved game can't be used: {fault}.", "A:back")
    return None


def _bring_one_forward(app: "App") -> bool:
    from badge.store.paused_games import bring_forward
    from engine.games import GAMES
    from engine.saves.read import game_in
    from ui.texts import game_name

    store, last = app.store, app.store.game
    games = [game_in(last)] if last and game_in(last) else []
    games += [GAMES[number][0] for number in store.parked() if number < len(GAMES)]
    chosen = app.page.choose("Continue", list(map(game_name, games))) if games else None
    if chosen is None:
        return False
    if not bring_forward(store, games[chosen]):
        text = "Changing to another game in progress needs a save, and saving is off."
        app.page.ask("Can't continue", text, "A:back")
        return False
    if store.game is not last:
        app.resumed = None
    return True
