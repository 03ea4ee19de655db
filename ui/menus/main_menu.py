"""The title's menu, and where each of its items leads."""

from ui.table.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import NewGame, Shell

_ITEMS = ("Continue", "New game", "Learn to play", "Scores", "Extras", "Settings")


def run(shell: "Shell", after_challenge: bool) -> Match:
    """Show the title and the screens behind it, until there is a match to play. Returns that."""
    chosen, match = 0, None
    if after_challenge:
        with shell.slot:
            from ui.extras import menu

            match = menu.run(shell, "Challenge")
    while not match:
        items = _ITEMS if shell.store.game or shell.store.paused_games() else _ITEMS[1:]
        with shell.slot:
            from ui.menus import title

            chosen, match = title.run(shell, items, chosen)
        if not match:
            with shell.slot:
                match = _open(shell, items[chosen])
    return match


def _open(shell: "Shell", item: str) -> Match | None:
    if item == "Continue":
        from ui.menus import resume

        return resume.run(shell)
    if item == "Extras":
        from ui.extras import menu

        return menu.run(shell)
    if item == "Settings":
        from ui.menus import settings

        settings.run(shell)
    elif item in ("New game", "Scores"):
        while wanted := _choose_a_deal(shell, item):
            with shell.slot:
                from ui.menus import start_game

                if match := start_game.run(shell, *wanted):
                    return match
    elif item == "Learn to play":
        from ui.extras import menu

        if menu.choose_game(shell, item):
            from ui.extras import lessons

            lessons.play(shell, shell.menu_game, 1)
    return None


def _choose_a_deal(shell: "Shell", item: str) -> "NewGame | None":
    """Return the game to deal. These menus leave the slot first, to make room for its code."""
    with shell.slot:
        if item == "Scores":
            from ui.menus import scores

            return scores.run(shell)
        from ui.menus import new_game

        return new_game.run(shell)
