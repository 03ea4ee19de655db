"""One hand of a numbered deal, at the same table on every badge."""

from engine.game import REPLAYED, Game
from engine.games import GAMES, rules_for, rules_type
from engine.seating import NORMAL, PERSON
from ui.table.match import Match
from ui.table.seats import PersonSeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell
    from ui.table.seats import Advice

# Friends compare their results, so none of these may ever change.
_SEATS, _FIRST_SEED = bytes((PERSON, NORMAL)), 900_000_000


def run(shell: "Shell") -> None:
    while True:
        with shell.slot:
            from ui.extras import challenge_menu

            deal, is_first_try = challenge_menu.run(shell)
        if not deal:
            return
        shell.use_game(shell.menu_game)
        Challenge(shell, deal, is_first_try).play()


class _Unaided(PersonSeat):
    gets_warnings = False

    def advice(self) -> "Advice":
        return None, "No hints in a challenge"


class Challenge(Match):
    """A challenge is played at one sitting, so it is never saved."""

    def __init__(self, shell: "Shell", deal: int, is_first_try: bool) -> None:
        rules = rules_for(rules_type(dict(GAMES)[shell.game_in_use][0]).challenge, len(_SEATS))
        game = Game(rules, _FIRST_SEED + deal, _SEATS)
        game.players = bytes((shell.settings.player(), 0))
        game.marks = 0 if is_first_try else REPLAYED
        super().__init__(shell, game)
        self.seats[0] = _Unaided(self.narrator)
        self._deal = deal

    def run(self) -> None:
        self.play_hand()
        self.end_hand(self._deal)

    def save(self) -> bool:
        return False
