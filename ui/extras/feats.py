"""Achievements. Each is a bit of a player's record at one game, and a line of a `feats` text."""

from badge.store.players import Roster
from ui.page import STRESS, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Player
    from ui.interface import Shell

# The feats of every game come first, and then the game's own.
COMEBACK, GIANT_KILLER, STREAK, FLAWLESS, OUTPLAYED, FIRST_OF_THE_GAME = range(6)


def run(shell: "Shell") -> None:
    """List the player's feats, won and still to win."""
    won = Roster(shell.store).players[shell.settings.player()].at(shell.menu_game).feats
    texts, lines, count = feat_texts(shell.menu_game), [], 0
    for bit, (name, what) in enumerate(texts):
        count += won >> bit & 1
        lines += [f"{STRESS}★ {name}" if won >> bit & 1 else "- " + name] + wrap(what) + [""]
    shell.page.scroll(f"Feats: {count} of {len(texts)}", lines[:-1], "A:back")


def feat_texts(game: str) -> list[list[str]]:
    """Return each feat's name, and what it takes."""
    from ui.texts import lines_of  # not above: most hands end with no feat to show

    lines = lines_of("notes", "feats") + lines_of("notes", "feats", game)
    return [line.split(": ") for line in lines]


def earn(player: "Player", game: str, feats: int) -> int:
    """Add feats to a record, which the caller then saves. Returns those that are new."""
    record = player.at(game)
    new: int = feats & ~record.feats
    record.feats |= new
    return new


def announce(shell: "Shell", player: str, feats: int) -> None:
    """Show a page for each of these feats of the game in use."""
    for bit, (name, what) in enumerate(feat_texts(shell.game_in_use) if feats else ()):
        if feats >> bit & 1:
            lines = ["", f"{STRESS}★ {name} ★", ""] + wrap(what)
            shell.page.show("A feat by " + player, lines, "A:go on")
            shell.controls.wait_for()
