"""What ships must fit the badge: its dialect, its stack, its heap and its speed."""

import ast
import graphlib
import re
import subprocess
import sys
from itertools import pairwise
from statistics import median

import pytest

from badge.keys import SELECT, A, B
from badge.store.records import FILE_NAME
from engine.games import GAMES, LEVELS, rules_for
from engine.seating import KIND_AT_LEVEL
from tests.emulated import WEIGHTS, weights_in
from tests.playing import EVERY_PRESET, GAME_NAMES
from tests.sitting import store_before
from tools import SOURCE, CommandError
from tools.bench import heap, instructions, tour
from tools.bench.recording import Recording
from tools.bench.tour import Tour
from tools.bench.worst_case import worst_settings
from tools.bundler.build import game_files
from tools.bundler.modules import module_of
from tools.players import bot_named
from tools.simulator.pilot import next_move
from tools.vm import host

SHIPPED = {
    name: data
    for name, data in game_files().items()
    if name.endswith(".py") and "adafruit" not in name
}
PLAIN_MODULES = {"array", "binascii", "gc", "struct", "sys"}
MAY_IMPORT = {
    "engine": {"engine"} | PLAIN_MODULES,
    "ui": {"engine", "ui", "badge", "displayio", "bitmaptools", "adafruit_display_text"}
    | PLAIN_MODULES,
    "lib": {
        "engine",
        "badge",
        "os",
        "time",
        "traceback",
        "board",
        "displayio",
        "keypad",
        "microcontroller",
        "storage",
        "supervisor",
        "usb_cdc",
        "digitalio",
        "analogio",
        "audioio",
        "audiocore",
        "neopixel_write",
    }
    | PLAIN_MODULES,
}
MISSING_ATTRIBUTES = {
    "ljust",
    "rjust",
    "zfill",
    "title",
    "capitalize",
    "removeprefix",
    "removesuffix",
}
FIRST_PRESETS = [presets[0] for _, presets in GAMES]
DEEPEST_CALL = 24  # the stack that settings.toml asks for holds 31 ordinary calls
STRAY_BYTES = 128  # what stale pointers keep alive varies by this much from game to game


def lacking(node):
    """What the badge lacks in this node, although the test VM or the compiler may accept it."""
    if isinstance(node, ast.Attribute):
        return node.attr in MISSING_ATTRIBUTES or ast.unparse(node) == "os.path"
    if isinstance(node, ast.Name):
        return node.id == "FileNotFoundError"
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        two_argument_next = node.func.id == "next" and len(node.args) > 1
        return two_argument_next or (node.func.id == "zip" and node.keywords)
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "").endswith("swith"):
        return isinstance(node.args[0], ast.Tuple)
    return isinstance(node, ast.Slice) and node.step


def run_time_nodes(source):
    body = ast.parse(source).body
    statements = (s for s in body if not ast.unparse(s).startswith("if TYPE_CHECKING"))
    return [node for statement in statements for node in ast.walk(statement)]


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_code_keeps_to_the_badges_dialect_and_imports_one_way(name):
    for node in run_time_nodes(SHIPPED[name]):
        assert not lacking(node), f"line {node.lineno}"
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or node.names[0].name
            assert module.split(".")[0] in MAY_IMPORT[name.split("/")[0]]


@pytest.mark.parametrize(
    "source", ["next(x, None)", "x.ljust(3)", "x[::2]", "zip(x, strict=1)", "x.endswith((a, b))"]
)
def test_the_dialect_check_sees_what_the_badge_lacks(source):
    assert any(map(lacking, run_time_nodes(source)))


def imports_of(source, nodes=ast.walk):
    """Yield the modules that a source imports, also those that are only for type checkers."""
    for node in nodes(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            inner = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from (name if name in MODULES else node.module for name in inner)


MODULES = {module_of(name): source for name, source in SHIPPED.items()}


def test_no_imports_go_in_a_circle():
    """A screen is imported inside the function that opens it, and may use that one's types."""

    def outside_functions(node):
        yield node
        if not isinstance(node, ast.FunctionDef):
            for child in ast.iter_child_nodes(node):
                yield from outside_functions(child)

    graph = {name: set(imports_of(source, outside_functions)) for name, source in MODULES.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > 60


def test_only_a_game_imports_its_own_modules_and_only_the_slot_drops_any():
    for module, source in MODULES.items():
        named = {name.split(".")[2] for name in imports_of(source) if ".games." in name}
        assert named <= set(module.split(".")[2:3]), module
        assert b"sys.modules" not in source or module in ("engine.loader", "badge.slot")


def test_few_modules_catch_a_memory_error():
    """The shell tells the player. The others pass it on, or serve only a --source bundle."""
    catchers = {name for name, source in MODULES.items() if b"MemoryError" in source}
    assert catchers == {
        *("ui.app", "ui.menus.title", "ui.menus.resume", "ui.menus.start_game"),
        *("ui.table.bot_seat", "ui.coach.hint", "ui.coach.warning", "badge.device", "badge.heap"),
    }


def test_only_seating_works_out_a_seats_side():
    sums = [name for name, text in MODULES.items() if re.search(rb"% [\w.]*(sides|players)", text)]
    assert sums == ["engine.seating"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vm")
    host.lay_out(folder)
    return folder


def test_the_tour_never_calls_too_deep(folder):
    roots = tuple(str(SOURCE / part) for part in ("engine", "ui", "lib"))
    depth = deepest = 0

    def watch(frame, event, _):
        nonlocal depth, deepest
        if event in ("call", "return") and frame.f_code.co_filename.startswith(roots):
            depth += 1 if event == "call" else -1
            deepest = max(deepest, depth)

    sys.setprofile(watch)
    try:
        Tour(folder, GAME_NAMES[:1])
    finally:
        sys.setprofile(None)
    assert 10 < deepest <= DEEPEST_CALL


def test_the_tour_fails_when_it_misses_a_screen(folder, monkeypatch):
    monkeypatch.setattr(tour, "_AT_THE_TABLE", "SELECT, B")
    with pytest.raises(CommandError, match=r"misses .*ask_partner.*last_moves"):
        Tour(folder, GAME_NAMES[:1])


def test_the_stand_in_display_weighs_what_the_firmwares_does(folder):
    assert weights_in(host.output([host.find_micropython()], folder, "graphics")) == WEIGHTS


@pytest.mark.parametrize("game", dict(GAMES))
def test_a_game_plays_in_the_capped_heap_with_its_graphics_and_room_for_a_screen(folder, game):
    parts = heap.by_part(folder, game)
    assert parts["display_objects_bytes"] > 10_000
    assert parts["free_bytes"] > 8192


@pytest.fixture(scope="module")
def every_game(folder):
    """A tour that changes games, and comes back to each."""
    host.find_micropython()
    return Tour(folder, GAME_NAMES[::-1] * 2)


def test_with_the_spare_heap_taken_away_a_tour_of_every_game_plays_as_on_cpython(every_game):
    """On the VM any MemoryError ends the run: a compiled bundle reports each one."""
    figures = heap.endurance(every_game)
    assert figures["games_played_as_on_cpython"] == len(every_game.saves)
    assert figures["names"] < 620  # at 630 their table needs 4 KB in one piece
    assert figures["largest_block_late"] > 1024


def test_a_heap_that_is_too_small_fails_the_tour(every_game):
    with pytest.raises(CommandError, match="MemoryError"):
        heap.replay(every_game, heap.HEAP_KB - 15)


def test_no_game_leaks(folder):
    """A leak costs heap in every game, so the median ignores what is made only once."""
    host.find_micropython()
    checkpoints, _ = heap.replay(Tour(folder, GAME_NAMES[:1] * 5), 2 * heap.HEAP_KB)
    losses = [before.free - after.free for before, after in pairwise(checkpoints)]
    assert median(losses) <= STRAY_BYTES, losses


def test_plain_and_bundled_bytecode_show_the_same_texts(every_game, tmp_path):
    host.lay_out(tmp_path, "plain")
    bundled, plain = (
        re.findall(
            r"(?m)^text (.*)",
            heap.run_keys(each, every_game.first_file, bytes(every_game.keys), 1000, "texts"),
        )
        for each in (every_game.folder, tmp_path)
    )
    assert len(set(plain)) > 1000
    assert next((pair for pair in zip(bundled, plain, strict=True) if len(set(pair)) > 1), 0) == 0


@pytest.mark.parametrize("table", EVERY_PRESET, ids=str)
def test_random_presses_find_room_at_every_table_with_the_spare_heap_taken_away(folder, table):
    settings = worst_settings()
    settings.rules = rules_for(*table)
    assert heap.monkey(folder, settings, heap.HEAP_KB - heap.SPARE_KB, 2000) > 300


class ReviewedGame(Recording):
    """A game at the usual speed with no warnings, so that the coach prices moves in the pauses."""

    def __init__(self, folder, table, level, seed=1):
        (folder / FILE_NAME).unlink(missing_ok=True)
        store_before(folder, rules=rules_for(*table), rival_level=KIND_AT_LEVEL[level])
        super().__init__(folder, self.play(), [seed])

    def play(self):
        app, self.priced = self.app, 0
        yield from (A, A)
        while app.match:
            if "SELECT:review" in self.screen():
                self.priced += len(app.match.person.prices)
                yield SELECT
                while "SELECT:review" not in self.screen():
                    yield B if "B:back" in self.screen() else A
            yield from next_move(app, bot_named(app.game_in_use, "careless"))
        self.checkpoint()


@pytest.mark.parametrize(
    "table", [each for each in EVERY_PRESET if each[0] in FIRST_PRESETS], ids=str
)
def test_a_reviewed_game_finds_room_at_a_level_that_mixes_two_bots(folder, table):
    host.find_micropython()
    game = ReviewedGame(folder, table, 6)
    assert [each.saves for each in heap.replay(game)[0]] == game.saves
    assert bool(game.priced) == (table[0] == "badge" or table[:2] == ("modern", 2))


FAIL_TO_IMPORT = """
import gc, sys
sys.path += [sys.argv[1], sys.argv[1] + "/lib"]
from badge.slot import forget_failed_imports
from engine.loader import load
def fail():
    try:
        load("heavy")
    except MemoryError:
        pass
fail()
for _ in range(2):
    gc.collect()
    print(gc.mem_alloc())
    forget_failed_imports()
"""


TAKE_TURNS = """
import sys
sys.path += [sys.argv[1], sys.argv[1] + "/lib"]
from badge.slot import BOTS, TURN, Slot
slot, before = Slot(lambda: None), list(sys.modules)
def look():
    print(*sorted(name for name in sys.modules if name not in before and name.count(".") > 1))
slot.load_game(["engine.games.modern.rules"])
slot.load_game(["engine.games.canasta.rules"])
slot.give_to(BOTS)
import engine.bots.rating
slot.give_to(BOTS)
look()
slot.give_to(TURN)
import engine.bots.grades
look()
with slot:
    import engine.bots.ladder
    with slot:
        import engine.bots.outlook
    look()
look()
"""


def test_the_slot_has_one_user_at_a_time_and_one_game_stays(tmp_path):
    command = [host.find_micropython(), "-c", TAKE_TURNS, SOURCE]
    looks = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    game = "engine.games.canasta engine.games.canasta.rules"
    assert looks == [f"engine.bots.{user} {game}" for user in ("rating", "grades", "ladder")] + [
        game
    ]


def test_a_module_that_failed_to_load_leaves_the_heap(tmp_path):
    (tmp_path / "heavy.py").write_text("weight = bytearray(20_000)\nraise MemoryError")
    command = [host.find_micropython(), "-c", FAIL_TO_IMPORT, SOURCE]
    held, after = map(int, subprocess.check_output(command, cwd=tmp_path).split())
    assert held - after > 19_000


def test_a_game_and_the_expert_keep_to_their_heap(folder):
    sizes = heap.sizes(folder)
    assert 1000 < sizes["game_state_bytes"] < 4608
    assert 500 < sizes["expert_memory_bytes"] < 2048


@pytest.mark.parametrize("game", dict(GAMES))
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_plays_the_same_on_micropython(folder, level, game):
    on_vm = host.output([host.find_micropython()], folder, "turns", level, 2, game)
    program = "from tools.vm.turns import main; main()"
    command = [sys.executable, "-P", "-c", program, level, "2", game]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == on_vm


@pytest.mark.parametrize("game", dict(GAMES))
@pytest.mark.parametrize(
    ("level", "least_ms", "mean_ms", "worst_ms"), [("normal", 3, 50, 50), ("expert", 30, 250, 700)]
)
def test_a_turn_keeps_to_its_instruction_budget(folder, game, level, least_ms, mean_ms, worst_ms):
    """A mean below `least_ms` would show that something other than the turns was counted."""
    times = instructions.turn_times(folder, level, 1, game)
    assert least_ms < times["mean_ms"] <= mean_ms
    assert times["worst_ms"] <= worst_ms
