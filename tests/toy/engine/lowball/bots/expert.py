from engine.bots.expert import Expert
from engine.bots.options import DISCARD_CARD, DRAW_CARD, WHOLE_HAND, BaseOptions
from engine.cards import HOLDABLE, POINTS
from engine.moves import DRAW, DRAWING, Move


class Options(BaseOptions):
    def __init__(self, view):
        super().__init__(view)
        if view.phase == DRAWING:
            self.add_option(WHOLE_HAND, DRAW_CARD, Move(DRAW))
        else:
            self.listed = [(card, DISCARD_CARD, 0, 0) for card in HOLDABLE if view.hand[card]]


class Untrained(Expert):
    def count(self, options, is_going_out=False):
        return None

    def weigh(self, options, listed, role=""):
        return [POINTS[option[0]] * 1000 for option in listed]


EXPERT = Untrained(__file__, (), tuple, Options, None)
choose = EXPERT.choose
