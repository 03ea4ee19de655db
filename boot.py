"""Canasta for the PyBadge: decides whether the game or the computer may write to the drive.

The game may, unless B is held or the game has asked to hand the drive over. On a PyBadge or a
PyGamer this file imports nothing of the game, so B works however broken the rest is. It must print
nothing: that would rewrite boot_out.txt, and a power cut during that can wipe the drive.
"""

import builtins
import os
import sys
import time
from binascii import crc32

import board
import displayio
import microcontroller
import storage
import usb_cdc

HAND_OVER_MARK = b"Cnst"  # lib/badge/device.py leaves it at the end of non-volatile memory
BOOT_OUT = "/boot_out.txt"
HEADING = b"boot.py output:\r\n"
YEAR_2001 = 978_307_200  # the badge has no clock, and dates its own writes in 2000


def computer_keeps_the_drive() -> bool:
    """Return True if B is held, or if B cannot be read, which would leave no way back."""
    if board.board_id in ("pybadge", "pygamer"):
        return shift_register_shows_b()
    real_print = print
    builtins.print = lambda *_, **__: None  # an adapter may print, and this file must not
    try:
        return adapter_is_half_copied() or adapter_shows_b()
    except BaseException:  # even an adapter that calls sys.exit
        return True
    finally:
        builtins.print = real_print


def shift_register_shows_b() -> bool:
    """Return whether B, the first key of a PyBadge's shift register, is held."""
    import keypad  # not above: another board's firmware may lack it

    keys = keypad.ShiftRegisterKeys(
        clock=board.BUTTON_CLOCK,
        data=board.BUTTON_OUT,
        latch=board.BUTTON_LATCH,
        key_count=1,
        value_when_pressed=True,
    )
    keys.reset()  # without this, a key that was down from the start is never reported
    held = keys.events.get() is not None
    keys.deinit()
    return held


def adapter_is_half_copied() -> bool:
    """Return whether an adapter's bytecode fails its checksum. Loading it could hang the board."""
    with open("/canasta.txt") as listing:
        for line in listing:
            name = "/" + line[9:].strip()
            if name.startswith("/lib/badge/boards/") or name == "/lib/badge/keys.mpy":
                try:
                    with open(name, "rb") as file:
                        if name.endswith(".mpy") and crc32(file.read()) != int(line[:8], 16):
                            return True
                except OSError:  # if the file is needed, the import will fail
                    pass
    return False


def adapter_shows_b() -> bool:
    """Return whether this board's adapter finds B held. One that cannot tell may raise anything."""
    sys.path.insert(0, "/lib")  # ahead of any badge.py of the owner's
    name = "badge.boards." + board.board_id
    __import__(name)
    buttons = sys.modules[name].Buttons
    return buttons().b_is_held() if hasattr(buttons, "b_is_held") else shift_register_shows_b()


def hand_over_was_asked() -> bool:
    """Return whether the game left its mark, and erase it so that it counts for one start."""
    nvm, length = microcontroller.nvm, len(HAND_OVER_MARK)
    if nvm is None or nvm[-length:] != HAND_OVER_MARK:
        return False
    nvm[-length:] = b"\xff" * length
    return True


def firmware_is_translated() -> bool:
    """Return whether the firmware words its errors in another language than English."""
    try:
        os.stat("/boot.py/none")
    except OSError as error:
        return "No such" not in str(error)
    return False


def warn() -> None:
    """Show "Don't switch off" until code.py starts, and give the owner a second to read it."""
    picture = displayio.OnDiskBitmap("/ui/art/warning.bmp")
    group = displayio.Group()
    group.append(displayio.TileGrid(picture, pixel_shader=picture.pixel_shader))
    board.DISPLAY.auto_refresh = False
    board.DISPLAY.root_group = group
    board.DISPLAY.refresh()
    time.sleep(1)


def settle_boot_out() -> None:
    """Warn the owner if the firmware is about to rewrite boot_out.txt.

    If only the heading is missing, add it here, which takes fewer erases than the firmware's way.
    """
    try:
        with open(BOOT_OUT, "rb") as file:
            text = file.read(512)
    except OSError:
        text = b""
    _, heading, output = text.partition(b"\nboot.")
    is_current = os.uname().version.encode() in text
    # `canasta flash` cannot know the firmware's language, and writes the heading in English.
    misworded = is_current and firmware_is_translated() and os.stat(BOOT_OUT)[8] > YEAR_2001
    if is_current and output.startswith(b"py") and output.count(b"\n") == 1 and not misworded:
        return
    warn()
    if is_current and (misworded or not heading):
        with open(BOOT_OUT, "ab") as log:
            log.write(HEADING)


usb_cdc.enable(console=True, data=True)
if not hand_over_was_asked() and not computer_keeps_the_drive():
    storage.remount("/", readonly=False)
try:  # noqa: SIM105
    settle_boot_out()
except Exception:  # a traceback would be written to boot_out.txt too
    pass
