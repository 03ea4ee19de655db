"""Pyodide, fetched from its npm package, with the game compiled for it."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from tools import CommandError

_HERE = Path(__file__).parent
_BUILD_FILES = ("package.json", "package-lock.json", "precompile.js", "precompile.py")
# Some servers do not know that `.mjs` is JavaScript, and a browser then refuses to run it.
_PUBLISHED_AS = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
_INSTALL = ("ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund")
_ONE_QUICK_RETRY = ("--fetch-retries=1", "--fetch-retry-mintimeout=1000")
_LINES_OF_ERROR = 8


class NoRuntimeError(CommandError):
    """Node.js or the npm registry is missing."""


def runtime_files(game_archive: bytes) -> dict[str, bytes]:
    """Fetch Pyodide and compile the zipped game with it. Return the site's `python` folder."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        raise NoRuntimeError(
            "the page needs Node.js 18 or later, with npm, to fetch its Python: install it from "
            "nodejs.org. No other command needs it."
        )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in _BUILD_FILES:
            shutil.copyfile(_HERE / file, folder / file)
        if error := _failure_of([npm, *_INSTALL, *_ONE_QUICK_RETRY], folder):
            raise NoRuntimeError(
                f"npm could not fetch Pyodide. Check the connection to its registry.\n{error}"
            )
        package = folder / "node_modules/pyodide"
        shutil.copyfile(package / "python_stdlib.zip", folder / "python_stdlib.zip")
        (folder / "game.zip").write_bytes(game_archive)
        if error := _failure_of([node, "precompile.js"], folder):
            raise CommandError(
                f"Pyodide could not compile the game. It needs Node.js 18 or later.\n{error}"
            )
        files = {new: (package / old).read_bytes() for old, new in _PUBLISHED_AS.items()}
        return files | {path.name: path.read_bytes() for path in sorted(folder.glob("*.zip"))}


def _failure_of(command: list[str], folder: Path) -> str:
    """Run the command in the folder. Return nothing if it works, or else the gist of its errors."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if not done.returncode:
        return ""
    lines = [line[:200] for line in done.stderr.splitlines() if line.strip()]
    return "\n".join(lines[:_LINES_OF_ERROR]) or f"It ended with status {done.returncode}."
