"""Canasta for the PyBadge: starts the game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.device import Device


def make_device() -> "Device | None":
    import sys

    if sys.implementation.name == "circuitpython" and sys.implementation.version[:3] < (9, 2, 6):
        print("This CircuitPython is too\nold for Canasta. Install\n10.1 or later.")
        return None
    # Any file of the owner's could hide a module of ours, or one of the firmware's.
    owners_path = list(sys.path)
    sys.path[:] = ["/lib"] + [each for each in owners_path if each not in ("", "/", "/lib")]
    try:
        __import__("badge")
        sys.path.pop(0)
        from badge.start import start
    except Exception as error:
        print(error)
        print("The copy is incomplete.\nPress reset, hold B for\n5 s, and copy again.")
        return None
    return start(owners_path)


if __name__ == "__main__":
    device = make_device()
    del make_device
    if device:
        with device:
            from ui.app import App

            App(device).run()
