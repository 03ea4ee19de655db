"""What the table asks of the shell, and of a game. Types only: nothing here is shipped.

`ui/games/<name>/` holds these:

    row.py            a `Furniture`: its `Row`, which may extend `MeldRow`, and its `Signs`
    turn.py           `Turn`, which may extend `BaseTurn`
    pages.py          a `Pages`
    feats.py          `run(app, game, seat)`, which returns the hand's feats as bits
    puzzles.py        a menu, if its notes have "puzzles": `run(app)` returns a `Match` or a screen
    text/rules.txt    a section for each of its topics, and "Controls"
    text/lessons.txt  "names", a position for each lesson, and its steps
    text/notes.txt    a line each: "names", of the game and its presets; "new game", with the note
                      for Rules; "house rules"; and "feats"
"""

from typing import Any, Protocol

from displayio import Group

from engine.game import Game
from engine.moves import Move
from ui.controls import Controls
from ui.page import Page

class Shell(Protocol):
    controls: Controls
    page: Page
    is_tight: bool
    def visit(self, screen: str, *arguments: object) -> Any: ...
    def visit_game(self, screen: str, *arguments: object) -> Any: ...
    def save_game(self, game: Game) -> None: ...
    def mention_trouble(self) -> bool: ...
    def drop_bots(self) -> None: ...
    def drop_turn(self) -> None: ...
    def make_room(self) -> None: ...

class Row(Protocol):
    """One side's melds."""

    def show(self, table: Any, side: int, staged: Any) -> None:
        """`staged` is None, or whatever the game's turn gave the scene."""

class Signs(Protocol):
    """What lies among the stock, the pile and the faces."""

    def show(self, view: Any, scene: Any) -> None: ...

class Furniture(Protocol):
    """Each part is made with the group to draw in."""

    def Row(self, group: Group) -> Row: ...  # noqa: N802
    def Signs(self, group: Group) -> Signs: ...  # noqa: N802

class Turn(Protocol):
    """A person's move, from the first press. It is made with a narrator, a coach and news."""

    asked: int
    def get_move(self, advice: tuple[Move | None, str] | None) -> Move | None:
        """None for a hint, an undo or a page. The next turn gets a hint, or the `draft` alone."""

    def draft(self) -> Move: ...

class Pages(Protocol):
    @property
    def TOPICS(self) -> tuple[str, ...]: ...  # noqa: N802
    def facts_of(self, rules: Any) -> dict[str, object]:
        """What the rules' text may mention or depend on."""

    def score_rows(self, deal: Any) -> list[tuple[str, list[str]]]:
        """The finished hand's sheet: labels, each with a cell for every side."""
