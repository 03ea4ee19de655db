"""Which tile is where in each sheet of `ui/art`. The art tool draws them in this order."""

# font: ASCII from the space to `z`, then these.
SYMBOLS = "▲▼◀▶♥♣♦♠★"
FIRST_SYMBOL = ord("z") + 1 - ord(" ")

# small: a blank, the digits, then an emblem for each side.
EMBLEMS = "♥♣♦"
SMALL = " 0123456789" + EMBLEMS

# cards and hand: a face for each holdable kind, then these. Only `hand` has BARE.
EMPTY_PLACE = 14
BACK = BARE = 15

# ranks: a blank, then RANKS_A_STYLE tiles in each style; then a red three and the emblems.
# wilds: a blank, then WILDS_A_STYLE tiles in each style; then the middle of a red three.
# counts: a blank, then the foot of a meld of each size; then of each number of red threes.
PLAIN, STAGED, MIXED, NATURAL = range(4)
RANKS_A_STYLE = 12
WILDS_A_STYLE = 4
RED_THREE_RANK = 1 + 4 * RANKS_A_STYLE
FIRST_EMBLEM = RED_THREE_RANK + 1
RED_THREE_MIDDLE = 1 + 4 * WILDS_A_STYLE
LONGEST_MELD = 15

# tabs: by the number of cards held, up to twelve. faces: by `words.character`.

# bands: rows of background.
FELT_BAND, SHADE_BAND, RULE_BAND, BLUE_BAND, GOLD_BAND = range(5)
