"""Reading the stored settings, which only start-up needs."""

from engine.saves.read import fields_of, unpack_rules
from engine.saves.write import CHOICES, PLAYERS, RULES
from ui.settings import FIELDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.settings import Settings


def unpack_settings(settings: "Settings", stored: bytes) -> None:
    if stored:
        fields = fields_of(stored, is_settings=True)
        settings.rules = unpack_rules(fields.pop(RULES))
        choices = fields.pop(CHOICES)
        for name, value in zip(FIELDS, choices):
            # bundle-safe: a setting's name is a literal in FIELDS
            setattr(settings, name, value)
        settings.sitters = bytearray(fields.pop(PLAYERS, settings.sitters))
        settings.more_choices, settings.more_fields = choices[len(FIELDS) :], sorted(fields.items())
