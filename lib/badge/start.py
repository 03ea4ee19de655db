"""Takes the badge from power-on to a working device. This module is dropped once it has run."""

import sys

import board
import microcontroller

from badge import verify_install

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.device import Device

_START_UP = (
    "badge.start",
    "badge.verify_install",
    "badge.heap",
    "badge.store.open_file",
    "badge.store.clusters",
)


def start(owners_path: list[str]) -> "Device | None":
    """Check the install and return the device, or show why the game cannot run and return None.

    `owners_path` is `sys.path` as the firmware set it.
    """
    if hasattr(board, "DISPLAY"):
        board.DISPLAY.auto_refresh = False  # drawing the console would slow the start
    try:
        problem = verify_install.find_problem()
        if not problem:
            return _make_device(owners_path)
        verify_install.show(problem)
    except Exception as error:
        verify_install.explain(error)
    return None


def _make_device(owners_path: list[str]) -> "Device | None":
    """Make the device, share out the RAM, and drop the code that only the start needs.

    Return None, with a message, if it was Ctrl-C that restarted the badge.
    """
    sys.path.insert(0, "")  # only for these two, so that no file of the owner's is imported
    __import__("engine")
    __import__("ui")
    sys.path.pop(0)
    from badge import heap, slot
    from badge.device import STOP_MARK, Device
    from badge.speaker_lights import Lights, Speaker

    nvm = microcontroller.nvm
    if nvm and nvm[-len(STOP_MARK) :] == STOP_MARK:
        nvm[-len(STOP_MARK) :] = b"\xff" * len(STOP_MARK)
        verify_install.show("Canasta is stopped.\nTo play, press reset, or\nCtrl-D on the console.")
        return None
    ours = list(sys.path)
    sys.path.extend(owners_path)  # an adapter may use the owner's libraries
    device = Device()
    sys.path[:] = ours
    with device:  # the stored file is written from here on
        may_grow = heap.claim_flash_cache(device.store) or not device.store.drive.is_writable()
        heap.intern_names("/lib/badge/names.txt")
        if may_grow:
            device.heap_anchor = heap.grow_heap()
        slot.forget_constructors(Device, Lights, Speaker)
        slot.drop(_START_UP)
    return device
