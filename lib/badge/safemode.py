"""Canasta for the PyBadge: goes back to the game after a flat battery. Shipped as /safemode.py."""

import time

import microcontroller
import supervisor

if supervisor.runtime.safe_mode_reason == supervisor.SafeModeReason.BROWNOUT:
    print("The battery is flat.\nCharge the badge, then\nchoose Continue.\nYour game is saved.")
    time.sleep(8)  # long enough to read, and no tight loop on a weak battery
    microcontroller.reset()
