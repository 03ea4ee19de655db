"""What screens ask of the shell, and what the shell asks of a game. Types only: none is shipped.

`ui/games/<name>/` holds these:

    row.py            `TableParts`: its `Row`, which may extend `MeldRow`, and its `Signs`
    turn.py           `Turn`, which may extend `BaseTurn`
    pages.py          `Pages`
    feats.py          `feats_of(game, seat)`, which returns the hand's feats as bits
    puzzles.py        `run(shell)`, a menu, if its notes have a section "puzzles"
    text/rules.txt    a section for each of its topics, and "Controls"
    text/lessons.txt  "names", a position for each lesson, and its steps
    text/principles.txt  "names", and a page for each
    text/questions.txt   the drills, and the puzzles of judgement
    text/notes.txt    a line each: "names", of the game and its presets; "new game", with a note
                      for each preset; "cup", the rules of its matches; "house rules"; and "feats"
"""

from typing import Any, Protocol

from displayio import Group

from badge.slot import Slot
from badge.store.state import Store
from engine.moves import Move
from engine.options import BaseRules
from ui.controls import Controls
from ui.hardware import Hardware
from ui.page import Page
from ui.settings import Settings
from ui.table.match import Match
from ui.table.scene import TableScene

# Its rules, its seats, a seed if it is a replay, and its marks.
NewGame = tuple[BaseRules, bytes, int | None, int]

class Shell(Protocol):
    """What every screen is given. `ui/app.py` describes the methods."""

    hardware: Hardware
    store: Store
    settings: Settings
    controls: Controls
    page: Page
    scene: TableScene
    slot: Slot
    match: Match | None  # the one being played
    wanted: NewGame | None  # one to deal at once, such as a rematch
    game_in_use: str  # the game that is loaded
    menu_game: str  # the game whose lessons, challenges, feats or scores were last looked at
    has_started: bool  # whether the title has been shown
    cursors: dict[str, int]  # where each menu's cursor was left
    def use_game(self, game: str) -> None: ...
    def show_notice(self, name: str) -> None: ...
    def mention_trouble(self) -> bool: ...

class Row(Protocol):
    """One side's melds on the screen."""

    def show(self, table: Any, side: int, staged: Any) -> None:
        """Draw the side's melds, or the `staged` ones if the game's turn gave the scene any."""

class Signs(Protocol):
    """What a game shows among the stock, the pile and the faces."""

    def show(self, view: Any, scene: Any) -> None: ...

class TableParts(Protocol):
    """A game's own parts of the table. Each is made with the group to draw in."""

    def Row(self, group: Group) -> Row: ...  # noqa: N802
    def Signs(self, group: Group) -> Signs: ...  # noqa: N802

class Turn(Protocol):
    """Takes a person's presses for one move. It is made with a narrator, a seat and the news."""

    most_seats_priced: int  # at a table where the heap lets the coach price moves during play

    def show(self, advice: tuple[Move | None, str] | None) -> None:
        """Draw the turn, with the move of a hint or of an earlier draft picked out."""

    def get_move(self) -> tuple[int, Move]:
        """Return A and a legal move, or a key that the seat must answer and the draft so far."""

class Pages(Protocol):
    """What a game adds to the rules pages and the score sheet."""

    @property
    def TOPICS(self) -> tuple[str, ...]: ...  # noqa: N802
    def facts_of(self, rules: Any) -> dict[str, object]:
        """Return what the rules' text may mention or depend on."""

    def score_rows(self, deal: Any) -> list[tuple[str, list[str]]]:
        """Return the finished hand's sheet: labels, each with a cell for every side."""
