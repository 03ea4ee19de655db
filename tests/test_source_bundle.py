"""A --source bundle plays every game to its end, on the VM and on the real firmware."""

import pytest

from badge.keys import RIGHT, A
from badge.store.log import Log
from badge.store.players import Roster
from badge.store.records import FILE_NAME
from engine.game import STOOD_IN
from engine.games import GAMES, load_bot, rules_for
from engine.saves.write import KEPT_RULES, pack_rules
from engine.seating import EXPERT, NORMAL
from tests.emulated import FIRMWARES, VARIABLE
from tests.sitting import store_before
from tools import stored
from tools.bench import emulated_badge, heap
from tools.bench.recording import Recording
from tools.simulator.pilot import follow, go_to, next_move
from tools.vm import host

HEAP_KB = 142  # leaves a source bundle as much free at the title as the firmware does
INSTANT = 3
WELL_UNDER_WAY = 60  # bytes of moves
TABLES = [("badge", 6), ("hand-and-foot", 4), ("hand-and-foot", 6), ("modern", 4)]
AT_THE_TABLE = (
    "DOWN, B, SELECT, B, START, Last moves, B, Score so far, B, Rules, A, B, B, Settings, B, B, "
    "START, Leave, Continue"
)
AT_THE_TITLE = "Scores, A, A, Hand by hand, B, B, B, B, Learn to play, A, A, START, Leave"
every_table = pytest.mark.parametrize(("preset", "players"), TABLES)
both_levels = pytest.mark.parametrize("rival", [NORMAL, EXPERT], ids=["level 3", "level 8"])
every_firmware = pytest.mark.parametrize("firmware", FIRMWARES or [None])
needs_firmware = pytest.mark.skipif(
    not FIRMWARES, reason=f"NOT CHECKED: the real firmware. Set {VARIABLE} (docs/emulator.md)."
)


def short_game(preset, players):
    """Return the rules of a game of a few hands."""
    rules = rules_for(preset, players, players // 2)
    rules.change(*(("deals", 2) if "foot" in preset else ("target", 5000)))
    return rules


class OneGame(Recording):
    """Presses A from the title to the game's end, and back to the title."""

    def __init__(self, folder, rules, rival, seeds=()):
        (folder / FILE_NAME).unlink(missing_ok=True)
        store_before(folder, rules=rules, rival_level=rival, speed=INSTANT, sound=0)
        super().__init__(folder, self.presses(), seeds)
        if rival == EXPERT:  # with a stand-in the game is another one, which may be longer
            self.keys += bytes([A]) * len(self.keys)

    def presses(self):
        while not (self.app.store.games and "Learn to play" in self.screen()):
            yield A


class EveryGame(Recording):
    """Plays each game in turn against level 3, with a hint, the pages, the scores and a lesson."""

    def __init__(self, folder, seeds=()):
        self.games = [short_game(*table) for table in (TABLES[0], *TABLES[2:])]
        kept = [
            (KEPT_RULES + number, pack_rules(rules, True))
            for number, rules in enumerate(self.games)
        ]
        (folder / FILE_NAME).unlink(missing_ok=True)
        store_before(folder, rules=self.games[0], more_fields=kept[1:], speed=INSTANT, sound=0)
        super().__init__(folder, self.presses(), seeds)

    def presses(self):
        app = self.app
        for rules in self.games:
            yield from follow(app, "New game")
            yield from go_to(app, "Rules")
            while app.settings.rules.preset != rules.preset:
                yield RIGHT
            yield from follow(app, "Deal")
            has_looked = False
            while app.match:
                game = app.match.game
                is_due = game.hand_number > 1 and len(game.journal) > WELL_UNDER_WAY
                if app.match.narrator.turn and is_due and not has_looked:
                    has_looked = True
                    yield from follow(app, AT_THE_TABLE)
                yield from next_move(app, load_bot(rules.game, "normal"))
            yield from follow(app, AT_THE_TITLE)


def check_the_game(recording, saved):
    """The game is logged, and is the very game that CPython played unless a bot stood in."""
    store = stored.opened(saved)
    assert store.games
    assert Log(store).result(1).marks & STOOD_IN or recording.games_matching(saved) == 1


def check_every_game(recording, played, saved):
    assert recording.games_matching(saved) == len(GAMES)
    ours, theirs = (Roster(stored.opened(data)).players[1] for data in (played, saved))
    assert [ours.at(game).feats for game, _ in GAMES] == [theirs.at(g).feats for g, _ in GAMES]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    host.find_micropython()
    host.lay_out(folder, "source")
    return folder


def on_the_vm(recording):
    heap.run_keys(recording.folder, recording.first_file, bytes(recording.keys), HEAP_KB)
    return (recording.folder / FILE_NAME).read_bytes()


def on_the_firmware(firmware, recording):
    badge = emulated_badge.EmulatedBadge(None, firmware, recording.folder, source=True)
    script = "; ".join([emulated_badge.READY, *emulated_badge.steps_for(recording.keys)])
    state = recording.folder / "state"
    options = "--seconds", "9000", "--state", str(state)
    badge.run(badge.code, recording.first_file, script + "; idle 1000", *options)
    return badge.stored_in(state)


@every_table
@both_levels
def test_a_game_is_played_to_its_end(folder, preset, players, rival):
    recording = OneGame(folder, short_game(preset, players), rival)
    check_the_game(recording, on_the_vm(recording))


def test_every_game_is_played_in_one_run(folder):
    recording = EveryGame(folder)
    played = (folder / FILE_NAME).read_bytes()
    check_every_game(recording, played, on_the_vm(recording))


@needs_firmware
@every_firmware
@every_table
@both_levels
def test_the_firmware_plays_a_game_to_its_end(tmp_path, firmware, preset, players, rival):
    recording = OneGame(tmp_path, short_game(preset, players), rival, emulated_badge.seeds())
    check_the_game(recording, on_the_firmware(firmware, recording))


@needs_firmware
@every_firmware
def test_the_firmware_plays_every_game_in_one_run(tmp_path, firmware):
    recording = EveryGame(tmp_path, emulated_badge.seeds())
    played = (tmp_path / FILE_NAME).read_bytes()
    check_every_game(recording, played, on_the_firmware(firmware, recording))
