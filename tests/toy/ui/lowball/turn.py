from engine.games.lowball.bots.normal import choose

from badge.keys import SELECT, START, A


class Turn:
    most_seats_priced = 0

    def __init__(self, narrator, seat, news):
        self._narrator = narrator

    def show(self, advice):
        pass

    def get_move(self):
        key = self._narrator.controls.press()
        return key if key in (SELECT, START) else A, choose(self._narrator.game.deal.view())
