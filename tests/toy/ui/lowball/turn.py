from engine.games.lowball.bots.normal import choose

from badge.keys import START


class Turn:
    def __init__(self, narrator, coach, news):
        self._narrator = narrator

    def get_move(self, advice):
        self._narrator.save()
        while self._narrator.controls.press() == START:
            self._narrator.pause()
        return choose(self._narrator.game.deal.view())
