"""What the player has chosen, as it is stored. docs/storage.md gives the bytes."""

from engine.games import rules_for
from engine.saves.fields import pack_fields
from engine.saves.write import CHOICES, PLAYERS, RULES, pack_rules
from engine.seating import NORMAL, PERSON

# One byte each. Only add to the end: shorter settings keep the defaults.
FIELDS = (
    "people",
    "partner_level",
    "rival_level",
    "speed",
    "sound",
    "lights",
    "brightness",
    "questions",
    "memory",
    "warnings",
    "quick_for_two",
    "rivals_speak",
)
_MOST_SEATS = 6


class Settings:
    def __init__(self) -> None:
        self.rules = rules_for()
        self.people = 1  # a bit for each seat that a person takes
        self.partner_level = NORMAL
        self.rival_level = NORMAL
        self.speed = 1  # 0 is the slowest
        self.sound = 1
        self.lights = 1
        self.brightness = 3  # 0 is the dimmest
        self.questions = 1
        self.memory = 1
        self.warnings = 0
        self.quick_for_two = 0
        self.rivals_speak = 1
        self.seat_players = bytearray(_MOST_SEATS)  # each seat's player's number; 0 is a guest
        self.seat_players[0] = 1
        self.more_choices = b""  # a later release's, which are kept as they are
        self.more_fields: list[tuple[int, bytes]] = []

    def pack(self) -> bytes:
        # bundle-safe: a setting's name is a literal in FIELDS
        choices = bytes([getattr(self, name) for name in FIELDS]) + self.more_choices
        rules = pack_rules(self.rules, True)  # they ride in every save
        return pack_fields(
            (RULES, rules), (CHOICES, choices), (PLAYERS, self.seat_players), *self.more_fields
        )

    def player(self) -> int:
        """Return the number of the player who has the badge."""
        return self.seat_players[0]

    def seats(self, rival: int = PERSON) -> bytes:
        """Return who sits where in a new game, against the chosen rival or the kind given."""
        seats = bytearray(self.rules.players)
        for seat in range(len(seats)):
            bot = (rival or self.rival_level) if self.rules.side_of(seat) else self.partner_level
            seats[seat] = PERSON if self.people >> seat & 1 else bot
        return bytes(seats)
