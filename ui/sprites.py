"""Which tile is where in each sheet of `ui/art`. The art tool draws them in this order."""

# font: ASCII from the space to `z`, then these.
SYMBOLS = "▲▼◀▶♥♣♦♠★"
FIRST_SYMBOL = ord("z") + 1 - ord(" ")

# small: a blank, the digits, an emblem for each side, then the letters that signs use.
EMBLEMS = "♥♣♦"
SMALL = " 0123456789" + EMBLEMS + "ABCDEFGIKLNORSTUWYZ"

# cards and hand: a face for each kind, then these. Only `hand` has BARE and BOTH_THREES.
EMPTY_PLACE = 15
BACK = BARE = 16
BOTH_THREES = 17

# ranks: a blank, then RANKS_A_STYLE tiles in each style; then a red three, a cross, the emblems.
# wilds: a blank, then WILDS_A_STYLE tiles in each style; then the middle of a red three.
# counts: a blank, the foot of a meld of each size, one for any longer; then the feet of risky
# melds and of stuck ones, of 3 to 6 cards.
PLAIN, STAGED, MIXED, NATURAL = range(4)
RANKS_A_STYLE = 13
WILDS_A_STYLE = 4
RED_THREE_RANK = 1 + 4 * RANKS_A_STYLE
CLOSED_RANK = RED_THREE_RANK + 1
FIRST_EMBLEM = CLOSED_RANK + 1
RED_THREE_MIDDLE = 1 + 4 * WILDS_A_STYLE
LONGEST_MELD = 21
RISKY_FOOT = LONGEST_MELD - 1  # plus its size
STUCK_FOOT = RISKY_FOOT + 4

# tabs: by the number of cards held, and one for any more. faces: by `words.character`.
MOST_HELD = 19

# minis: a blank, a small card of each kind, the counts from 2, and one for any more.
MOST_MINIS = 9

# bands: rows of background.
FELT_BAND, SHADE_BAND, RULE_BAND, BLUE_BAND, GOLD_BAND = range(5)
