"""The adapter for the PyGamer, which has a joystick in place of the PyBadge's D-pad."""

import analogio
import board

from badge.boards import pybadge
from badge.keys import DOWN, LEFT, RELEASED, RIGHT, UP

pixel_count = 5
_CENTRE = 32500
_PUSHED = 17500  # the distance from the centre that counts as a press
_LET_GO = 12000  # nearer than _PUSHED, so that a stick at the edge does not chatter


class Buttons(pybadge.Buttons):
    """Four buttons on the shift register, and the joystick as the other four."""

    def __init__(self) -> None:
        super().__init__(4)
        self._x = analogio.AnalogIn(board.JOYSTICK_X)  # type: ignore[attr-defined]
        self._y = analogio.AnalogIn(board.JOYSTICK_Y)  # type: ignore[attr-defined]
        self._held: int | None = None

    def next_event(self) -> int | None:
        """Return a button's oldest unread event, or else a change of the joystick, or None."""
        event = super().next_event()
        if event is not None:
            return event
        x, y = self._x.value - _CENTRE, self._y.value - _CENTRE
        held = self._held
        if held is None:
            if max(abs(x), abs(y)) > _PUSHED:
                sideways = abs(x) > abs(y)
                self._held = (RIGHT if x > 0 else LEFT) if sideways else (DOWN if y > 0 else UP)
            return self._held
        push = x if held == RIGHT else -x if held == LEFT else y if held == DOWN else -y
        if push >= _LET_GO:
            return None
        self._held = None
        return held + RELEASED
