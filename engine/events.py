"""The kinds of event. A move returns a list of (kind, seat, value), which the screen narrates."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Event = tuple[int, int, int]

# Each comment says what the event's value is.
CARD_DRAWN = 0  # the card, which only that seat may be shown
THREE_LAID = 1  # the three, laid out for a bonus
TOP_TAKEN = 2  # the card that lay on top of the pile
PILE_TAKEN = 3  # how many cards left the pile
CANASTA_MADE = 4  # its rank
PILE_FROZEN = 5  # the card that froze it
WENT_OUT = 6
ASIDE_SET = 7  # how many cards were put face down before the seat: a talon
ASIDE_TAKEN = 8  # how many such cards joined its hand: a talon, or the foot
