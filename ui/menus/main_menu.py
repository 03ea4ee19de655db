"""The title's menu, and where each of its items leads."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Shell

_ITEMS = ("Continue", "New game", "Learn to play", "Scores", "Extras", "Settings")


def run(shell: "Shell") -> "Game":
    """Show the title and the screens behind it, until there is a game to play. Returns that."""
    chosen, game = 0, None
    while not game:
        items = _ITEMS if shell.store.game or shell.store.parked() else _ITEMS[1:]
        with shell.slot:
            from ui.menus import title

            chosen, game = title.run(shell, items, chosen)
        if not game:
            with shell.slot:
                game = _open(shell, items[chosen])
    return game


def _open(shell: "Shell", item: str) -> "Game | None":
    if item == "Continue":
        from ui.menus import resume

        return resume.run(shell)
    if item == "New game":
        from ui.menus import new_game

        return new_game.run(shell)
    if item == "Scores":
        from ui.menus import scores

        return scores.run(shell)
    if item == "Settings":
        from ui.menus import settings

        settings.run(shell)
    elif item == "Extras":
        from ui.extras import menu

        menu.run(shell)
    elif item == "Learn to play":
        from ui.extras import menu

        if menu.choose_game(shell, item):
            from ui.extras import lessons

            lessons.play(shell, shell.menu_game, 1)
    return None
