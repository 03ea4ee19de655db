"""Spelling a name with the D-pad. Letters only, so that it is plain text wherever it goes."""

from badge.keys import START, A, B
from ui.page import STRESS, sideways, vertical
from ui.words import YOU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

LONGEST_NAME = 8
_LETTERS = "_abcdefghijklmnopqrstuvwxyz"


def run(shell: "Shell", old: str, taken: list[str]) -> str | None:
    """Return a name that is not yet taken, or None for B."""
    letters = [_LETTERS.find(letter) for letter in (old.lower() + "_" * LONGEST_NAME)]
    letters, place, refusal = letters[:LONGEST_NAME], 0, ""
    while True:
        spelt = "".join(_LETTERS[letter] for letter in letters)
        indent, name = " " * (5 + 2 * place), spelt.replace("_", "")
        name = name[:1].upper() + name[1:]
        shown = " " * 5 + " ".join(spelt.upper())
        lines = ["", indent + "▲", STRESS + shown, indent + "▼", "", "▲▼ change the letter,"]
        shell.page.show("Name", lines + ["◀▶ move along.", "", refusal], "A:done   B:cancel")
        key, refusal = shell.controls.press(), ""
        if key == B:
            return None
        if key in (A, START):
            if name and name not in taken + [YOU]:
                return name
            refusal = "That name is taken" if name else "Choose a letter first"
        letters[place] = (letters[place] - vertical(key)) % len(_LETTERS)
        place = (place + sideways(key)) % LONGEST_NAME
