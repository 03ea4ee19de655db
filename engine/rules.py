"""The tables, the two presets and the options that make house rules."""

PRESETS = ("badge", "classic")
TABLES = ((2, 2), (3, 3), (4, 2), (6, 2), (6, 3))  # players, sides
NUMBERS = (("deal", 11, 15), ("draw", 1, 2), ("canastas", 1, 2), ("target", 1000, 20000))
SWITCHES = (
    "must_discard",
    "take_with_wild",
    "take_single",
    "play_on",
    "low_opening",
    "waive_minimum",
    "double_penalty",
)
OPTIONS = tuple(number[0] for number in NUMBERS) + SWITCHES

# The values of NUMBERS; Classic has a row for each of TABLES.
_BADGE = (15, 1, 2, 5000)
_CLASSIC = (
    (15, 2, 2, 5000),
    (13, 2, 1, 7500),
    (11, 1, 1, 5000),
    (13, 1, 2, 10000),
    (13, 1, 2, 7500),
)


class Rules:
    """A preset at one table. `change` makes a house rule; bad values raise ValueError."""

    def __init__(self, preset: str = "badge", players: int = 4, sides: int | None = None) -> None:
        if preset not in PRESETS:
            raise ValueError("preset must be badge or classic")
        if sides is None:
            sides = 3 if players == 3 else 2
        if type(players) is not int or type(sides) is not int or (players, sides) not in TABLES:
            raise ValueError("tables are 2, 3, 4 (2 sides) or 6 players (2 or 3 sides)")
        self.preset = preset
        self.players = players
        self.sides = sides
        self.packs = 3 if players == 6 else 2
        classic = preset == "classic"
        numbers = _CLASSIC[TABLES.index((players, sides))] if classic else _BADGE
        self.deal, self.draw, self.canastas, self.target = numbers
        self.must_discard = not classic
        self.take_with_wild = classic
        self.take_single = classic
        self.play_on = classic
        self.low_opening = classic
        self.waive_minimum = classic
        self.double_penalty = classic

    def change(self, option: str, value: object) -> None:
        if option not in OPTIONS:
            raise ValueError(f"unknown option {option}")
        if option in SWITCHES and type(value) is not bool:
            raise ValueError(f"{option} must be true or false")
        for name, lowest, highest in NUMBERS:
            if name == option and (type(value) is not int or not lowest <= value <= highest):
                raise ValueError(f"{option} must be a whole number from {lowest} to {highest}")
        setattr(self, option, value)

    def house_rules(self) -> list[str]:
        """The options that differ from the preset."""
        preset = Rules(self.preset, self.players, self.sides)
        return [name for name in OPTIONS if getattr(self, name) != getattr(preset, name)]

    def opening_minimum(self, total: int) -> int:
        if total < 0 and self.low_opening:
            return 15
        if total < 1500:
            return 50
        if total < 3000:
            return 90
        trios = self.players == 6 and self.sides == 2
        return 150 if trios and total >= 7000 else 120
