"""What the bots of every game share.

A game's bot is a module with `choose(view)`, which returns the seat's next move. It keeps no state
and rolls no dice: the same view always gets the same move.
"""

# The weight files known to fit. Kept here, since a crowded heap loads the expert for each turn.
checked: list[str] = []
