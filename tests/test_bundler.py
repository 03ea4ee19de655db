"""The bundler on the game itself, and `canasta traceback`. See also test_bundler_meaning.py."""

import ast
import re
import subprocess
import sys
from functools import cache
from importlib import metadata

import pytest

from tests.drives import built, put
from tools import CommandError
from tools.bundler import layout
from tools.bundler.build import game_files, scripts
from tools.bundler.bytecode import names_of
from tools.bundler.compiling import compiled, folded, lean_source, names_for, plain_bytecode
from tools.bundler.listing import NAMES_FILE
from tools.bundler.names import BORROWED, FIRMWARES_NAMES
from tools.bundler.traceback import explained
from tools.cli import main
from tools.vm import host

GAMES = """
from engine.game import Game; from engine.games import load_bot, rules_for
for preset in ('classic', 'hand-and-foot', 'modern'):
    game = Game(rules_for(preset, 4), 1, bytes(4))
    bot = load_bot(game.rules.game, 'level-5')
    while not game.history: game.play(bot(game.deal.view()))
    print(list(game.journal))
"""
NAMES_OF_A_MODULE = """
import sys
module = __import__(sys.argv[1])
for name in dir(module):
    value = getattr(module, name)
    print(name, *(dir(value) if isinstance(value, type) else ()))
"""


@cache
def shortened():
    return names_for(game_files(), scripts())


def on_vm(folder, program, *arguments):
    command = [host.find_micropython(), "-c", program, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def names_in_stubs(module):
    def defined(body):
        for node in body:
            yield getattr(node, "name", None) or getattr(getattr(node, "target", None), "id", "__")
            yield from defined(node.body) if isinstance(node, ast.ClassDef) else ()

    files = metadata.files("circuitpython-stubs")
    texts = [
        each.read_text() for each in files if each.parts == (f"{module}-stubs", "__init__.pyi")
    ]
    without_generics = (re.sub(r"(def \w+)\[\w+\]", r"\1", text) for text in texts)
    return {name for text in without_generics for name in defined(ast.parse(text).body)}


@pytest.mark.parametrize(
    "module", sorted(name for name in FIRMWARES_NAMES if FIRMWARES_NAMES[name])
)
def test_every_name_that_the_firmware_answers_to_is_listed(module, tmp_path):
    theirs = names_in_stubs(module) | set(on_vm(tmp_path, NAMES_OF_A_MODULE, module).stdout.split())
    public = {name for name in theirs if not name.startswith("__")}
    assert public and sorted(public - FIRMWARES_NAMES[module]) == [], "add to firmware.txt"


def test_borrowed_names_cost_the_vm_nothing(tmp_path):
    program = (
        "import micropython, sys\nhasattr(sys, 'first one')\nmicropython.qstr_info()\n"
        f"for name in {' '.join(BORROWED)!r}.split(): hasattr(sys, name)\nmicropython.qstr_info()"
    )
    counts = re.findall(r"n_qstr=(\d+)", on_vm(tmp_path, program).stdout)
    assert len(BORROWED) == len(set(BORROWED)) and counts[0] == counts[1]


def test_names_share_a_short_one_only_if_they_can_never_meet():
    source = b"""
class Base:
    def first(self): self.kept_by_text, self.second = getattr(self, "kept_by_text"), 1
class Child(Base):
    def third(self, argument): argument.anywhere = call()
class Stranger:
    def fourth(self): self.used_outside = 1
"""
    short = names_for({"engine/a.py": source}, {"code.py": b"x.used_outside"})
    family = {short[name] for name in ("first", "second", "third")}
    assert len(family) == 3 and short["fourth"] in family
    assert list(short.values()).count(short["anywhere"]) == 1
    assert not {"kept_by_text", "used_outside", "call"} & short.keys()


def test_folding_writes_numbers_in_and_keeps_line_numbers():
    files = {
        "ui/sizes.py": b"ONE, TWO = range(1, 3)\nNAMES = 'ab'\nLOW = -len(NAMES)\n",
        "ui/user.py": b"from ui import sizes\nfrom ui.sizes import (\n NAMES,\n TWO,\n)\n"
        b"FOUR = TWO * 2\nx: tuple = FOUR, sizes.LOW ** 2, NAMES\n",
    }
    assert {path: text.decode().splitlines() for path, text in folded(files).items()} == {
        "ui/sizes.py": ["", "NAMES = 'ab'", ""],
        "ui/user.py": [
            "from ui import sizes",
            "from ui.sizes import NAMES",
            *[""] * 4,
            "x = 4, (-2) ** 2, NAMES",
        ],
    }


def test_short_strings_are_not_interned_and_long_ones_are_pooled():
    source = 'words = ("two", f"{1 + 1} ▶")\ndef f(): return "alpha", "beta", "gamma!", "delta"\n'
    module = compiled({"ui/sample.py": source.encode()}, b"M", {})["ui/sample.mpy"]
    assert not {"two", "{} ▶", "alpha"} & set(names_of(module))
    assert b"gamma!alphadeltabeta" in module and b"~" * 11 not in module


def test_a_pair_that_is_assigned_at_once_is_written_without_brackets():
    source = b"def swap(one, other):\n    one, other = other, (one, 1)\n    return one[other]\n"
    written = lean_source({"ui/sample.py": source}, {})["ui/sample.py"]
    assert re.search(rb"\w+, ?\w+ ?= ?\w+, ?\(\w+, ?1\)\n", written)


def test_joined_modules_may_not_give_one_name_two_meanings():
    files = game_files()
    for path in ("engine/cards.py", "engine/moves.py"):
        files[path] += b"def twice(): pass\n"
    with pytest.raises(CommandError, match=r"engine/\w+\.py:\d+: .* both have a twice"):
        compiled(files, b"M", scripts())


def test_the_start_up_list_has_every_name_that_loading_a_game_interns(tmp_path):
    files = compiled(game_files(), b"M", scripts())
    program = (
        "import micropython, sys\n"
        f"for line in open('{NAMES_FILE}', 'rb'): hasattr(sys, line[:-1].decode())\n"
        "micropython.qstr_info()\n__import__(sys.argv[1])\nmicropython.qstr_info()"
    )
    done = on_vm(put(tmp_path, files), program, "engine.games.modern.bots.expert")
    before, after = re.findall(r"n_qstr=(\d+)", done.stdout)
    assert before == after
    assert b"/lib/badge/device.mpy\n" in built(False)[NAMES_FILE]
    assert b"/lib/badge/store/recover.mpy\n" not in built(False)[NAMES_FILE]


@pytest.mark.parametrize("kind", ["source", "bytecode", "plain"])
def test_each_kind_of_bundle_plays_the_same_moves_as_cpython(tmp_path, kind):
    files = game_files() | {"ui/sample.py": GAMES.encode()}
    bundle = {
        "source": lambda: lean_source(files, scripts()),
        "bytecode": lambda: compiled(files, b"M", scripts()),
        "plain": lambda: plain_bytecode(files, b"M"),
    }[kind]()
    plain = subprocess.run([sys.executable, "-P", "-c", GAMES], capture_output=True, text=True)
    assert on_vm(put(tmp_path, bundle), "import ui.sample").stdout == plain.stdout != ""


@pytest.mark.parametrize("is_source", [False, True])
def test_a_real_traceback_is_told_in_the_sources_words(tmp_path, is_source):
    name = names_for(game_files(), scripts(), is_source)["entry_for"]
    files = built(True) if is_source else compiled(game_files(), b"M", scripts())
    done = on_vm(put(tmp_path, files), f"import engine.game as it; it.{name}(0, None, [])")
    assert "entry_for" not in done.stdout + done.stderr
    told = explained(done.stdout + done.stderr)
    later = "" if is_source else " or later"
    line = re.search(rf'File "engine/saves/journal.py", line (\d+){later}, in entry_for', told)
    source = game_files()["engine/saves/journal.py"].splitlines()[int(line[1]) - 1]
    assert (b".action" if is_source else b"entry = bytearray") in source
    assert told.endswith("no attribute 'action'")


def test_a_traceback_from_a_piece_of_a_source_bundle_is_told_at_its_line(tmp_path):
    name = names_for(game_files(), scripts(), is_source=True)["Log"]
    program = f"import badge.store.log as it; it.{name}(None).add(b'')"
    files = {path.removeprefix("lib/"): data for path, data in built(True).items()}
    assert b"#<" in files["badge/store/log.py"]
    done = on_vm(put(tmp_path, files), program)
    told = explained((done.stdout + done.stderr).replace('"badge/', '"/lib/badge/'))
    assert ", in add\n    if store.is_blocked():" in told
    assert told.endswith("no attribute 'is_blocked'")


def test_the_frames_of_a_translated_firmware_are_read():
    forms = [
        '  File "{}", line {}, in {}',
        '  Datei "{}", Zeile {}, in {}',
        '  Fichier "{}", ligne {}, dans {}',
        '  Fil "{}", rad {}, i{}',
        '  Файл "{}", строка {}, в {}',
        '  ファイル "{}", 行 {}{} 内の',
        '  Wénjiàn "{}", dì {} háng, zài {}',
        '  "{}" dosyası, {} numaralı satır, içinde {}',  # noqa: RUF001
    ]
    path = "engine/games/modern/rules.py"  # each game has a file of this stem
    nodes = ast.walk(ast.parse(game_files()[path]))
    function = [node for node in nodes if isinstance(node, ast.FunctionDef)][-1]
    line, name = function.body[-1].lineno, shortened().get(function.name, function.name)
    told = explained("\n".join(form.format("rules", line, name) for form in forms))
    assert not path.startswith(layout.KEEP_LINE_NUMBERS)
    expected = f'  File "{path}", line {line} or later, in {function.name}'
    assert told.splitlines() == [expected] * len(forms)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('File "title", line 20'.encode("utf-16"), "is not UTF-8 text"),
        ('File "title", line 20'.encode("utf-16-le"), "is not UTF-8 text"),
        (b"\x89PNG\r\n", "is not UTF-8 text"),
        (b"all is well", "no traceback here"),
        (b"", "no traceback here"),
    ],
)
def test_a_log_that_cannot_be_read_is_told_why(tmp_path, capsys, data, cause):
    (tmp_path / "log.txt").write_bytes(data)
    assert main(["traceback", str(tmp_path / "log.txt")]) == 1
    assert cause in capsys.readouterr().err
