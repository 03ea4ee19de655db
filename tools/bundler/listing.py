"""Lists the names that a bundle will intern, so that start-up can before the heap fragments."""

import ast
import re
from collections.abc import Iterator

from tools.bundler import layout
from tools.bundler.bytecode import names_of
from tools.bundler.modules import Files, module_of
from tools.bundler.pieces import uncommented
from tools.bundler.program import with_packages
from tools.bundler.strings import LONGEST_INTERNED

NAMES_FILE = "lib/badge/names.txt"


def names_in(files: Files) -> bytes:
    """Return the text of the list, one name a line, for the modules among these files."""
    names: set[str] = set()
    for path, data in files.items():
        if path.endswith(".mpy") and not re.search(layout.SELDOM_LOADED, path):
            names.update(names_of(data), _names_of_import(path))
        elif path.endswith(".py") and not re.search(layout.SELDOM_LOADED_AS_SOURCE, path):
            names.update(_names_of_source(data), _names_of_import(path))
    return "".join(f"{name}\n" for name in sorted(names) if name and name.isprintable()).encode()


def _names_of_import(path: str) -> Iterator[str]:
    """Yield what py/builtinimport.c interns: the path, and the name's prefixes and parts."""
    yield "/" + path if path.startswith(("lib/", layout.LIBRARIES)) else path
    name = module_of(path.rpartition(".")[0] + ".py")
    yield from (*with_packages(name), *name.split("."))


def _names_of_source(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(uncommented(source))):
        for _, value in ast.iter_fields(node):
            if isinstance(value, str) and not isinstance(node, ast.Constant):
                yield from value.split(".")
            elif isinstance(value, str) and len(value.encode(errors="replace")) <= LONGEST_INTERNED:
                yield value
