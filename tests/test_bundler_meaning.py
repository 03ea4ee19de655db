"""Small programs give the same output plain and bundled, or stop the build at the right line.

In PROGRAMS, `===` begins a program, whose first file is ui/main.py, and `---` begins another file.
A line that must stop the build ends in `# stops`, or in `# stops bytecode` if source is fine.
"""

import re
import subprocess
from unittest.mock import patch

import pytest

from tests.drives import put
from tools import CommandError
from tools.bundler import layout, pieces
from tools.bundler.compiling import compiled, lean_source
from tools.vm import host

PROGRAMS = r'''
=== a constant set again under if
DELAY = 100
if len("ab"):
    DELAY = 250
print(DELAY)
=== a constant set through global
DELAY = 100
def slow():
    global DELAY
    DELAY = 250
slow()
print(DELAY)
=== constants set by other statements
ROWS = A = B = C = D = E = F = 5
ROWS -= 1
for A in range(3):
    pass
class Two:
    def __enter__(self): return 2
    def __exit__(self, *_): pass
with Two() as B:
    pass
print([(C := n) for n in (7, 8)], (D := 9))
def E(): return 1
from ui.other import F
print(ROWS, A, B, C, D, E(), F)
--- ui/other.py
F = 11
=== a constant that is deleted, or caught
A = B = 1
del A
try:
    raise ValueError("x")
except ValueError as B:
    print(B)
try:
    print(A)
except NameError:
    print("gone")
=== a constant read before it is set
try:
    print(EARLY)
except NameError:
    print("not yet")
EARLY = 1
=== a constant set from another module
from ui import other
import ui.other as same
other.SPEED = 2
print(other.speed())
same.SIZE += 1
def change(module): module.DEPTH = 9
change(other)
setattr(other, "WIDE", 7)
print(other.speed(), other.SIZE)
--- ui/other.py
SPEED = SIZE = DEPTH = WIDE = 1
def speed(): return SPEED, SIZE, DEPTH, WIDE
=== locals that hide a constant
N = 3
def parameter(N): return N
def local():
    N = 5
    return lambda: N
def default(N=N + 1): return N
def both(): return [N for N in range(N)], [N for _ in "ab"], N, {N: N for N in (1,)}
def nested():
    N = 1
    def inner():
        global N
        return N
    def other():
        nonlocal N
        N += 1
    other()
    return inner(), N
def declared():
    N: int
    def inner():
        nonlocal N
        N = 8
    inner()
    return N
print(parameter(1), local()(), default(), both(), nested(), declared(), (lambda N: N)(0))
print([N for N in (8, 9)], N)
=== class attributes that hide a constant
SIZE = 3
OTHER = 4
class Box:
    SIZE = 5
    double = SIZE * 2
    OTHER = OTHER + 1
    def size(self): return SIZE, self.SIZE, self.OTHER
print(Box.double, Box().size(), Box.SIZE)
=== constants that are worked out
def len(x): return 7
TEXT = "abc"
ITEMS = [1]
ITEMS.append(2)
A, B = len(TEXT), sum(ITEMS)
LOW, ON, BIG, HALF = -2, True, 1 << 70, 1 / 2
FIRST, (SECOND, THIRD) = 1, (2, 3)
HEAD, *REST = 1, 2, 3
WIDTH: int = 4
MIXED, NAME = 1, "n"
print(A, B, LOW ** 2, 1 - LOW, ON, BIG, HALF, THIRD, HEAD, REST, WIDTH.to_bytes(1, "big"))
print(MIXED, NAME)
=== every kind of import
import ui.deep.cards as cards
import ui.deep.cards
from . import deep
from .deep.cards import ACE as HIGH, name as called
from ui.deep import KING
import struct as packing, sys
def inside():
    from ui.deep.cards import ACE, name
    import ui.deep.cards as local
    import ui.deep
    return ACE, name(), local.ACE, ui.deep.KING
try:
    from ui.deep.cards import TWO
except ImportError:
    TWO = 0
print(cards.ACE, ui.deep.cards.ACE, deep.cards.name(), HIGH, called(), KING, inside(), TWO)
print(packing.calcsize("<H"), sys.maxsize > 0)
--- ui/deep/__init__.py
from .cards import KING
--- ui/deep/cards.py
ACE, KING, TWO = 11, 10, 2
def name(): return "cards"
=== an imported constant that is changed
from ui.other import ROWS
ROWS -= 1
print(ROWS)
--- ui/other.py
ROWS = 4
=== a star import
from ui.other import *  # stops
--- ui/other.py
X = 1
=== modules as values
import sys
from ui import other
def load(name):
    __import__(name)
    return sys.modules[name]
def size(module): return module.SIZE, module.grow()
print(size(other), load("ui.other").DEPTH, getattr(other, "WIDE"))
print([getattr(other, "LEVEL_" + str(n)) for n in (1, 2)])
--- ui/other.py
SIZE, DEPTH, WIDE = 1, 2, 3
LEVEL_1 = 10
LEVEL_2 = 20
def grow(): return SIZE + 1
=== an import of a constant still runs its module
from ui.registry import SEEN
from ui.loud import A
from ui.quiet import B
from ui.indirect import C
from ui.calling import D
print(A, B, C, D, SEEN)
--- ui/registry.py
SEEN = []
def register(name): SEEN.append(name)
--- ui/loud.py
print("loud")
A = 1
--- ui/quiet.py
from ui.registry import SEEN
SEEN.append("quiet")
B = 2
--- ui/indirect.py
import ui.decorated
C = 3
--- ui/decorated.py
from ui.registry import SEEN
def noted(function): SEEN.append("decorated")
@noted
def f(): pass
--- ui/calling.py
from ui.registry import register
register("calling")
D = 4
=== several statements on a line
A = 1; b = 2; C = 3
def f(): "doc"; return A
class K: X = 1; y: int; z = 2
if b: print(A); print(C)
else: pass
for n in (1,): print(n)
else: print("done")
while b: b -= 1
try: print(f(), K.z)
except ValueError: pass
else: print("else")
finally: print("finally")
if b: pass
else:
    if b: pass
    print("after")
if b: pass
elif not b: print((1,
  2)); print(3)
=== short docstrings
"Short."
def f():
    """Hi."""
class K:
    'One'
    def g(self):
        """Two."""
        return "Two."
print(f(), K().g())
=== annotations
def f(a: int, b: "dict[str, int]" = {1: 2}, *c: int, d: (int) = 3, **e)->(
    None):
    x: int
    y: "a:b" = 1
    return a, b, c, d, e, y
class K:
    size: int
    def __init__(self): self.q: int = 1; self.r: int
print(f(1), K().q)
=== type checking
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    SIZE = 1
else:
    SIZE = 2
if not TYPE_CHECKING:
    print("running")
def f():
    if TYPE_CHECKING:
        return 1
    return 2
print(SIZE, f(), TYPE_CHECKING)
=== type checking that is on
TYPE_CHECKING = False
TYPE_CHECKING = True
if TYPE_CHECKING:
    print("on")
=== methods that raise NotImplementedError
class Base:
    def bonus(self, n): return 0
    def gone(self): return 0
    def abstract(self): raise NotImplementedError
class Child(Base):
    def bonus(self, n):
        if n:
            return 300
        raise NotImplementedError
    def gone(self):
        raise NotImplementedError
print(Child().bonus(1))
for method in (Child().gone, Child().abstract):
    try:
        method()
    except NotImplementedError:
        print("refused")
=== bases of every kind
from ui import seating
from ui.seating import Seating as Renamed
import ui.seating
Alias = Renamed
def pick(): return seating.Other
class Timed(seating.Seating):
    def start(self): self.clock, self.limit = 7, 8
class Second(Renamed):
    def begin(self): self.one, self.two = 5, 6
class Dotted(ui.seating.Seating):
    def dot(self): self.dots = 9
class Aliased(Alias):
    def go(self): self.three, self.four = 3, 4
class Computed(pick()):
    def go_on(self): self.five = 5
for kind, call in ((Timed, lambda x: x.start()), (Second, lambda x: x.begin()),
        (Dotted, lambda x: x.dot()), (Aliased, lambda x: x.go()), (Computed, lambda x: x.go_on())):
    made = kind()
    call(made)
    print(made.told())
--- ui/seating.py
class Seating:
    def __init__(self): self.players, self.sides = 1, 2
    def told(self): return self.players, self.sides
class Other:
    def __init__(self): self.left, self.right = 1, 2
    def told(self): return self.left, self.right
=== two bases
class Left:
    def left(self): self.first = 1; return "left"
class Right:
    def right(self): self.second = 2; return "right"
class Both(Left, Right): pass
both = Both()
print(both.left(), both.right(), both.first, both.second)
=== two computed bases
def same(kind): return kind
class Left: pass
class Right: pass
class Both(same(Left), same(Right)): pass  # stops
=== a class made by type
class Left: pass
Both = type("Both", (Left,), {})  # stops
=== a class in a function
def make(base, size):
    class Made(base):
        width = size
        def area(self): return self.width * size + self.extra()
    return Made
class Base:
    def extra(self): return 1
print(make(Base, 3)().area())
=== foreign bases and exceptions
class Stack(list):
    def top(self): return self[-1]
    def push(self, item): self.append(item)
class Oops(Exception):
    def __init__(self, why):
        super().__init__(why)
        self.why = why
class Worse(Oops): pass
stack = Stack(); stack.push(4)
try:
    raise Worse("bad")
except Oops as error:
    print(stack.top(), repr(error), error.why, error.args)
=== attributes set from outside
class Thing:
    def __init__(self): self.first, self.second = 1, 2
class Other:
    def __init__(self): self.extra = 0
def mark(thing): thing.extra, thing.fresh = 8, 9
thing = Thing()
mark(thing)
Thing.shared = 5
print(thing.first, thing.second, thing.extra, thing.fresh, thing.shared)
=== a first argument not called self
class Thing:
    count = 0
    def __init__(this): this.first = 1; this.second = 2
    @classmethod
    def tally(cls): cls.total = 5; cls.count += 1
    @staticmethod
    def mark(self): self.marked = 3
    def swap(self, other):
        self = other
        self.swapped = 4
class Plain:
    def __init__(self): self.one, self.two, self.three, self.four = 6, 7, 8, 9
thing, plain = Thing(), Plain()
Thing.tally(); Thing.mark(plain); thing.swap(plain)
print(thing.first, thing.second, thing.total, thing.count, plain.marked, plain.swapped)
print(plain.one, plain.two, plain.three, plain.four)
=== a method lent to another class
class Giver:
    def give(self): self.gift = 1
class Taker:
    def __init__(self): self.mine = self.also = self.more = 2
    take = Giver.give
taker = Taker()
taker.take()
print(taker.mine, taker.also, taker.more, taker.gift)
=== decorators and properties
def twice(function):
    def wrapper(*args, **kwargs): return 2 * function(*args, **kwargs)
    return wrapper
class Thing:
    @property
    def size(self): return self._size
    @size.setter
    def size(self, value): self._size = value + 1
    @twice
    @twice
    def scaled(self, factor=1, *, offset=0): return self.size * factor + offset
thing = Thing()
thing.size = 1
print(thing.size, thing.scaled(factor=3, offset=1))
=== duck typing
class Duck:
    def quack(self): return "quack"
class Dog:
    def bark(self): return "bark"
class Cat:
    def purr(self): return "purr"
def call(animal): return animal.bark()
def stroke(animal): return animal.purr()
from ui.errors import MISSING
for animal in (Duck(), Dog(), Cat(), "text", []):
    try:
        print(animal.quack())
    except AttributeError:
        print("no quack")
    try:
        print(stroke(animal))
    except MISSING:
        print("no purr")
    try:
        print(call(animal))
    except Exception:
        print("no bark")
    print(hasattr(animal, "a"), hasattr(animal, "pi"))
--- ui/errors.py
MISSING = (KeyError, AttributeError)
=== our names that the firmware has too
import io, re, math
from collections import OrderedDict
class Ours:
    def upper(self): return 1
    def getvalue(self): return 2
    def group(self): return 3
    def sort(self): return 4
    def write(self, data): return 5
    floor = popitem = 6
def hex(value): return "mine"
from ui import other
ours, items = Ours(), [2, 1]
items.sort()
print(ours.upper(), "a".upper(), io.StringIO("s").getvalue(), re.match("a", "a").group(0), items)
print(math.floor(1.5), ours.floor, OrderedDict([(1, 2)]).popitem(), hex(1), other.told())
--- ui/other.py
def told(): return hex(1)
=== a module that the bundler does not know
import hashlib  # stops
=== names that are partly computed
class Keys:
    def on_up(self): return "up"
    def on_down(self): return "down"
    def left_key(self): return "left"
    def do_it(self): return "it"
    def press(self, key): return getattr(self, "on_" + key, None)()
    def other(self, key):
        name = f"{key}_key"
        return getattr(self, name)(), getattr(self, "do_%s" % "it")()
keys = Keys()
for field in ("first", "second"):
    setattr(keys, field, 1)
delattr(keys, "second")
print(keys.press("up"), keys.press("do" + "wn"), keys.other("left"), keys.first)
=== a name that is all computed
def read(thing, name): return getattr(thing, name.lower())  # stops
=== a computed name that is vouched for
class Thing:
    first, second = 1, 2
def read(thing, name):
    # bundle-safe: the names are literals,
    # in the last line
    return getattr(thing, name)
print(read(Thing, "first"), read(Thing, "second"))
=== getattr as a value
read = getattr  # stops
=== getattr under another name
from builtins import getattr as read
def f(thing, name): return read(thing, name)  # stops
=== the names of classes and functions
class Thing:
    def told(self): return type(self).__name__
class Child(Thing): pass
def helper(): pass
print(Child().told(), helper.__name__, __name__)
=== the name of any class
class Thing: pass
class Other: pass
def told(x): return type(x).__name__, x.__class__.__name__
print(told(Thing()), told(Other()))
=== a class that is printed
class Thing: pass
class Other: pass
print(Thing, f"{Other}")
=== the name of any function
def told(function): return function.__name__  # stops
=== __dict__
def fields(thing): return sorted(thing.__dict__)  # stops
=== dir
print(dir())  # stops
=== globals
print(globals()["x"])  # stops
=== eval
SIZE = 1
print(eval("SIZE + 1"))  # stops
=== exec
exec("x = 1")  # stops
=== __getattr__
class Proxy:
    def __getattr__(self, name): return name  # stops
=== keywords
def f(first, second=2, *, third=3, unused=4, **rest): return first, second, third, unused, rest
def g(value, **rest): return value, sorted(rest)
print(f(1, third=5), f(second=1, first=0), f(1, **{"second": 7}), g(1, a=1, e=2, pi=3))
print((lambda size, step=1: size + step)(step=2, size=1), "{name}".format(**{"name": 1}))
=== computed keywords
def f(size_1=0): return size_1
options = {"size_" + "1": 1}
print(f(**options))  # stops
=== namedtuple
from collections import namedtuple
Point = namedtuple("Point", "across down")
Pair = namedtuple("Pair", ("former", "latter"))
class Ours:
    across = down = former = 0
print(Point(1, 2).across, Point(1, down=2), Pair(3, 4).former, Ours.down)
=== strings that are spelt like names
class Thing:
    def first(self): return "first", "a", "b", "e", "pi", "x", "second"
def second(c): return {"c": c, "second": 1}["c"]
print(Thing().first(), second(2), "a" "b", "A"[0])
=== f-strings
WIDTH = 6
def told(x, name, items):
    return [f"{name!r}", f"{name:>5}|", f"{x:03d} {{}} {x + 1}", f"{{plain}}",
        f"{items['key']} {items['key'] * 2}", f"é{x}\n\t\\", f"{WIDTH}"]
print(told(5, "n", {"key": "value"}), f"{WIDTH:+}", f'{"quoted"}')
=== strings of every kind
def texts():
    return ["", "a", "two", "it's", 'say "hi"', "back\\slash", "new\nline", "\0nul",
        "é♥", "カナスタ",
        r"raw\n", b"bytes\xff", "im" "plicit", """tri
ple""", "# no comment", "\x7f\x80", "ten letter", "~~~~~~~~~~~", "x~~~~~~~~~~~~~~~~~~~~~~",
        "%d" % 1, "long " * 40, ("in", ("tuple", "s"))]
TOP = ("ab", "~~~~~~~~~~~", "ab~~~~~~~~~~~", "é", b"~~~~~~~~~~~", ("cd",), 1.5, None, 10 ** 30)
def default(text="deflt", other=lambda: "inner"): return text, other()
print(texts(), TOP, default(), {"key": 1}["key"], "ab" in TOP)
=== a pool that ends like padding
def texts(): return "alpha beta gamma", "delta epsilon zeta", "eta theta iota", "~~~~~~~~~~~"
print(texts())
=== strings compared by identity
MISSING = "missing"
def same():
    one = "word"
    other = "word"
    return one is other, "alpha", "beta", "gamma", "delta"
def more(value=MISSING): return value is MISSING
def rest(): return "one", "two", "three", "four"
print(same(), more(), rest())
=== a literal compared by identity
MODE = "fast"
def f(x): return x is "word", x is MODE, "alpha", "beta", "gamma", "delta"
from ui.other import g
print(f("word"), f(g()))
--- ui/other.py
def g(): return "fast"
=== operations on literals
def f(): return "ab" + "cd", "ab" * 2, "ab" == "ab", "ab" < "abc", len("ab"), "ab" and "cd"
print("ab" + "cd", "ab" * 2, "ab" < "abc", "ab"[-1], "" or "cd", f())
=== a walrus in a comprehension
print([(last := each) + each for each in (1, 2)], [other for other in (3,) if (seen := other + 1)])
print(last, seen)
=== an import that is meant to fail
try:
    from ui.other import helper
except ImportError:
    def helper(): return "fallback"
print(helper())
--- ui/other.py
def first(): return 1
def second(): return 2
def third(): return 3
=== names from a tuple
FIELDS = ("first", "second")
class Thing:
    def __init__(self):
        for name in FIELDS:
            setattr(self, name, 1)
print(Thing().first, [getattr(Thing(), name) for name in FIELDS])
=== const
from micropython import const
_SIZE = const(3)
LIMIT = const(_SIZE + 1)
def f(a, b): return a + b + _SIZE + LIMIT
print(f(1, 2))
=== generators, closures and unusual expressions
def numbers(limit):
    total = 0
    def add(step):
        nonlocal total
        total += step
        return total
    got = yield add(1)
    yield from (add(each) for each in range(limit) if each != got)
async def later(x): return x
def top(top): return [top for _ in "a"], (top := 2)
values = [3, 1, 2]
values[0], values[1:] = 1, [5]
assert values, "empty"
print(list(numbers(3)), top(1), values, -(1 + 2) * 3, not 1 < 2 < 3, (1,), 1e3, {1}, 1 if 0 else 2)
=== packages with and without contents
import ui.empty, ui.bare.inner
from ui.full import thing
print(thing.value, ui.bare.inner.value)
--- ui/empty/__init__.py
"""Nothing else is in this folder."""
--- ui/bare/__init__.py
"""Only this."""
--- ui/bare/inner.py
value = 1
--- ui/full/__init__.py
print("full")
--- ui/full/thing.py
value = 2
=== a syntax error
def f(:  # stops
=== syntax that the badge lacks
match 1:  # stops
    case _: pass
=== syntax that the compiler lacks
from ui import host
--- ui/part.py
x = 1
--- ui/host.py
y = 2
def f(a, /): pass  # stops bytecode
=== classes, whose bodies may be compiled in pieces
size = 1
class Base:
    def __init__(self, n): self.n = n
    def told(self): return "base", self.n
    @classmethod
    def made(cls): return cls(9)
class Child(Base):
    first = size; size = 2
    both = first, size, [size for _ in "a"]
    def __init__(self, n=size):
        super().__init__(n)
    @property
    def twice(self): return self.n * 2
    @twice.setter
    def twice(self, n): self.n = n // 2
    def told(self): return super().told(), size
    @classmethod
    def made(cls): return cls(8)
class Hidden(Child):
    def told(self):
        Hidden = 5
        return super().told(), Hidden
class Replaced(Child):
    def told(self): return super().told(), 0
old, Replaced = Replaced, None
child = Child()
child.twice = 10
print(Child.both, child.told(), Child.made().twice, Hidden().told(), old().told())
=== methods whose order matters
def short(): return "global"
class Box:
    early = short
    def a(self): return 1
    def twice(self): return "first"
    def short(self): return "a method, and a long one at that", self
    alias = twice
    def twice(self): return "the second, which is longer", self.a()
    def last(self, given=alias): return given(self), "and this is the longest of them all"
print(Box.early(), Box().alias(), Box().twice(), Box().last())
=== names that running the pieces needs
from ui import other
def open(x): return x
def globals(): return 2
print(open(1), other.compile(), other.f())
--- ui/other.py
_P = _F = 3
def compile(): return _P
def f(): return _F
=== spaces and marks in strings
print("a = b, (c)", 'it\'s - "x" ', "#> no", 1 - -1, 2 if 1 else -2, b"x, \\", "y, z", 1 .__class__)
=== a short string as a const
from micropython import const
_WORD = const("word")
def f(): return _WORD
print(f())
=== joined modules
import ui.part as whole
from ui import part, host
from ui.part import helper as aid, TABLE
def inside():
    from ui.part import helper
    from ui import part as local
    return helper(), local.helper()
print(whole.helper(), part.helper(), host.run(), aid(), inside(), TABLE)
--- ui/host.py
import struct
from ui import part
from ui.part import helper, TABLE, helper as again
def run():
    from ui.part import helper as third
    return helper(), again(), third(), part.helper(), TABLE, struct.calcsize("B")
--- ui/part.py
import struct
TABLE = (1,)
TABLE += (2,)
def helper(): return "helped"
=== joined modules with one name for two things
--- ui/part.py
if True:
    def helper(): pass
--- ui/host.py
from ui import part
for helper in (): pass  # stops
=== a builtin hidden by a joined module
--- ui/part.py
def max(a, b): return 0
--- ui/host.py
from ui import part
def run(): return max(1, 2)  # stops
=== a shared name that changes
--- ui/part.py
count = 0
def bump():
    global count
    count += 1
--- ui/host.py
from ui.part import count  # stops
=== a joined module with an effect
--- ui/host.py
--- ui/part.py
print("loaded")  # stops
=== a joined module that imports an effect
--- ui/host.py
--- ui/part.py
import ui.loud  # stops
--- ui/loud.py
print("loaded")
=== a joined module's own name
--- ui/host.py
--- ui/part.py
def name(): return __name__  # stops
=== a joined module loaded by name
__import__("ui.part")  # stops
--- ui/host.py
--- ui/part.py
=== a joined module reached through its package
import ui.part  # stops
--- ui/host.py
--- ui/part.py
=== a circle made by joining
from ui import between
--- ui/host.py
from ui.between import g  # stops
--- ui/between.py
from ui.part import f
def g(): pass
--- ui/part.py
def f(): pass
=== modules that are moved, beside one whose name they might have taken
from ui import a
from ui.play import first
from ui.play.second import twice
import ui.play.second as again
import ui.play
print(a.WHO, first.run(), twice(2), again.twice(3))
--- ui/a.py
WHO = "a"
--- ui/play/__init__.py
--- ui/play/first.py
print("first loads")
def run():
    from ui.play import second
    return second.twice(5)
--- ui/play/second.py
def twice(n): return 2 * n
=== a moved module that is loaded by name
__import__("ui.play.first")  # stops bytecode
--- ui/play/first.py
print(1)
=== a moved module that says its name
from ui.play import first
--- ui/play/first.py
print(__name__)  # stops bytecode
=== a moved module whose package has an effect
from ui.play import first
--- ui/play/__init__.py
print("package")  # stops bytecode
--- ui/play/first.py
print(1)
'''


def programs():
    for program in PROGRAMS.split("\n=== ")[1:]:
        title, _, text = program.partition("\n")
        names_and_texts = re.split(r"(?m)^--- (.*)\n", f"--- ui/main.py\n{text}\n")[1:]
        pairs = zip(names_and_texts[::2], names_and_texts[1::2], strict=True)
        yield pytest.param({name: text.encode() for name, text in pairs}, id=title)


@pytest.fixture(autouse=True)
def a_joined_module(monkeypatch):
    for table in (layout.JOINED, layout.JOINED_AS_SOURCE):
        monkeypatch.setitem(table, "ui/host", "part")


def bundled(files, kind):
    if kind == "pieces":  # every statement and every method by itself
        with patch.multiple(pieces, SHORT=0, _LARGEST_UNCUT=0):
            return lean_source(files, {})
    return lean_source(files, {}) if kind == "source" else compiled(files, b"M", {})


def output(folder, files):
    command = [host.find_micropython(), "-c", "import ui.main"]
    done = subprocess.run(command, cwd=put(folder, files), capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("kind", ["bytecode", "source", "pieces"])
@pytest.mark.parametrize("files", list(programs()))
def test_a_program_keeps_its_meaning_or_stops_the_build_at_its_line(tmp_path, files, kind):
    stops = [
        f"{name}:{number}: "
        for name, text in files.items()
        for number, line in enumerate(text.decode().split("\n"), 1)
        if line.endswith(("# stops", f"# stops {kind}"))
    ]
    if stops:
        with pytest.raises(CommandError, match=f"^{stops[0]}"):
            bundled(files, kind)
    elif b"def f(a, /)" in files.get("ui/host.py", b""):  # the badge will report it
        assert b"/):" in bundled(files, kind)["ui/host.py"]
    else:
        assert output(tmp_path / kind, bundled(files, kind)) == output(tmp_path / "plain", files)


@pytest.mark.parametrize("kind", ["bytecode", "source", "pieces"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.rstrip(),
        lambda text: text.replace(b"    ", b"\t"),
        lambda text: text.replace(b"def ", b"\x0c\ndef "),
    ],
    ids=["CRLF", "BOM", "no last newline", "tabs", "form feed"],
)
def test_a_file_means_the_same_however_an_editor_saved_it(tmp_path, saved, kind):
    files = {
        "ui/main.py": b"from ui.host import run\n# bundle-safe: a literal\n"
        b"print(run(), hasattr(run, str('x')))\n",
        "ui/host.py": b"from ui.part import N, f\ndef run():\n    return f(), N\n",
        "ui/part.py": 'N = 2\ndef f():\n    return "é", """a\nb""", N\n'.encode(),
    }
    edited = bundled({name: saved(text) for name, text in files.items()}, kind)
    assert output(tmp_path / kind, edited) == output(tmp_path / "plain", files)


@pytest.mark.parametrize("kind", ["bytecode", "source", "pieces"])
def test_f_strings_that_micropython_misreads_mean_what_they_do_in_python(tmp_path, kind):
    source = b"""x, w = "a", 3\nprint(f"{x}" f"{x}" "{x}", f"{x:{'>'}{w}}", f"{x=!r:4}", f"")\n"""
    assert output(tmp_path, bundled({"ui/main.py": source}, kind)) == b"aa{x}   a x='a'  \n"


@pytest.mark.parametrize(
    "source", [b"x = '\xff'\n", b"x = 1\0\n", b"x = " + b"1 + " * 500 + b"1\n", b"nonlocal x\n"]
)
def test_a_file_that_cannot_be_read_stops_the_build_at_its_line(source):
    with pytest.raises(CommandError, match=r"^ui/main\.py:1: "):
        compiled({"ui/main.py": source}, b"M", {})
