"""What the bots of every game share.

A game's bot is a module with `choose(view)`, which returns the seat's next move. It keeps no state
and rolls no dice: the same view always gets the same move.
"""
