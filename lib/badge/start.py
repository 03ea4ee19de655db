"""From power-on to a working device. This module is dropped once it has run."""

import sys

import board
import microcontroller

from badge import verify_install

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.device import Device

_LIBRARIES = "/ui/lib"  # the game's part of them, apart from the owner's whole ones
_START_UP = (
    "badge.start",
    "badge.verify_install",
    "badge.heap",
    "badge.store.open_file",
    "badge.store.clusters",
)


def start(owners_path: list[str]) -> "Device | None":
    """If there is none, the console says why."""
    if hasattr(board, "DISPLAY"):
        board.DISPLAY.auto_refresh = False
    try:
        return _make_device(owners_path) if verify_install.is_fit() else None
    except Exception as error:
        verify_install.explain(error)
        return None


def _make_device(owners_path: list[str]) -> "Device | None":
    sys.path.insert(0, "")
    __import__("engine")
    __import__("ui")
    sys.path[0] = _LIBRARIES
    from badge import heap, slot
    from badge.device import STOP_MARK, Device
    from badge.speaker_lights import Lights, Speaker

    nvm = microcontroller.nvm
    if nvm and nvm[-len(STOP_MARK) :] == STOP_MARK:
        nvm[-len(STOP_MARK) :] = b"\xff" * len(STOP_MARK)
        print("Canasta is stopped.")
        return None
    ours = list(sys.path)
    sys.path.extend(owners_path)  # an adapter may use the owner's libraries
    if not _has_adapter():
        print(f"Canasta runs on the PyBadge and PyGamer, not on {board.board_id}.")
        print("See docs/boards.md.")
        return None
    device = Device()
    sys.path[:] = ours
    may_grow = heap.claim_flash_cache(device.store) or not device.store.drive.is_writable()
    heap.intern_names("/lib/badge/names.txt")
    if may_grow:
        device.heap_anchor = heap.grow_heap()
    slot.forget_constructors(Device, Lights, Speaker)
    slot.drop(_START_UP)
    return device


def _has_adapter() -> bool:
    name = "badge.boards." + board.board_id
    try:
        __import__(name)
    except ImportError as error:
        if name not in str(error) or board.board_id in ("pybadge", "pygamer"):
            raise
        return False
    return True
