"""Lowball, a game that exists to show that the rest of the program names none.

Draw a card and discard one. When the stock is gone, each side loses the points that it holds.
"""

from contextlib import contextmanager
from pathlib import Path

import engine.games
import ui.games
from ui import texts

FOLDER = Path(__file__).parent


@contextmanager
def added(monkeypatch):
    """Its two folders and its line."""
    for package in (engine.games, ui.games):
        folder = FOLDER / package.__name__.partition(".")[0]
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])

    def open_text(path, mode):
        return open(path.replace(texts.FOLDER + "games/lowball", str(FOLDER / "ui/lowball")), mode)

    monkeypatch.setattr(texts, "open", open_text, raising=False)
    engine.games.GAMES.append(("lowball", ("lowball",)))
    try:
        yield
    finally:
        engine.games.GAMES.pop()
