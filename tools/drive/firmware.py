"""Says what a badge runs when that is not a recent CircuitPython, and how to install one."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from serial.tools.list_ports import comports

if TYPE_CHECKING:
    from tools.drive.boot_out import Board

BOOTLOADER_INFO = "INFO_UF2.TXT"
OLDEST_VERSION = (9, 2, 6)
_SAFE_BOOTLOADER = (3, 9, 0)
_ADAFRUIT = 0x239A
_RUNNING = 0x8000  # this bit of a USB product number is clear in a bootloader's
_ARDUINO_PRODUCTS = {0x8033: "pybadge", 0x803D: "pygamer"}


def install_steps(board: str = "pybadge") -> str:
    """Return the instructions for installing CircuitPython on this kind of board."""
    return (
        "To install CircuitPython, download its .uf2 file from "
        f"https://circuitpython.org/board/{board}/, press reset twice quickly, and drag the file "
        "onto the drive that appears. While that drive is there, `canasta flash` checks whether "
        "the bootloader needs updating first."
    )


def version_refusal(board: "Board") -> str | None:
    """Return why the game cannot run on the board's CircuitPython, or None if it can."""
    if board.version >= OLDEST_VERSION:
        return None
    return (
        f"This {board.name} has {board.firmware}, which is too old: the game needs "
        f"{'.'.join(map(str, OLDEST_VERSION))} or later. {install_steps(board.name)}"
    )


def bootloader_warning(drive: Path) -> str | None:
    """Return a warning if the drive's INFO_UF2.TXT is of a SAMD51 bootloader before 3.9.0."""
    text = _bootloader_info(drive)
    found = re.search(r"(?i)Bootloader\s+v?((\d+)\.(\d+)\.(\d+))", text)
    if not found or tuple(map(int, found.groups()[1:])) >= _SAFE_BOOTLOADER or _other_model(text):
        return None
    return (
        f"The bootloader is version {found[1]}. Adafruit warns that those before 3.9.0 can damage "
        "the firmware at power-on, so update it: download the bootloader's updater from "
        f"https://circuitpython.org/board/{_board_named_in(text)}/, and drag it onto the drive "
        "that appears when you press reset twice quickly."
    )


def describe_bootloader_drive(drive: Path) -> str:
    """Return the message for a drive that is a bootloader's and not CIRCUITPY."""
    text = _bootloader_info(drive)
    if model := _other_model(text):
        return f"{drive} is the bootloader of another board ({model}), not of a PyBadge or PyGamer."
    warning = bootloader_warning(drive)
    return (
        f"{drive} is the badge's bootloader. Press reset once. If CIRCUITPY does not appear, or "
        "its CircuitPython is too old, download the .uf2 file from "
        f"https://circuitpython.org/board/{_board_named_in(text)}/ and drag it onto this drive."
    ) + (f"\n{warning}" if warning else "")


def describe_usb_firmware() -> str | None:
    """Return the message for a badge on USB that runs an Arduino sketch or its bootloader."""
    products = adafruit_products()
    for product in products:
        if board := _ARDUINO_PRODUCTS.get(product):
            return (
                f"a {board} is connected, but it runs an Arduino sketch, not CircuitPython. "
                + install_steps(board)
            )
    if products and not any(product & _RUNNING for product in products):
        return (
            "the badge is in its bootloader. Press reset once. If it stays there, it has no "
            f"CircuitPython. {install_steps()}"
        )
    return None


def adafruit_products() -> list[int]:
    """Return the USB product number of each Adafruit serial port on this computer."""
    return [port.pid or 0 for port in comports() if port.vid == _ADAFRUIT]


def _bootloader_info(drive: Path) -> str:
    path = drive / BOOTLOADER_INFO
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def _other_model(info: str) -> str | None:
    """Return the model that a bootloader names, if it is clearly not one of the badges."""
    model = re.search(r"(?i)Model:[ \t]*(\S.*)", info)
    is_badge = re.search("(?i)badge|gamer|arcade", info)
    return model[1].strip() if model and not is_badge else None


def _board_named_in(info: str) -> str:
    return "pygamer" if "gamer" in info.lower() else "pybadge"
