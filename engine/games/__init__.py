"""The games, each a folder here and in `ui/games` that keeps to `engine/interface.pyi`."""

from engine.loader import load
from engine.options import BaseRules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.interface import Bot, Coach, Principles, Reasons

# Each game's folder, and its presets. The first preset of all is the default.
# A game's place here numbers what is stored for it, so only add to the end.
GAMES = [
    ("canasta", ("badge", "classic")),
    ("hand_and_foot", ("hand-and-foot", "hand-and-foot-family")),
    ("modern", ("modern", "modern-league")),
]
LEVELS = ("easy", "normal", "expert")
_last_rules: list[type[BaseRules]] = []  # or the settings and a game would each hold a copy


def presets() -> list[str]:
    return [preset for _, own in GAMES for preset in own]


def game_of(preset: object) -> str:
    """Return the game that has this preset, or "" if none has."""
    return "".join(game for game, own in GAMES if preset in own)


def rules_type(preset: object) -> type[BaseRules]:
    """Return the `Rules` class of a preset's game, loading nothing else of that game."""
    if not game_of(preset):
        raise ValueError("preset must be " + " or ".join(presets()))
    if not _last_rules or _last_rules[0].game != game_of(preset):
        _last_rules[:] = [load(f"engine.games.{game_of(preset)}.rules").Rules]
    return _last_rules[0]


def rules_for(preset: str | None = None, players: int = 4, sides: int | None = None) -> BaseRules:
    preset = presets()[0] if preset is None else preset
    return rules_type(preset)(preset, players, sides)


def number_of(game: str) -> int:
    return [name for name, _ in GAMES].index(game)


def load_bot(game: str, name: str) -> "Bot":
    """Return a game's bot by its name: one of LEVELS, or `level-1` to `level-8`."""
    if name not in LEVELS:
        from engine.bots.ladder import bot_for

        level = int(name[-1])
        return lambda view: load_bot(game, bot_for(level, view))(view)
    bot: Bot = load(f"engine.games.{game}.bots.{name}").choose
    return bot


def load_coach(game: str) -> "Coach":
    coach: Coach = load("engine.bots.coach").Coach(load(f"engine.games.{game}.bots.expert").EXPERT)
    return coach


def load_principles(game: str) -> "Principles":
    principles: Principles = load(f"engine.games.{game}.bots.principles")
    return principles


def load_reasons(game: str) -> "Reasons":
    reasons: Reasons = load(f"engine.games.{game}.bots.reasons").Reasons()
    return reasons
