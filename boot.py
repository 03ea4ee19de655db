"""Canasta for the PyBadge: decides who may write to the drive.

The game does, unless B is held or the game has asked for a hand-over. This file imports nothing
of the game, so B works however broken the rest is. It must print nothing: that would rewrite
boot_out.txt, and a power cut during that can wipe the drive.
"""

import os
import time

import board
import displayio
import keypad
import microcontroller
import storage
import usb_cdc

HAND_OVER_MARK = b"Cnst"
BOOT_OUT = "/boot_out.txt"
HEADING = b"boot.py output:\r\n"
YEAR_2001 = 978_307_200  # the badge has no clock, and dates its own writes in 2000


def b_is_held() -> bool:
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


def hand_over_was_asked() -> bool:
    """True for one start only."""
    nvm, length = microcontroller.nvm, len(HAND_OVER_MARK)
    if nvm is None or nvm[-length:] != HAND_OVER_MARK:
        return False
    nvm[-length:] = b"\xff" * length
    return True


def firmware_is_translated() -> bool:
    try:
        os.stat("/boot.py/none")
    except OSError as error:
        return "No such" not in str(error)
    return False


def warn() -> None:
    """The picture stays up until code.py starts. The pause is for a hand on the switch."""
    picture = displayio.OnDiskBitmap("/ui/art/warning.bmp")
    group = displayio.Group()
    group.append(displayio.TileGrid(picture, pixel_shader=picture.pixel_shader))
    board.DISPLAY.auto_refresh = False
    board.DISPLAY.root_group = group
    board.DISPLAY.refresh()
    time.sleep(1)


def settle_boot_out() -> None:
    """Warn if the firmware is about to rewrite boot_out.txt, and do it in fewer erases."""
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
# Without the B button there would be no way back, so such a board leaves the drive alone.
if not hand_over_was_asked() and hasattr(board, "BUTTON_CLOCK") and not b_is_held():
    storage.remount("/", readonly=False)
try:  # noqa: SIM105
    settle_boot_out()
except Exception:  # a traceback would be written to boot_out.txt too
    pass
