"""The words and numbers in a table of the score log. It needs no desktop library."""

from engine.seating import PLAYER_KINDS, level_of
from tools.scores.games import Logged

_GAME_HEADINGS = ("Game", "Player", "Rules", "Table", "Level", "Hands", "Min")
_RESULT_HEADINGS = ("Us", "Them", "Result", "Rating")
HEADINGS = (*_GAME_HEADINGS, *_RESULT_HEADINGS)
NO_GAMES = "No game has been finished yet."
_SHORT_PRESETS = {
    "hand-and-foot": "H&F",
    "hand-and-foot-family": "H&F family",
    "modern-league": "league",
}
_UNRATED = {"hints": "hints used", "replayed": "a replayed deal", "stood_in": "a weaker bot moved"}


def cells(game: Logged) -> list[str]:
    """Return one game's cells. The level and the mark on the result are as on the badge."""
    result = "quit" if game["abandoned"] else "lost" if game["winner"] else "won"
    return [
        str(game["number"]),
        game["player"] or "",
        _SHORT_PRESETS.get(game["preset"], game["preset"]) + "+" * bool(game["house_rules"]),
        "v".join([str(game["players"] // game["sides"])] * game["sides"]),
        str(level_of(PLAYER_KINDS.index(game["level"])) or "people"),
        str(len(game["hands"])),
        str(round(game["seconds"] / 60)),
        *us_and_them(game["totals"]),
        result + "*" * any(map(game.get, _UNRATED)),
        str(game["rating"] or ""),
    ]


def us_and_them(scores: list[int]) -> tuple[str, str]:
    """Return the cells for side 0's score and for the others', which get a line each."""
    return str(scores[0]), "\n".join(map(str, scores[1:]))


def key_to_marks(games: list[Logged]) -> list[str]:
    """Return a line that explains each mark that the table uses."""
    lines = ["+ With house rules."] if any(game["house_rules"] for game in games) else []
    reasons = [words for field, words in _UNRATED.items() if any(g.get(field) for g in games)]
    if reasons:
        lines.append(f"* Not rated: {', or '.join(reasons)}.")
    return lines


def summary(games: list[Logged]) -> str:
    """Return one line with side 0's wins and best scores, and the time played."""
    won = sum(game["winner"] == 0 for game in games)
    best_hand = max(hand["scores"][0] for game in games for hand in game["hands"])
    minutes = sum(game["seconds"] for game in games) // 60
    return (
        f"Won {won} of {len(games)} ({won / len(games):.0%}). "
        f"Best total {max(game['totals'][0] for game in games)}, best hand {best_hand}. "
        f"Played for {minutes // 60} h {minutes % 60} min."
    )
