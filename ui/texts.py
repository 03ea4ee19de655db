"""The texts in flash, and the words that only menus use."""

from engine.games import GAMES
from ui.tiles import FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from engine.options import BaseRules
    from engine.seating import Seating

_BLOCK = 256


def section(file_name: str, heading: str, game: str = "") -> list[str]:
    """The lines under `# heading` in a text of the shell's or of a game's, which stays in flash."""
    folder = f"{FOLDER}games/{game}/" if game else FOLDER
    wanted, text = b"\n# " + heading.encode() + b"\n", b"\n"
    # In blocks, because the badge reads a line a byte at a time.
    with open(folder + "text/" + file_name + ".txt", "rb") as file:
        while wanted not in text:
            text = text[-len(wanted) :] + _more(file)
            if len(text) <= len(wanted) and wanted not in text:
                return []
        text = text[text.find(wanted) + len(wanted) - 1 :]
        while b"\n# " not in text and (block := _more(file)):
            text += block
    return [
        line.decode().rstrip() for line in (text + b"# ").partition(b"\n# ")[0].split(b"\n")[1:]
    ]


def _more(file: "BinaryIO") -> bytes:
    return file.read(_BLOCK).replace(b"\r", b"")


def lines_of(file_name: str, heading: str, game: str = "") -> list[str]:
    """A section without its blank lines."""
    return [line for line in section(file_name, heading, game) if line]


def game_name(game: str) -> str:
    return section("notes", "names", game)[0]


def rules_name(rules: "BaseRules") -> str:
    """The preset's, and a + for house rules."""
    name = section("notes", "names", rules.game)[1 + dict(GAMES)[rules.game].index(rules.preset)]
    return name + "+" if rules.house_rules() else name


def table_name(seating: "Seating") -> str:
    if seating.has_partners:
        return f"{seating.players} in " + ("pairs" if len(seating.seats_of(0)) == 2 else "trios")
    return "2 players" if seating.players == 2 else f"{seating.players} alone"
