"""The table as the hand ended, with everyone's cards turned up, until a press."""

from badge.keys import LEFT, RIGHT
from ui.page import sideways, wrap
from ui.play.overlay import Overlay
from ui.words import listed, short_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator

_ROOM_FOR_MORE = 23


def run(narrator: "Narrator") -> None:
    """Show one hand as cards and the others as lines. Left and Right choose which."""
    game, scene, seat = narrator.game, narrator.scene, narrator.viewer
    narrator.come_back()
    shown = narrator.shell.hardware.ticks()
    with Overlay(narrator) as overlay:
        while True:
            view = game.deal.view(narrator.viewer)
            view.hand = game.deal.view(seat).hand
            scene.show(view)
            scene.say(narrator.news if seat == narrator.viewer else "Below: " + narrator.name(seat))
            scene.offer("A:score  ◀▶:other hands")
            overlay.show(_lines(narrator, seat, overlay.rows))
            key = narrator.controls.deliberate_press(shown, True)
            if key not in (LEFT, RIGHT):
                return
            seat = game.rules.seat_after(seat, sideways(key))


def _lines(narrator: "Narrator", after: int, rows: int) -> list[str]:
    game, lines = narrator.game, []
    others = [game.rules.seat_after(after, step) for step in range(1, game.rules.players)]
    each = max(1, rows // len(others))
    for seat in others:
        own = wrap(f"{short_name(game, seat)}: {listed(game.deal.view(seat).hand)}")
        if len(own) > each:
            last = own[each - 1]
            own[each - 1 :] = [last[: last.rfind(" ", 0, _ROOM_FOR_MORE + 1)] + "..."]
        lines += own
    return lines
