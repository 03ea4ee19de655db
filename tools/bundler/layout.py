"""The bundler's tables for this project. Paths are as in the repository. See docs/bundler.md."""

# Modules under these folders are squeezed. Any other is shipped as it is.
OURS = ("engine/", "ui/", "lib/badge/", "tools/")
LIBRARIES = "ui/lib/"  # in lib/, circup would take our part of a library for the whole
# These keep their names: an adapter may use any library, and may be added after the build.
PUBLIC = ("lib/badge/keys.py", "lib/badge/boards/")

_CANASTA, _FOOT, _MODERN = (
    f"engine/games/{game}/" for game in ("canasta", "hand_and_foot", "modern")
)
# Each host, and the modules that are joined into it, named from the host's folder.
JOINED = {
    "engine/game": "cards events saves/fields saves/journal bots/grades loader moves options "
    "saves/write seating",
    "engine/deal": "build_moves melds referee table view",
    "engine/bots/habits": "outlook",
    "engine/bots/expert": "listing options steps",
    _CANASTA + "deal": "melds plans referee view",
    _CANASTA + "bots/expert": "features fixed_rules options table_features",
    _CANASTA + "bots/habits": "counting",
    _CANASTA + "bots/normal": "discards",
    _FOOT + "deal": "melds plans referee view",
    _MODERN + "deal": "melds plans referee specials view",
    "lib/badge/store/state": "records troubles",
    "lib/badge/store/players": "annexes statistics",
    "ui/app": "colors controls cues page settings sprites tiles words "
    "table/match table/motion table/narrator table/row table/scene table/seats",
    "ui/table/telling": "bot_seat flight",
    "ui/table/turn": "doubts staging",
    "ui/extras/tutor": "steps",
    "ui/texts": "form",
    "ui/rivals/portrait": "speech",
}
# As source, the shell is in smaller groups, and ui/words.py stays a file that is easy to edit.
JOINED_AS_SOURCE = {host: parts for host, parts in JOINED.items() if host != "ui/table/telling"} | {
    "lib/badge/device": "speaker_lights store/drive",
    "ui/page": "colors controls cues settings sprites tiles",
    "ui/table/scene": "badges flight motion row",
    "ui/app": "table/bot_seat table/match table/narrator table/seats table/telling",
}
# The badge interns a module's path and its dotted name for ever, so these modules and folders
# are shipped under short ones, such as ui/a.mpy.
MOVED: tuple[str, ...] = ("ui/coach/", "ui/extras/", "ui/menus/", "ui/play/", "ui/rivals/")
MOVED += ("ui/notice.py", "ui/progress.py", "ui/start_up.py", "ui/games/canasta/puzzle.py")
MOVED += ("ui/table/badges.py", "ui/table/exercise.py")
# These load at start-up, when there is room to compile them whole. Other source is cut in pieces.
COMPILED_WHOLE = (
    "engine/game.py",
    "engine/deal.py",
    "engine/games/__init__.py",
    "lib/badge/device.py",
    "lib/badge/slot.py",
    "lib/badge/start.py",
    "lib/badge/verify_install.py",
    "lib/badge/store/state.py",
    "ui/app.py",
    "ui/page.py",
    "ui/table/scene.py",
    "ui/words.py",
)
# Each piece costs heap while it is loaded, so what stays through a game is cut in longer ones.
LONG_PIECES = tuple(game + "deal.py" for game in (_CANASTA, _FOOT, _MODERN))
# A module, and one that source loads straight after it. This search has the longest function of
# all, which would have no room to compile in the middle of a turn.
LOADED_EARLY = {_MODERN + "deal.py": "engine.games.modern.bots.opening"}

# These are never dropped, so their short strings may be interned, which takes less room.
RESIDENT = ("engine/game.py", "ui/app.py", "lib/badge/store/state.py")

# These keep every line number. The rest is in the heap during play, and keeps one a function.
KEEP_LINE_NUMBERS = (
    *MOVED,
    "lib/badge/",
    "tools/",
)

# Regular expressions for the paths whose names are left out of the start-up list, names.txt.
SELDOM_LOADED = r"boards/(?!pybadge)|checkup|create_file|recover|verify_install|ui/\w+/__init__"
SELDOM_LOADED_AS_SOURCE = (
    SELDOM_LOADED + "|adafruit_|format1|set_deals|notation|export|link|caption"
    "|option_checks|puzzle|comparison|experts_play|naming|coach/(?!hint)"
)
