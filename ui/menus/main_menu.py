"""The title's menu, and where each of its items leads."""

from engine.seating import KIND_AT_LEVEL, TOP_LEVEL
from ui.table.match import Match
from ui.words import bot_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import NewGame, Shell


def run(shell: "Shell", extra: str) -> Match | None:
    """Show the title and the screens behind it, or first an item of Extras.

    Returns the match to play, or None for the player's own slips.
    """
    chosen, match = 0, None
    if extra:
        with shell.slot:
            from ui.extras import menu

            match = menu.run(shell, extra * (extra != "My slips"))
    while not (match or shell.cursors.pop("my slips", 0)):
        if shell.wanted:
            wanted, shell.wanted = shell.wanted, None
            match = _deal(shell, wanted)
            continue
        items = _items(shell)
        with shell.slot:
            from ui.menus import title

            chosen, match = title.run(shell, items, chosen)
        if not match:
            with shell.slot:
                match = _open(shell, items[chosen])
    return match


def _items(shell: "Shell") -> list[str]:
    items = ["New game", "Learn to play", "Scores", _cup_item(shell), "Extras", "Settings"]
    return ["Continue"] * bool(shell.store.game or shell.store.paused_games()) + items


def _cup_item(shell: "Shell") -> str:
    """Return the title's line for the cup, which says who is next."""
    with shell.slot:
        from badge.store.players import TROPHIES, Roster

        player = Roster(shell.store).players[shell.settings.player()]
        won = player.at(shell.menu_game).progress[TROPHIES]
    return "Cup: " + (bot_name(1, KIND_AT_LEVEL[won + 1]) + " next" if won < TOP_LEVEL else "won!")


def _deal(shell: "Shell", wanted: "NewGame") -> Match | None:
    with shell.slot:
        from ui.menus import start_game

        return start_game.run(shell, *wanted)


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
            if match := _deal(shell, wanted):
                return match
        if shell.cursors.pop("advised", 0):  # by Scores, which has left the slot to make room
            from ui.extras import menu

            menu.ask_questions(shell, True)
    elif item.startswith("Cup"):
        from ui.rivals import cup

        cup.run(shell)
    elif item == "Learn to play":
        with shell.slot:
            from ui.extras import menu

            is_chosen = menu.choose_game(shell, item)
        if is_chosen:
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
