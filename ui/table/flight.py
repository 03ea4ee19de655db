"""Cards that slide across the table. Any press skips them."""

from engine.cards import JOKER, TWO
from engine.moves import DISCARD, DRAW, TAKE
from ui.sprites import BACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.controls import Controls
    from ui.table.scene import Point, TableScene

_FLIGHT_MS = (260, 170, 110, 0)  # by the speed setting
_FRAME_MS = 20


def fly(controls: "Controls", scene: "TableScene", tile: int, start: "Point", end: "Point") -> None:
    """Slide a card across the table. A press ends that and is left for whoever waits next."""
    flyer = scene.flyer
    duration = _FLIGHT_MS[controls.settings.speed]
    began = controls.hardware.ticks()
    flyer[0] = tile
    elapsed = _FRAME_MS
    while elapsed < duration and controls.unread is None:
        left = (duration - elapsed) ** 2  # squared, so that the card slows as it lands
        flyer.x = end[0] + (start[0] - end[0]) * left // duration**2
        flyer.y = end[1] + (start[1] - end[1]) * left // duration**2
        flyer.hidden = False
        controls.unread = controls.press_within(_FRAME_MS)
        elapsed = _FRAME_MS + controls.since(began)
    flyer.hidden = True


def show_move(
    controls: "Controls", scene: "TableScene", seat: int, move: "Move", card: int
) -> None:
    """Animate a move. `card` is the one drawn, if the viewer may see it, or the pile's top."""
    if move.action == DRAW:
        fly(controls, scene, BACK, scene.stock_place(), scene.hand_place(seat, card))
    elif move.action == DISCARD:
        fly(controls, scene, move.card, scene.hand_place(seat, move.card), scene.pile_place())
    elif move.action == TAKE:
        fly(controls, scene, card, scene.pile_place(), scene.meld_place(seat, card))
    elif move.groups:
        rank, naturals, _, jokers = move.groups[0]
        card = rank if naturals else JOKER if jokers else TWO
        fly(controls, scene, card, scene.hand_place(seat, card), scene.meld_place(seat, rank))
