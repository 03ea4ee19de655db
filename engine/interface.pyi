"""What the rest of the program may ask of a game. Types only: nothing here is shipped.

`engine/games/<name>/` holds these modules:

    rules.py      `Rules`, a subclass of `BaseRules`
    deal.py       a `Dealing`
    bots/         easy, normal and expert, each with `choose`, a `Bot`; a `Coach`; its `Reasons`
    position.py   a `Positions`; desktop only
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from engine.events import Event
from engine.moves import Move
from engine.rng import Rng

class Table(Protocol):
    """What every seat can see."""

    totals: list[int]  # by side, before this hand
    turn: int
    phase: int  # of `engine.phases`
    stock_size: int
    pile_size: int
    top: int
    frozen: bool
    went_out: int | None
    @property
    def hand_sizes(self) -> Sequence[int]: ...

class View(Protocol):
    """The table and one seat's cards. No hidden card can be reached from it."""

    seat: int
    side: int
    phase: int
    hand: bytearray
    hand_size: int
    may_go_out: bool
    forgets: bool
    @property
    def table(self) -> Table: ...

class Deal(Protocol):
    """One hand of play, hidden cards included."""

    @property
    def table(self) -> Table: ...
    @property
    def stock(self) -> bytearray:
        """The packs as they were shuffled, which play does not change."""

    def view(self, seat: int | None = None) -> View: ...
    def refusal(self, move: Move) -> str | None:
        """Why the seat on turn may not make this move, in 26 letters at most."""

    def apply(self, move: Move) -> list[Event]:
        """Make a move that is known to be legal."""

    def goes_out(self, move: Move) -> bool:
        """Whether a legal move leaves the seat nothing to do but go out."""

    def score_items(self, side: int) -> list[tuple[str, int]]:
        """The finished hand's score, by name. Each side has the same names."""

    def canastas(self, side: int) -> int: ...

class Dealing(Protocol):
    def new_deal(self, rules: Any, totals: list[int], hand: int, turn: int, rng: Rng) -> Deal: ...

class Position(Protocol):
    """A deal as the engine protocol shows it."""

    @property
    def deal(self) -> Deal: ...
    def play(self, move: Move) -> None: ...
    def as_data(self) -> dict[str, object]: ...

class Positions(Protocol):
    def read_position(self, rules: Any, data: object) -> Position: ...
    def position_of(self, deal: Any) -> Position:
        """For a hand that has just been dealt."""

class Coach(Protocol):
    def price(self, view: Any, move: Move) -> tuple[int, Move]:
        """The points that a legal move is expected to lose, and the move that loses none."""

class Reasons(Protocol):
    """Each is true of the view, and fits two lines. `name_of` names a seat."""

    def reason_for(self, view: Any, move: Move, name_of: Callable[[int], str]) -> str: ...
    def reason_against(
        self, view: Any, move: Move, better: Move, name_of: Callable[[int], str]
    ) -> str: ...

Bot = Callable[[Any], Move]  # of its own game's view
