"""Canasta for the PyBadge: leaves the safe mode that a flat battery causes, by restarting.

The bundle has this file as /safemode.py, which CircuitPython runs whenever it enters safe mode.
"""

import time

import microcontroller
import supervisor

if supervisor.runtime.safe_mode_reason == supervisor.SafeModeReason.BROWNOUT:
    print("The battery is flat.\nCharge the badge, then\nchoose Continue.\nYour game is saved.")
    time.sleep(8)  # long enough to read, and no tight loop on a weak battery
    microcontroller.reset()
