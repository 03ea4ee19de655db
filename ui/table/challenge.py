"""One hand of a numbered deal, at the same table on every badge. The saved game stays as it is."""

from engine.game import REPLAYED, Game
from engine.games import GAMES, rules_for, rules_type
from engine.seating import NORMAL, PERSON
from ui.table.match import Match
from ui.table.narrator import LeftTableError
from ui.table.seats import PersonSeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App

# Friends compare their results, so none of these may ever change.
_SEATS, _FIRST_SEED = bytes((PERSON, NORMAL)), 900_000_000


class _Unaided(PersonSeat):
    heeds_warnings = False

    def advice(self) -> "tuple[Move | None, str]":
        return None, "No hints in a challenge"


class Challenge(Match):
    def __init__(self, app: "App", deal: int, is_first_try: bool) -> None:
        app.use_game(app.browsed)
        rules = rules_for(rules_type(dict(GAMES)[app.browsed][0]).challenge, len(_SEATS))
        game = Game(rules, _FIRST_SEED + deal, _SEATS)
        game.players = bytes((app.settings.sitters[0], 0))
        game.marks = 0 if is_first_try else REPLAYED
        super().__init__(app, app.scene, game)
        self.controllers[0] = _Unaided(self.narrator)
        self._deal = deal

    def play(self) -> str | None:
        shell = self.narrator.shell
        try:
            self.play_hand()
        except LeftTableError:
            return "challenge"
        shell.visit("last_table", self.narrator)
        shell.visit("comparison", self.game, self._deal)
        while shell.visit("score_sheet", self.game):
            shell.visit("review", self.narrator)
        shell.visit("feats_won", self.game, False)
        return "challenge"

    def save(self) -> None:
        """A challenge is played at one sitting."""
