"""Canasta for the PyBadge: starts the game."""

if __name__ == "__main__":
    from badge.device import Device, UnknownBoardError

    try:
        device = Device()
    except UnknownBoardError as board:
        print(f"Canasta runs on the PyBadge and PyGamer, not on {board}. See docs/boards.md.")
    else:
        from ui.app import App

        App(device).run()
