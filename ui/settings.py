"""What the player has chosen, as it is stored. docs/storage.md gives the bytes."""

from engine.game import NORMAL, PERSON
from engine.packing import pack_rules
from engine.rules import Rules

# One byte each after the rules. Only add to the end: shorter settings keep the defaults.
_FIELDS = ("people", "partner_level", "rival_level", "speed", "sound", "lights", "brightness")


class Settings:
    def __init__(self) -> None:
        self.rules = Rules()
        self.people = 1  # a bit for each seat that a person takes
        self.partner_level = NORMAL
        self.rival_level = NORMAL
        self.speed = 1  # 0 is the slowest
        self.sound = 1
        self.lights = 1
        self.brightness = 3  # 0 is the dimmest

    def unpack(self, stored: bytes) -> None:
        from engine.unpacking import RULES_BYTES, unpack_rules  # needed only at start-up

        if stored:
            self.rules = unpack_rules(stored)
        for name, value in zip(_FIELDS, stored[RULES_BYTES:]):
            setattr(self, name, value)

    def pack(self) -> bytes:
        return pack_rules(self.rules) + bytes([getattr(self, name) for name in _FIELDS])

    def seats(self) -> bytes:
        """Who sits where in a new game."""
        seats = bytearray(self.rules.players)
        for seat in range(len(seats)):
            bot = self.rival_level if seat % self.rules.sides else self.partner_level
            seats[seat] = PERSON if self.people >> seat & 1 else bot
        return bytes(seats)
