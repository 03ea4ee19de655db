"""A player's lifetime statistics, at each game."""

from badge.keys import DOWN, A, B
from badge.store.players import SLIPS
from engine.games import GAMES, number_of
from ui.page import STRESS, sideways
from ui.texts import game_name, lines_of
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Player
    from ui.interface import NewGame, Shell

_BUTTONS = "A:games ◀▶:rules ▼:advice"
_LEVELS = ((1, " at levels 1-2"), (2, " at levels 3-5"), (3, " at levels 6-8"))


def run(shell: "Shell") -> "NewGame | None":
    """The statistics and the log each have the slot to themselves."""
    first_game = shell.menu_game
    while True:
        with shell.slot:
            key = _browse(shell)
        if key == B:
            shell.menu_game = first_game  # which the title's cup follows
        if key != A:
            return None
        with shell.slot:
            from ui.menus import log

            if wanted := log.run(shell):
                return wanted


def _browse(shell: "Shell") -> int:
    """Return A for the log, DOWN for a principle's page, or B."""
    from badge.store.players import Roster

    player = Roster(shell.store).players[shell.settings.player()]
    records = [player.at(game) for game, _ in GAMES]
    if not (
        shell.store.games or any(each.reviews or any(each.progress[SLIPS:]) for each in records)
    ):
        shell.page.ask("Scores", "No game has been finished yet.", "A:back")
        return B
    while True:
        heading = spread(f"◀{game_name(shell.menu_game)}▶", player.name)
        shell.page.show(heading, _summary(player.at(shell.menu_game)), _BUTTONS)
        key = shell.controls.press()
        is_advised = key == DOWN and _advise(shell, player.at(shell.menu_game))
        if is_advised or key == B or (key == A and shell.store.games):
            return key
        shell.menu_game = GAMES[(number_of(shell.menu_game) + sideways(key)) % len(GAMES)][0]


def _advise(shell: "Shell", player: "Player") -> bool:
    """Name the principle that the player breaks most. Returns whether its page is wanted."""
    slips, names = list(player.progress[SLIPS:]), lines_of("principles", "names", shell.menu_game)
    most = slips.index(max(slips))
    if not slips[most]:
        shell.page.ask("Advice", "The coach has seen you break no principle yet.", "A:back")
        return False
    text = f"The principle that you break most is\n\n{STRESS}{names[most]}\n\n"
    share = f"It is {100 * slips[most] // sum(slips)}% of your recent lapses."
    is_wanted = shell.page.ask("Advice", text + share, "A:learn it   B:back")
    shell.cursors["principle"], shell.cursors["advised"] = most, is_wanted
    return is_wanted


def _summary(player: "Player") -> list[str]:
    from badge.store.statistics import Statistics

    statistics = Statistics(player.statistics)
    played, won, minutes = statistics.played, statistics.won, statistics.seconds // 60
    lines = [spread("Games won", f"{sum(won)} of {sum(played)}")]
    lines += [spread(label, f"{won[kind]}/{played[kind]}") for kind, label in _LEVELS]
    return lines + [
        spread("Rating", str(player.rating or "-")),
        spread("Wins in a row", f"{statistics.streak}, best {statistics.best_streak}"),
        spread("Best game/hand", f"{statistics.best_total}/{statistics.best_hand}"),
        spread("Biggest win", str(statistics.best_margin)),
        spread(f"Hands {statistics.hands}", f"in {minutes // 60} h {minutes % 60} min"),
        spread("Lost to slips", _trend(player)),
    ]


def _trend(player: "Player") -> str:
    """Return the mean loss in the earlier half of the hands kept, then in the later half."""
    half = len(player.reviews) // 2
    halves = player.reviews[:half], player.reviews[half:]
    return " ▶ ".join(str(10 * sum(part) // len(part)) for part in halves if part) or "-"
