"""Canasta for the PyBadge: decides who may write to the drive.

The game does, unless B is held or the game has asked for a hand-over. This file imports nothing
of the game, so B works however broken the rest is. It must print nothing: that would rewrite
boot_out.txt, and a power cut during that can wipe the drive.
"""

import board
import keypad
import microcontroller
import storage
import usb_cdc

HAND_OVER_MARK = b"Cnst"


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


usb_cdc.enable(console=True, data=True)
# Without the B button there would be no way back, so such a board leaves the drive alone.
if not hand_over_was_asked() and hasattr(board, "BUTTON_CLOCK") and not b_is_held():
    storage.remount("/", readonly=False)
