"""The end of a game: who won, the rival's face, the scores counting up, and what was earned."""

from badge.keys import START, A
from engine.game import CUP
from engine.seating import PERSON
from ui import cues
from ui.coach.review_totals import lost_a_hand
from ui.colors import GOLD, INK
from ui.page import ROWS
from ui.rivals.portrait import GLAD, GLUM, Layer, beside_portrait
from ui.rivals.speech import line_of
from ui.sprites import EMBLEMS
from ui.table.motion import INSTANT
from ui.tiles import COLUMNS, LETTER_WIDTH, MARGIN, Text, centred, ink, spread
from ui.words import short_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Shell

    Feats = list[tuple[str, int]]  # each player's name, and the new feats as bits

_CLOSE = 300  # points between the first and the second
_SPEECH_ROWS = 4
_COUNTING_STEPS, _STEP_MS = 12, 50


def run(shell: "Shell", game: "Game", rating: str, feats: "Feats") -> "Feats":
    """Returns the feats that found no room on the page. START asks the shell for a rematch."""
    rules, winner = game.rules, game.winner() or 0
    won = any(game.seats[seat] == PERSON for seat in rules.seats_of(winner))
    lines = _speech(shell, game, winner) + _scores(game, 0)
    first_score = len(lines) - rules.sides
    lines += [rating] if rating else []
    badges = _badges(shell, feats, ROWS - len(lines))
    first_badge = len(lines)
    lines += [""] * len(badges) + _facts(game)
    goes_on = won and game.marks & CUP
    buttons = "A:your trophy" if goes_on else "A:title   START:rematch"
    with Layer(shell) as layer:
        shell.page.show(centred(_verdict(game, winner, won)), lines[:ROWS], buttons)
        if game.seats[1] != PERSON:
            layer.portrait(game.seats[1], GLAD if winner == 1 else GLUM)
        _count_up(shell, game, first_score)
        for row, names in enumerate(badges, first_badge):
            x = MARGIN
            for name in names:
                Text(layer.group, x, 15 + 10 * row, ink(INK, GOLD), len(name)).show(name)
                x += (len(name) + 1) * LETTER_WIDTH
        _fanfare(shell, won)
        if shell.controls.wait_for((A, START)) == START and not goes_on:
            shell.wanted = rules, game.seats, None, game.marks & CUP
    return [] if badges else feats


def _verdict(game: "Game", winner: int, won: bool) -> str:
    alone = sum(kind == PERSON for kind in game.seats) == 1
    if won and alone:
        return "★ You win! ★"
    verdict = short_name(game, winner) + ("'s side wins" if game.rules.has_partners else " wins")
    return f"★ {verdict}! ★" if won else verdict


def _speech(shell: "Shell", game: "Game", winner: int) -> list[str]:
    """Return the rows beside the rival's portrait."""
    if game.seats[1] == PERSON:
        return [""]
    totals = sorted(game.totals())
    topic = ("close " if totals[-1] - totals[-2] <= _CLOSE else "") + (
        "win" if winner == 1 else "loss"
    )
    said = line_of(game.seats[1], topic, game.seed) if shell.settings.rivals_speak else ""
    return (beside_portrait(said) + [""] * _SPEECH_ROWS)[:_SPEECH_ROWS]


def _scores(game: "Game", step: int) -> list[str]:
    """Return each side's line, with its total counted up to this step."""
    lines = []
    for side, total in enumerate(game.totals()):
        names = "+".join([short_name(game, seat) for seat in game.rules.seats_of(side)])
        lines.append(spread(f"{EMBLEMS[side]} {names}", str(total * step // _COUNTING_STEPS)))
    return lines


def _count_up(shell: "Shell", game: "Game", first_row: int) -> None:
    controls = shell.controls
    for step in range(1, _COUNTING_STEPS + 1):
        is_skipped = controls.unread is not None or shell.settings.speed == INSTANT
        if step == _COUNTING_STEPS or not is_skipped:
            for row, line in enumerate(_scores(game, step), first_row):
                shell.page.rows[row].show(line)
        if not is_skipped:
            controls.unread = controls.press_within(_STEP_MS)


def _badges(shell: "Shell", feats: "Feats", rows: int) -> list[list[str]]:
    """Return the rows of badges for one player's feats, or none if they would not all fit."""
    if len(feats) != 1:
        return []
    from ui.extras.feats import feat_texts

    badges: list[list[str]] = [[]]
    for bit, (name, _) in enumerate(feat_texts(shell.game_in_use)):
        if feats[0][1] >> bit & 1:
            if len(" ".join(badges[-1] + ["★" + name])) > COLUMNS:
                badges.append([])
            badges[-1].append("★" + name)
    return badges if len(badges) <= rows else []


def _facts(game: "Game") -> list[str]:
    lines = [f"Hands: {game.hands_played()}  Minutes: {game.seconds // 60}"]
    for seat in range(game.rules.players):
        lost = lost_a_hand(game, seat)
        if lost is not None:
            lines.append(spread(short_name(game, seat) + ": lost to slips", str(min(lost, 9999))))
    return lines


def _fanfare(shell: "Shell", won: bool) -> None:
    if won:
        from ui.play import celebration

        shell.controls.draw()
        celebration.run(shell, "", cues.WON, shell.page.group)
    else:
        cues.sound(shell.controls, cues.LOST)
