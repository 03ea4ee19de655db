"""Canasta for the PyBadge: starts the game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.device import Device


def play(device: "Device") -> None:
    from ui.app import App

    App(device).run()


if __name__ == "__main__":
    import sys

    if sys.implementation.version[:3] < (9, 2, 6):
        print("This CircuitPython is too\nold for Canasta. Install\n10.1 or later.")
    else:
        sys.path.insert(0, "/lib")  # ahead of any badge.py of the owner's
        try:
            from badge.start import start
        except Exception as error:
            print(error)
            print("The copy is incomplete.\nPress reset, hold B for\n5 s, and copy again.")
        else:
            sys.path.pop(0)
            start(play)
