"""The rules in force: a preset, a table, and the options that make house rules."""

from engine.cards import POINTS
from engine.seating import Seating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Allowed = Sequence[int] | tuple[int, range]  # the second is one value, and then a range
    # A name, the values allowed, and how many of them a press skips in a form.
    Option = tuple[str, Allowed, int]

SWITCH = (False, True)


class BaseRules(Seating):
    """The rules in force at one table.

    A game's `Rules` fills in the data below, and sets an attribute for each of its options.
    An option's place is its tag in stored games, so only add to the end. Bad values raise
    ValueError.
    """

    game = ""  # the name of its folders
    tables: tuple[tuple[int, int], ...] = ()  # players, sides
    # The options that its first release had. A later one is stored only if it is changed, so that
    # other games keep the bytes that earlier releases can read.
    always_stored = 0
    packs = 2
    draw = 1  # cards in a draw
    values_of_cards: "Sequence[int]" = POINTS
    challenge = ""  # the preset of its challenges, which may never change
    book = "canasta"  # its word for a meld of seven
    aside = ""  # and for a seat's face-down cards
    # For levels 2 and 4 to 7, in how many turns of 100 it plays as the weaker bot would.
    lapses = (40, 68, 45, 27, 12)
    # By level, from the arena (docs/bots.md). Level 0 is a person who has not been rated yet.
    ratings = (1000, 670, 790, 1000, 1150, 1270, 1390, 1550, 1750)

    def __init__(self, preset: str, players: int, sides: int | None = None) -> None:
        if sides is None:
            sides = 3 if players == 3 else 2
        if (
            type(players) is not int
            or type(sides) is not int
            or (players, sides) not in self.tables
        ):
            from engine.option_checks import table_error

            raise table_error(self.tables)
        super().__init__(players, sides)
        self.preset = preset

    if TYPE_CHECKING:  # each game has its own, so these take no heap

        def options(self) -> "Sequence[Option]":
            """Return the game's options. As data of the class, they would always take heap."""
            raise NotImplementedError

        def winner(self, totals: "Sequence[int]", hands: int) -> int | None:
            """Return the side that has won after so many hands, or None if another is due."""
            raise NotImplementedError

        def books_to_go_out(self) -> int:
            """Return how many canastas a side needs, of all kinds together."""
            raise NotImplementedError

        def goal(self) -> str:
            """Return what ends the game, in ten letters at most."""
            raise NotImplementedError

        def opening_minimum(self, total: int, hand: int) -> int:
            """Return the points that a side with that total needs to open in that hand."""
            raise NotImplementedError

    def holds_red_threes(self) -> bool:
        """Whether red threes stay in the hand, instead of being laid out as they come."""
        return False

    def fewest_to_draw(self) -> int:
        """Return the smallest stock from which a draw does not end the hand."""
        return self.draw

    def idle_options(self) -> "Sequence[str]":
        """Return the options that have no effect, because of how others are set."""
        return ()

    def values(self) -> list[tuple[str, int]]:
        # bundle-safe: an option's name is a literal in its game's rules
        return [(name, getattr(self, name)) for name, _, _ in self.options()]

    def change(self, option: str, value: object) -> None:
        from engine.option_checks import check_option  # not above: no option changes during play

        check_option(self.options(), option, value)
        # bundle-safe: an option's name is a literal in its game's rules
        setattr(self, option, value)

    def change_to_number(self, option: str, number: int) -> None:
        """Set an option from its stored number, in which a switch is 0 or 1."""
        # bundle-safe: an option's name is a literal in its game's rules
        is_switch = type(getattr(self, option, None)) is bool and number in SWITCH
        self.change(option, bool(number) if is_switch else number)

    def as_preset(self) -> "BaseRules":
        return type(self)(self.preset, self.players, self.sides)

    def house_rules(self) -> list[str]:
        """Return the names of the options that differ from the preset."""
        preset = self.as_preset()
        # bundle-safe: an option's name is a literal in its game's rules
        return [name for name, value in self.values() if value != getattr(preset, name)]


def leader(totals: "Sequence[int]", least: int | None = None) -> int | None:
    """Return the side with the highest total, unless that is shared or below `least`."""
    highest = max(totals)
    if totals.count(highest) > 1 or (least is not None and highest < least):
        return None
    return totals.index(highest)
