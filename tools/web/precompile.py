"""Runs under Pyodide at build time, and makes bytecode so that the page starts sooner."""

import py_compile
import sys
import tempfile
import zipfile
from importlib import import_module
from pathlib import Path

_ENTRY_POINTS = ("tools.web.browser.machine", "tools.web.browser.reading")


def precompile(folder: str) -> None:
    """Rewrite the folder's `game.zip` and `python_stdlib.zip`, with bytecode where it is used."""
    game, library = Path(folder, "game.zip"), Path(folder, "python_stdlib.zip")
    _rewrite(game, {name for name in zipfile.ZipFile(game).namelist() if name.endswith(".py")})
    sys.path.insert(0, str(game))
    for name in _ENTRY_POINTS:
        import_module(name)
    # The rest of the library stays as source, which is smaller.
    paths = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    _rewrite(library, {path.partition(".zip/")[2] for path in paths})


def _rewrite(path: Path, to_compile: set[str]) -> None:
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            if name in to_compile:
                name, data = name + "c", _bytecode(name, data)
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def _bytecode(name: str, source: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        text, code = Path(folder, "module.py"), Path(folder, "module.pyc")
        text.write_bytes(source)
        undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(text), str(code), name, doraise=True, invalidation_mode=undated)
        return code.read_bytes()
