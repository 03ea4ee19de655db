"""The computer's side runs as generators that take turns on virtual time."""

from collections.abc import Callable, Generator
from typing import TypeVar

from tools.emulator.chip.clock import MILLISECOND, Clock

Result = TypeVar("Result")
Condition = Callable[[], object]
Task = Generator[int | Condition, None, Result]  # yields a time to sleep, or what to wait for

REACTION_TIME = MILLISECOND // 20


class Disconnected(Exception):
    """The badge has left the bus. Ends a task quietly unless the task catches it."""


class Tasks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting: dict[Task[None], int | Condition] = {}  # until a moment, or a condition
        self._next_turn: int | None = None

    def start(self, task: Task[None]) -> None:
        self._waiting[task] = self._clock.now
        self.nudge()

    def nudge(self) -> None:
        """Something has changed that a task may be waiting for."""
        if self._waiting:
            self._plan_turn(self._clock.now + REACTION_TIME)

    def _plan_turn(self, when: int) -> None:
        if self._next_turn is None or when < self._next_turn:
            self._next_turn = when
            self._clock.set_timer("tasks", when, self._take_turns)

    def _take_turns(self) -> None:
        self._next_turn = None
        while sum(map(self._resume, list(self._waiting))):
            pass
        for until in self._waiting.values():
            if isinstance(until, int):
                self._plan_turn(until)

    def _resume(self, task: Task[None]) -> bool:
        until, now = self._waiting[task], self._clock.now
        if not (until <= now if isinstance(until, int) else until()):
            return False
        try:
            wish = next(task)
            self._waiting[task] = now + wish if isinstance(wish, int) else wish
        except (StopIteration, Disconnected):
            del self._waiting[task]
        return True


class Lock:
    def __init__(self) -> None:
        self._held = False

    def hold(self, task: Task[Result]) -> Task[Result]:
        """Run a task once no other has the lock."""
        yield lambda: not self._held
        self._held = True
        try:
            return (yield from task)
        finally:
            self._held = False
