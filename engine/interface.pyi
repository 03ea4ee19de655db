"""What the rest of the program may ask of a game. Types only: nothing here is shipped.

`engine/games/<name>/` holds these modules:

    rules.py      `Rules`, a subclass of `BaseRules`
    deal.py       `Deal`, a subclass of `BaseDeal`, whose table has the game's `BaseMelds`
    referee.py    `refusal(view, move)`
    bots/         easy, normal and expert, each with `choose`, a `Bot`; `EXPERT` in the last;
                  `way_out(view)` and `wants_out(view)` in normal; reasons, with its `Reasons`;
                  principles, as `engine/bots/principles.py` describes
    position.py   a `Positions`; desktop only
"""

from collections.abc import Callable
from typing import Any, Protocol

from engine.deal import BaseDeal
from engine.moves import Move

class DealType(Protocol):
    def __call__(
        self, rules: Any, totals: list[int], hand: int, turn: int, stock: bytearray
    ) -> BaseDeal: ...

class Positions(Protocol):
    """Converts a deal to and from the data of the engine protocol."""

    def read_position(self, rules: Any, data: object) -> BaseDeal: ...
    def as_data(self, deal: Any) -> dict[str, object]: ...

class Coach(Protocol):
    def price(self, view: Any, move: Move) -> tuple[int, Move]:
        """Return the points that a legal move is expected to lose, and a move that loses none."""

class Principles(Protocol):
    PRINCIPLES: tuple[str, ...]  # each is "Name: saying"
    def broken(self, view: Any, move: Move) -> list[int]: ...

class Reasons(Protocol):
    """Explains moves by facts in the view, in two lines of the screen."""

    def reason_for(self, view: Any, move: Move) -> str: ...
    def reason_against(self, view: Any, move: Move, better: Move) -> str: ...
    def principle_against(self, view: Any, move: Move, other: Move) -> str: ...

Bot = Callable[[Any], Move]  # takes a view of its own game
