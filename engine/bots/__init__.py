"""What the bots of every game share.

A game's bot is a module with `choose(view)`, which returns the seat's next move. It keeps no state
and rolls no dice: the same view always gets the same move.
"""

# The weight files known to fit. Kept here, since the badge loads the expert again and again.
checked: list[str] = []
