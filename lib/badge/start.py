"""From power-on to the title, and the way out if the game is stopped."""

import sys

import board
import displayio

from badge.modules import drop_modules_since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from badge.device import Device

_OWNERS_FOLDERS = ("", "/", "/lib")
_LIBRARIES = "/ui/lib"  # the game's part of them, apart from the owner's whole ones
_anchors: list[object] = []


def start(play: "Callable[[Device], None]") -> None:
    owners_path = list(sys.path)
    device = None
    # Any file of the owner's could hide a module of ours, or one of the firmware's.
    sys.path[:] = [folder for folder in sys.path if folder not in _OWNERS_FOLDERS]
    _show_console(False)
    try:
        if not _is_fit():
            return
        sys.path.insert(0, "/")
        __import__("engine")
        __import__("ui")
        sys.path[0] = _LIBRARIES
        from badge.device import Device, UnknownBoardError, stop_was_asked

        if stop_was_asked():
            print("Canasta is stopped.")
            return
        try:
            device = Device(owners_path)
        except UnknownBoardError as name:
            print(f"Canasta runs on the PyBadge and PyGamer, not on {name}. See docs/boards.md.")
            return
        _share_memory(device)
        play(device)
    except Exception as error:
        from badge.inspection import explain

        _show_console(True)
        explain(error)
        if device:
            device.wait_to_be_stopped()
    finally:
        if device:
            device.stop()
        sys.path[:] = owners_path
        _show_console(True)


def _is_fit() -> bool:
    kept = list(sys.modules)
    from badge.inspection import is_fit

    drop_modules_since(kept)
    return is_fit()


def _share_memory(device: "Device") -> None:
    kept = list(sys.modules)
    from badge import memory

    if memory.claim_flash_cache(device.store) or not device.store.drive.is_writable():
        _anchors.append(memory.grow_heap())
    drop_modules_since(kept)


def _show_console(shown: bool) -> None:
    display = getattr(board, "DISPLAY", None)
    if display:
        if shown:
            display.root_group = displayio.CIRCUITPYTHON_TERMINAL
        display.auto_refresh = shown
