"""What `boot_out.txt` says of a board."""

import re
from dataclasses import dataclass
from pathlib import Path

from tools import SOURCE, CommandError

NAME = "boot_out.txt"
_HEADING = b"boot.py output:\r\n"


@dataclass(frozen=True)
class Board:
    name: str
    firmware: str
    version: tuple[int, ...]
    uid: str | None

    @property
    def label(self) -> str:
        """Enough to tell an owner's badges apart in a file's name."""
        return f"{self.name}_{self.uid[-6:]}" if self.uid else self.name

    @property
    def has_adapter(self) -> bool:
        return (SOURCE / "lib" / "badge" / "boards" / f"{self.name}.py").is_file()


def board_at(drive: Path) -> Board | None:
    try:
        text = (drive / NAME).read_text("utf-8", "replace")
    except OSError:
        return None
    firmware = re.search(r"CircuitPython (\d+)\.(\d+)\.(\d+)\S*", text)
    if not firmware:
        return None
    name, uid = re.search(r"Board ID:\s*(\w+)", text), re.search(r"UID:\s*(\w+)", text)
    version = tuple(map(int, firmware.groups()))
    return Board(name[1] if name else "unknown", firmware[0], version, uid and uid[1].upper())


def known_board_at(drive: Path) -> Board:
    if not drive.is_dir():
        raise CommandError(f"there is no drive or folder {drive}")
    if (drive / "INFO_UF2.TXT").is_file():
        raise CommandError(
            f"{drive} is the badge's bootloader. Press reset once; if it comes back, install "
            "CircuitPython from circuitpython.org."
        )
    board = board_at(drive)
    if not board or board.name == "unknown":
        raise CommandError(
            f"{drive} is not a CircuitPython drive: it has no {NAME} that names its board. "
            "If it is one, eject it and press reset, which writes that file."
        )
    if not board.has_adapter:
        raise CommandError(
            f"this board ({board.name}) is not a PyBadge, EdgeBadge or PyGamer. See docs/boards.md."
        )
    return board


def settled(text: bytes) -> bytes:
    """As the firmware will want it after our boot.py, so that it has nothing to rewrite."""
    # A heading that is there already may be in the firmware's own language.
    earlier = re.search(rb"(?m)^boot\.(?:py|txt)(.*\n)", text)
    return text[: earlier.start()] + b"boot.py" + earlier[1] if earlier else text + _HEADING
