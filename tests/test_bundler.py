"""The bundler's short names. tests/test_badge_limits.py plays whole games under them."""

import array
import ast
import io
import re
import subprocess
import sys
from importlib import metadata

import pytest

from tests.drives import put
from tools import CommandError
from tools.bundler.build import game_files, scripts
from tools.bundler.bytecode import names_of
from tools.bundler.compiling import compiled, lean_source, names_for
from tools.bundler.names import FIRMWARES_NAMES, short_names
from tools.bundler.texts import pooled
from tools.bundler.traceback import explained
from tools.vm import host

BUILT_IN = (str, bytes, bytearray, list, dict, set, tuple, int, range, memoryview, Exception)
BUILT_IN += (
    array.array,
    io.BytesIO,
    sys,
    *map(__import__, ("gc", "binascii", "os", "time", "struct", "traceback")),
)


def names_of_the_firmware():
    """Everything in the built-in types, and in the stubs of the modules that the game imports."""
    sources = b"\n".join(
        (game_files() | scripts())[n] for n in game_files() | scripts() if ".py" in n
    )
    imported = set(re.findall(r"(?m)^ *(?:import|from) (\w+)", sources.decode()))
    imported |= {"busdisplay"}
    names = {name for kind in BUILT_IN for name in dir(kind)} | {"mem_free", "mem_alloc"}
    for file in metadata.files("circuitpython-stubs"):
        if file.suffix == ".pyi" and file.parts[0].removesuffix("-stubs") in imported:
            for node in ast.walk(ast.parse(file.read_text())):
                names |= {getattr(node, "name", None), getattr(node, "id", None)}
    return names


def test_no_name_that_the_firmware_answers_to_is_shortened():
    theirs = names_of_the_firmware()
    assert {"root_group", "in_waiting", "append"} <= theirs
    assert sorted(theirs & names_for(game_files(), scripts()).keys()) == [], "add to kept.txt"
    assert sorted(FIRMWARES_NAMES - theirs) == []


def test_names_share_a_short_one_only_if_they_can_never_meet():
    source = b"""
class Base:
    def first(self): self.kept_by_text, self.second = getattr(self, "kept_by_text"), 1
class Child(Base):
    def third(self, argument): return call(by_keyword=1)
class Stranger:
    def fourth(self, by_keyword, used_outside): pass
"""
    short = short_names({"engine/a.py": source}, {"code.py": b"x.used_outside"})
    assert len({short[name] for name in ("first", "second", "third")}) == 3
    assert len(set(short.values())) < len(short)
    assert short["fourth"] == short["argument"]
    assert not {"kept_by_text", "by_keyword", "used_outside", "call"} & short.keys()


def test_a_real_traceback_is_told_in_the_sources_words(tmp_path):
    files = compiled(game_files(), b"M", scripts())
    short = names_for(game_files(), scripts())
    program = f"import engine.game as it; it.{short['entry_for']}(0, None, [])"
    command = [host.find_micropython(), "-c", program]
    done = subprocess.run(command, cwd=put(tmp_path, files), capture_output=True, text=True)
    assert "entry_for" not in done.stdout + done.stderr
    *_, frame, error = explained(done.stdout + done.stderr).splitlines()
    assert re.fullmatch(r'  File "engine/saves/journal.py", line \d+ or later, in entry_for', frame)
    first = game_files()["engine/saves/journal.py"].splitlines()[
        int(re.findall(r"\d+", frame)[0]) - 1
    ]
    assert b"entry = bytearray" in first and error.endswith("no attribute 'action'")


def test_joined_modules_may_not_give_one_name_two_meanings():
    files = game_files()
    files["ui/cues.py"] += b"def wrap(): pass\n"
    with pytest.raises(CommandError, match="both have a wrap"):
        names_for(files, scripts())


def test_short_strings_come_out_whole_and_are_no_names(tmp_path):
    source = 'words = ("two", f"{1 + 1} ▶", "a" "b")\nprint(words, "ten letter", "x")\n'.encode()
    files = game_files() | {"ui/sample.py": source}
    files = compiled(files, b"M", scripts())
    assert not {"two", "{} ▶", "ab", "ten letter"} & set(names_of(files["ui/sample.mpy"]))
    command = [host.find_micropython(), "-c", "import ui.sample"]
    done = subprocess.run(command, cwd=put(tmp_path, files), capture_output=True, text=True)
    assert done.stdout.replace("\\u25b6", "▶") == "('two', '2 ▶', 'ab') ten letter x\n"


@pytest.mark.parametrize("by_name", [False, True])
def test_pooled_strings_come_out_whole_and_on_their_lines(by_name):
    source = '''"""A module."""
def words(count):
    """Its words."""
    return ["two", f"{count:+} ▶ {{}}", "tw", "a" "b",
        f"{count} " + f"{count:3}", "x" * 2, "long " * 2, b"raw", "it's"]
'''.encode()
    plain, squeezed = {}, {}
    exec(source, plain)
    exec(pooled(source, by_name), squeezed)
    assert squeezed["words"](5) == plain["words"](5)
    assert pooled(source, by_name).count(b"\n") == source.count(b"\n")
    assert "two" not in squeezed["words"].__code__.co_consts


def test_a_source_bundle_plays_the_same_moves(tmp_path):
    program = (
        "from engine.game import Game; from engine.games import load_bot, rules_for\n"
        "for preset in ('classic', 'hand-and-foot', 'modern'):\n"
        "    game = Game(rules_for(preset, 4), 1, bytes(4))\n"
        "    bot = load_bot(game.rules.game, 'level-5')\n"
        "    while not game.history: game.play(bot(game.deal.view()))\n"
        "    print(list(game.journal))\n"
    )
    lean = lean_source(game_files() | {"ui/sample.py": program.encode()}, scripts())
    folder = put(tmp_path, {name.removeprefix("lib/"): data for name, data in lean.items()})
    command = [host.find_micropython(), "-c", "import ui.sample"]
    on_vm = subprocess.run(command, cwd=folder, capture_output=True)
    plain = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True)
    assert on_vm.stdout == plain.stdout != b""
