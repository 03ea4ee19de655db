from engine.games.lowball.bots.normal import choose

from badge.keys import SELECT, START


class Turn:
    def __init__(self, narrator, coach, news):
        self._narrator = narrator

    def get_move(self, advice):
        self._narrator.save()
        self.asked = self._narrator.controls.press()
        return None if self.asked in (SELECT, START) else self.draft()

    def draft(self):
        return choose(self._narrator.game.deal.view())
