"""The texts in flash, and the words that only menus use."""

from engine.games import GAMES
from ui.tiles import FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from engine.seating import Seating

_BLOCK = 192


def section(file_name: str, heading: str, game: str = "") -> list[str]:
    """Read the lines under `# heading` in a text file of the shell's, or of a game's."""
    folder = f"{FOLDER}games/{game}/" if game else FOLDER
    wanted, rest = b"# " + heading.encode(), b""
    lines: list[str] | None = None
    # In blocks, because the badge reads a line a byte at a time; and small ones, for its heap.
    with open(folder + "text/" + file_name + ".txt", "rb") as file:
        while block := file.read(_BLOCK) or (rest and b"\n"):
            block = rest + block
            end = block.rfind(b"\n") + 1
            rest = block[end:]
            for line in (
                block[:end].split(b"\n")[:-1] if lines is not None or wanted in block else ()
            ):
                if lines is None:
                    lines = [] if line.rstrip() == wanted else None
                elif line.startswith(b"# "):
                    return lines
                else:
                    lines.append(line.decode().rstrip())
    return lines or []


def lines_of(file_name: str, heading: str, game: str = "") -> list[str]:
    """Read a section without its blank lines."""
    return [line for line in section(file_name, heading, game) if line]


def changes_in(lines: list[str]) -> list[tuple[str, int]]:
    """Return the options and values of lines such as `draw=2`."""
    return [(line.split("=")[0], int(line.split("=")[1])) for line in lines]


def game_name(game: str) -> str:
    return section("notes", "names", game)[0]


def rules_name(rules: "BaseRules") -> str:
    """Return the preset's name, with a + if house rules change it."""
    name = section("notes", "names", rules.game)[1 + dict(GAMES)[rules.game].index(rules.preset)]
    return name + "+" if rules.house_rules() else name


def table_name(seating: "Seating") -> str:
    if seating.has_partners:
        return f"{seating.players} in " + ("pairs" if len(seating.seats_of(0)) == 2 else "trios")
    return "2 players" if seating.players == 2 else f"{seating.players} alone"
