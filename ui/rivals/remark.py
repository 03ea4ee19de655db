"""A rival's word on what has just happened. It ends by itself, and a press still has its effect."""

from ui.colors import ICE, SHADE
from ui.rivals.portrait import CALM, GLAD, GLUM, Layer
from ui.rivals.speech import line_of
from ui.table import motion
from ui.tiles import ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator

_GLAD_OF, _CALM_AT = ("my pile", "my book", "catch"), ("hello", "your wild")
_READING_MS = 900  # on top of the usual pause
_BESIDE_THE_HEAD = 100, 32  # where a table of two has room for a portrait


def run(narrator: "Narrator", topic: str) -> None:
    game, scene, controls = narrator.game, narrator.scene, narrator.controls
    kind = game.seats[1]
    controls.attend()
    said = line_of(kind, topic, game.seed + game.hand_number)
    controls.attend()
    with Layer(narrator.shell, scene.group) as layer:
        if game.rules.players == 2 and not scene.middle.hidden:
            mood = GLAD if topic in _GLAD_OF else CALM if topic in _CALM_AT else GLUM
            layer.portrait(kind, mood, *_BESIDE_THE_HEAD)
        scene.say(f"{narrator.name(1)}: {said}", ink(ICE, SHADE))
        controls.unread = controls.press_within(motion.pause_ms(controls) + _READING_MS)
    scene.say(narrator.news)
