"""The cup: a short match for two against each rival in turn, and the shelf of trophies."""

from badge.keys import START, A, B
from badge.store.players import TROPHIES
from engine.game import CUP
from engine.games import GAMES, number_of, rules_for
from engine.seating import KIND_AT_LEVEL, PERSON, TOP_LEVEL, level_of
from ui.page import STRESS, sideways, vertical, wrap
from ui.rivals.portrait import (
    AWARD_WIDTH,
    CALM,
    GLAD,
    GLUM,
    NO_TROPHY,
    SIZE,
    TROPHY,
    Layer,
    beside_portrait,
)
from ui.rivals.record import player_at, record_against
from ui.rivals.speech import line_of
from ui.texts import changes_in, game_name, lines_of, section
from ui.tiles import FACES, spread
from ui.words import bot_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Player
    from ui.interface import Shell

_SHELF_X, _SHELF_Y = 8, 86


def run(shell: "Shell") -> None:
    """Show the shelf. The match that the player chooses is left in `shell.wanted`."""
    level = 0
    while True:
        player = player_at(shell, shell.menu_game)
        reached = min(player.progress[TROPHIES] + 1, TOP_LEVEL)
        level = (level - 1) % reached + 1 if level else reached
        kind = KIND_AT_LEVEL[level]
        lines = [STRESS + f"{level}. {bot_name(1, kind)}", record_against(player, kind)]
        lines += [section("notes", "cup's length", shell.menu_game)[0], ""]
        buttons = "A:play ◀▶:game" + (" ▲▼:rival" if reached > 1 else "  B:back")
        heading = spread("The cup", f"◀{game_name(shell.menu_game)}▶")
        with Layer(shell) as layer:
            shell.page.show(heading, lines + wrap(line_of(kind, "about", 0)), buttons)
            layer.portrait(kind, CALM)
            _show_shelf(layer, player)
            key = shell.controls.press()
        if key in (A, START):
            _ask_for_match(shell, level)
        if key in (A, START, B):
            return
        level = 0 if sideways(key) else level + reached + vertical(key)
        shell.menu_game = GAMES[(number_of(shell.menu_game) + sideways(key)) % len(GAMES)][0]


def invite(shell: "Shell") -> None:
    """Offer the match against the first rival to a player who has yet to win it."""
    if not player_at(shell, shell.menu_game).progress[TROPHIES]:
        kind = KIND_AT_LEVEL[1]
        text = f"{bot_name(1, kind)} is new too. Beat her in a short match for your first trophy."
        text += "\n\n" + section("notes", "cup's length", shell.menu_game)[0] + " wins it."
        with Layer(shell) as layer:
            layer.portrait(kind, GLAD)
            if shell.page.scroll("A first game?", beside_portrait(text), "A:play   B:not now"):
                _ask_for_match(shell, 1)


def award(shell: "Shell", beaten: int) -> None:
    """Show the shelf after a win against this kind of bot, and after the last one the ending."""
    shell.menu_game, level = shell.game_in_use, level_of(beaten)
    is_last = level == TOP_LEVEL
    lines = [STRESS + f"★ Trophy {level} of {TOP_LEVEL}", f"You beat {bot_name(1, beaten)}.", ""]
    if not is_last:
        following = KIND_AT_LEVEL[level + 1]
        lines += [f"Next is {bot_name(1, following)}."] + wrap(line_of(following, "about", 0))
    with Layer(shell) as layer:
        shell.page.show("The cup", lines, "A:go on" if is_last else "A:title  START:next match")
        layer.portrait(beaten, GLUM)
        _show_shelf(layer, player_at(shell, shell.menu_game))
        key = shell.controls.wait_for((A, START))
    if is_last:
        _show_ending(shell)
    elif key == START:
        _ask_for_match(shell, level + 1)


def _ask_for_match(shell: "Shell", level: int) -> None:
    preset, *options = lines_of("notes", "cup", shell.menu_game)
    rules = rules_for(preset, 2)
    for option, value in changes_in(options):
        rules.change_to_number(option, value)
    shell.wanted = rules, bytes((PERSON, KIND_AT_LEVEL[level])), None, CUP


def _show_shelf(layer: Layer, player: "Player") -> None:
    won = player.progress[TROPHIES]
    layer.show_awards(TROPHY, _SHELF_X, _SHELF_Y, won)
    layer.show_awards(NO_TROPHY, _SHELF_X + won * AWARD_WIDTH, _SHELF_Y, TOP_LEVEL - won)
    for at in range(TOP_LEVEL):
        face = FACES.grid(layer.group, _SHELF_X + 2 + at * AWARD_WIDTH, _SHELF_Y + 18)
        face[0] = KIND_AT_LEVEL[at + 1]


def _show_ending(shell: "Shell") -> None:
    lines = [""] * 7 + section("rivals", "ending")[:3]
    with Layer(shell) as layer:
        shell.page.show(f"★ {game_name(shell.menu_game)} champion ★", lines, "A:back to the title")
        for at in range(TOP_LEVEL):
            x, y = 10 + at % 4 * (SIZE + 4), 15 + at // 4 * (SIZE + 2)
            layer.portrait(KIND_AT_LEVEL[at + 1], GLAD, x, y)
        from ui import cues
        from ui.play import celebration

        celebration.run(shell, "", cues.WON, shell.page.group)
        shell.controls.wait_for()
