"""Takes back the melds of this turn."""

from engine.replay import take_back_melds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.narrator import Narrator


def run(app: "App", narrator: "Narrator") -> None:
    narrator.scene.say("Taking them back...")
    app.drop_bots()
    app.drop_turn()
    app.controls.tidy()  # so that the new deal is not strewn among garbage
    take_back_melds(narrator.game)
    narrator.save()
