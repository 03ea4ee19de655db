"""The levels between a game's three bots. Each is one of them, with a weaker one's lapses."""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.interface import View

# By level: its bot, the bot that it lapses into, in how many turns of 100, and whether it forgets.
_RUNGS = (
    ("easy", "", 0, False),
    ("normal", "easy", 40, False),
    ("normal", "", 0, False),
    ("expert", "normal", 68, True),
    ("expert", "normal", 45, True),
    ("expert", "normal", 27, False),
    ("expert", "normal", 12, False),
    ("expert", "", 0, False),
)


def bot_for(level: int, view: "View") -> str:
    """Who plays this move. What decides that stays the same from a draw to its discard."""
    bot, weaker, lapses, view.forgets = _RUNGS[level - 1]
    table = view.table
    moment = b"%d %d %d %d" % (view.seat, table.stock_size, table.pile_size, table.top)
    return weaker if crc32(moment) % 100 < lapses else bot
