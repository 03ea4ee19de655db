"""Opens the stored file and reads the settings, with a warning if the file has to be made first."""

from badge.store.load_state import open_store
from engine.saves.write import CHOICES, PLAYERS, RULES
from ui.settings import FIELDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell
    from ui.settings import Settings

_WARNING_MS = 1000  # before the first erase, for a hand that is on the switch


def run(shell: "Shell") -> None:
    def warn() -> None:
        lines = ["", "Making room for your games", "and scores.", "", "This takes a few seconds."]
        shell.page.show("Don't switch off", lines, "")
        shell.controls.draw()
        shown = shell.hardware.ticks()
        while (left := _WARNING_MS - shell.controls.since(shown)) > 0:
            shell.hardware.rest(left)

    store = shell.store
    store.unsaved_roster = b""  # an error may have left half a change
    open_store(store, warn)
    # Not above: a larger heap would leave the flash no RAM for its cache while the file is made.
    from engine.saves.read import game_in

    unpack_settings(shell.settings, store.settings)
    shell.menu_game = shell.game_in_use or (game_in(store.game) if store.game else "")


def unpack_settings(settings: "Settings", stored: bytes) -> None:
    """Fill `settings` from their stored bytes. Whatever those lack keeps its value."""
    from engine.saves.read import fields_of, unpack_rules

    if stored:
        fields = fields_of(stored, is_settings=True)
        settings.rules = unpack_rules(fields.pop(RULES))
        choices = fields.pop(CHOICES)
        for name, value in zip(FIELDS, choices):
            # bundle-safe: a setting's name is a literal in FIELDS
            setattr(settings, name, value)
        settings.seat_players = bytearray(fields.pop(PLAYERS, settings.seat_players))
        settings.more_choices, settings.more_fields = choices[len(FIELDS) :], sorted(fields.items())
