"""Reads `boot_out.txt`, in which CircuitPython records its version and the board that it is on."""

import re
from dataclasses import dataclass
from pathlib import Path

from tools import SOURCE, CommandError
from tools.drive.firmware import (
    BOOTLOADER_INFO,
    OLDEST_VERSION,
    describe_bootloader_drive,
    install_steps,
)

NAME = "boot_out.txt"
_HEADING = b"boot.py output:\r\n"
_UNKNOWN = "unknown"


@dataclass(frozen=True)
class Board:
    """A board as its `boot_out.txt` describes it."""

    name: str  # CircuitPython's board ID, such as "pybadge"
    firmware: str  # such as "CircuitPython 10.2.1"
    version: tuple[int, ...]
    uid: str | None

    @property
    def label(self) -> str:
        """Return the board's ID and UID, which tell one badge's backups from another's."""
        return f"{self.name}_{self.uid}" if self.uid else self.name

    @property
    def has_adapter(self) -> bool:
        """Return whether the game has a board adapter for this kind of board."""
        return (SOURCE / "lib" / "badge" / "boards" / f"{self.name}.py").is_file()


def board_at(drive: Path) -> Board | None:
    """Return the board that a drive belongs to, or None if it is not a CircuitPython drive."""
    try:
        text = (drive / NAME).read_text("utf-8", "replace")
    except OSError:
        return None
    firmware = re.search(r"CircuitPython\s+(\d+)\.(\d+)\.(\d+)\S*", text)
    if not firmware:
        return None
    version = tuple(map(int, firmware.groups()))
    board_id, uid = re.search(r"Board ID:\s*(\w+)", text), re.search(r"UID:\s*(\w+)", text)
    name = board_id[1] if board_id else _name_in(text) if version < OLDEST_VERSION else _UNKNOWN
    return Board(name, firmware[0], version, uid and uid[1].upper())


def _name_in(text: str) -> str:
    """Work out a board ID from "...; Adafruit Pybadge with samd51j19", as old firmware has none."""
    model = re.search(r";\s*(?:Adafruit\s+)?(.+?)\s+with\s", text)
    name = re.sub(r"\W+", "_", model[1].lower()) if model else _UNKNOWN
    return "pybadge" if name == "edgebadge" else name


def known_board_at(drive: Path) -> Board:
    """Return the drive's board if the game supports it, or raise CommandError saying what it is."""
    if not drive.is_dir():
        raise CommandError(f"there is no drive or folder {drive}")
    board = board_at(drive)
    if not board and (drive / BOOTLOADER_INFO).is_file():
        raise CommandError(describe_bootloader_drive(drive))
    if not board:
        raise CommandError(
            f"{drive} is not a CircuitPython drive: it has no {NAME} that names its board. If it "
            f"is one, eject it and press reset, which writes that file. {install_steps()}"
        )
    if board.name == _UNKNOWN:
        raise CommandError(
            f"{drive} has {board.firmware}, but its {NAME} does not name the board. "
            "Eject the drive and press reset, which writes that file again."
        )
    if not board.has_adapter:
        raise CommandError(
            f"this board ({board.name}) is not a PyBadge, EdgeBadge or PyGamer. See docs/boards.md."
        )
    return board


def after_first_start(text: bytes) -> bytes:
    """Return `boot_out.txt` as the game's first start would leave it, which saves a rewrite."""
    # A heading that is there already may be in the firmware's own language.
    earlier = re.search(rb"(?m)^boot\.(?:py|txt)(.*\n)", text)
    return text[: earlier.start()] + b"boot.py" + earlier[1] if earlier else text + _HEADING
