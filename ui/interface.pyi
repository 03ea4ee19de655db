"""What the table asks of the shell, and of a game. Types only: nothing here is shipped.

`ui/games/<name>/` holds these:

    row.py            `Row`
    turn.py           `Turn`
    pages.py          a `Pages`
    may_i_go_out.py   `run(app, narrator, move)`: whether a bot partner may
    ask_partner.py    `run(app, narrator, partner)`
    feats.py          `run(app, game, seat)`, which returns the hand's feats as bits
    lesson.py, lessons.py, puzzles.py   menus: `run(app)` returns a `Match` or the next screen
    text/rules.txt    a section for each of its topics, and "Controls"
    text/notes.txt    "new game", with the note for Rules; "house rules" and "feats", a line each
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
    def visit(self, screen: str, *arguments: object) -> Any: ...
    def visit_game(self, screen: str, *arguments: object) -> Any: ...
    def save_game(self, game: Game) -> None: ...
    def mention_trouble(self) -> bool: ...
    def drop_bots(self) -> None: ...
    def make_room(self) -> None: ...

class Row(Protocol):
    """One side's melds. It is made with the group to draw in."""

    def __init__(self, group: Group) -> None: ...
    def show(self, table: Any, side: int, staged: Any) -> None:
        """`staged` is None, or whatever the game's turn gave the scene."""

    def x_of(self, rank: int) -> int: ...

class Turn(Protocol):
    """A person's move, from the first press. It is made with a narrator, a coach and news."""

    def get_move(self) -> Move: ...

class Pages(Protocol):
    @property
    def TOPICS(self) -> tuple[str, ...]: ...  # noqa: N802
    def facts_of(self, rules: Any) -> dict[str, object]:
        """What the rules' text may mention or depend on."""

    def score_rows(self, deal: Any) -> list[tuple[str, list[str]]]:
        """The finished hand's sheet: at most seven labels, each with a cell for every side."""
