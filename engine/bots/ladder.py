"""The levels between a game's three bots, made by mixing one bot's turns with a weaker one's."""

from binascii import crc32

from engine.seating import NORMAL_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.view import BaseView

_LAST_FORGETFUL = 5


def bot_for(level: int, view: "BaseView") -> str:
    """Return the name of the bot that plays this move at this level, and set `view.forgets`.

    The choice is a hash of facts that stay the same from a draw to its discard.
    """
    second, *higher = view.rules.lapses
    lapses = ([100, second, 0] + higher + [0])[level - 1]
    bot, weaker = ("normal", "easy") if level <= NORMAL_LEVEL else ("expert", "normal")
    view.forgets = NORMAL_LEVEL < level <= _LAST_FORGETFUL
    table = view.table
    moment = b"%d %d %d %d" % (view.seat, table.stock_size, table.pile_size, table.top)
    return weaker if crc32(moment) % 100 < lapses else bot
