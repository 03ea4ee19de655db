"""`canasta traceback`: puts the source's names and lines back into a traceback from a badge."""

import argparse
import ast
import re
import sys
from pathlib import Path

from tools import CommandError
from tools.bundler.build import game_files, scripts
from tools.bundler.compiling import Files, keeps_its_lines, lines_of, names_for

Place = tuple[str, int]  # a file of the source, and a line

_FRAME = re.compile(r'File "([\w/]+)", line (\d+)(?:, in (\S+))?')


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="default: standard input")
    parser.epilog = "Use the release that is on the badge."


def run(arguments: argparse.Namespace) -> None:
    data = arguments.file.read_bytes() if arguments.file else sys.stdin.buffer.read()
    text = data.decode("utf-8-sig", "replace")
    if not _FRAME.search(text):
        raise CommandError('there is no traceback here: no line says File "...", line N')
    print(explained(text))


def explained(text: str) -> str:
    files = game_files()
    short, origins = names_for(files, scripts()), lines_of(files)
    lines, source = [], ""
    for line in text.splitlines():
        frame = _FRAME.search(line)
        found = (
            _find(files, short, _places(origins, frame[1], int(frame[2])), frame[3])
            if frame
            else None
        )
        if frame and found:
            path, number, function, source = found
            if keeps_its_lines(path) or function == "<module>":
                lines += [f'  File "{path}", line {number}, in {function}', f"    {source.strip()}"]
            else:
                lines.append(f'  File "{path}", line {number} or later, in {function}')
                source = _text_of(function, number, files[path].decode())
        else:  # an error's message may quote a name of the line before
            lines.append(_unquoted(line, source, short))
    return "\n".join(lines)


def _text_of(function: str, number: int, module: str) -> str:
    """The innermost function of that name around a line."""
    nodes = (node for node in ast.walk(ast.parse(module)) if isinstance(node, ast.FunctionDef))
    around = [n for n in nodes if n.name == function and n.lineno <= number <= (n.end_lineno or 0)]
    return ast.unparse(around[-1])


def _unquoted(line: str, source: str, short: dict[str, str]) -> str:
    def meant(quoted: re.Match[str]) -> str:
        used = re.findall(r"\.(\w+)" if "attribute" in line else r"\w+", source)
        return "' or '".join(sorted({w for w in used if short.get(w) == quoted[0]})) or quoted[0]

    return re.sub(r"(?<=attribute ')\w+|(?<=name ')\w+", meant, line)


def _places(origins: dict[str, list[Place]], stem: str, number: int) -> list[Place]:
    """The badge gives only a file's stem, and several files may have it."""
    modules = (lines for path, lines in origins.items() if Path(path).stem == stem)
    return [lines[number - 1] for lines in modules if 0 < number <= len(lines)]


def _find(
    files: Files, short: dict[str, str], places: list[Place], called: str | None
) -> tuple[str, int, str, str] | None:
    """The function that was called decides between the places."""
    candidates = []
    for path, number in places:
        around = (
            node.name
            for node in ast.walk(ast.parse(files[path]))
            if isinstance(node, ast.FunctionDef) and node.lineno <= number <= (node.end_lineno or 0)
        )
        line = files[path].decode().splitlines()[number - 1]
        candidates.append((path, number, ["<module>", *around][-1], line))
    matching = [each for each in candidates if short.get(each[2], each[2]) == called]
    return next(iter(matching or candidates), None)
