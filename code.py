"""Canasta for the PyBadge: starts the game, or keeps the reason why it cannot on the screen."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.device import Device


def make_device() -> "Device | None":
    """Check the firmware and the copy, and return the device. If that fails, print why."""
    import sys

    if sys.implementation.name == "circuitpython" and sys.implementation.version[:3] < (9, 2, 6):
        print("This CircuitPython is too\nold for Canasta. Install\n10.1 or later.")
        return None
    # Any file of the owner's could hide a module of ours, or one of the firmware's.
    owners_path = list(sys.path)
    sys.path[:] = ["/lib"] + [each for each in owners_path if each not in ("", "/", "/lib")]
    try:
        __import__("badge")
        sys.path[0] = "/ui/lib"  # the game's own libraries; with an empty path, every import fails
        from badge.start import start
    except Exception as error:
        print(error)
        print("The copy is incomplete.\nPress reset, hold B for\n5 s, and copy the files")
        print("that canasta build makes.")
        return None
    return start(owners_path)


def wait_for_the_console() -> None:
    """Wait for a key on the console. CircuitPython's closing lines would scroll a message away."""
    import time

    from supervisor import runtime

    typed = runtime.serial_bytes_available
    while runtime.serial_bytes_available == typed:
        time.sleep(0.1)


if __name__ == "__main__":
    device = make_device()
    if device:
        del make_device, wait_for_the_console  # to free their heap
        with device:
            from ui.app import App

            App(device).run()
    else:
        wait_for_the_console()
