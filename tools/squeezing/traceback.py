"""`canasta traceback`: puts the source's names and lines back into a traceback from a badge."""

import argparse
import ast
import re
import sys
from pathlib import Path

from tools import CommandError
from tools.bundle import game_files, scripts
from tools.squeezing.compiling import Files, names_for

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
    short = names_for(files, scripts())
    lines, source = [], ""
    for line in text.splitlines():
        frame = _FRAME.search(line)
        found = _find(files, short, frame[1], int(frame[2]), frame[3]) if frame else None
        if frame and found:
            path, function, source = found
            lines += [f'  File "{path}", line {frame[2]}, in {function}', f"    {source.strip()}"]
        else:  # an error's message may quote a name of the line before
            words = {short[word]: word for word in re.findall(r"\w+", source) if word in short}
            lines.append(_unquoted(line, words))
    return "\n".join(lines)


def _unquoted(line: str, words: dict[str, str]) -> str:
    return re.sub(r"(?<=attribute ')\w+|(?<=name ')\w+", lambda m: words.get(m[0], m[0]), line)


def _find(
    files: Files, short: dict[str, str], stem: str, number: int, called: str | None
) -> tuple[str, str, str] | None:
    """The badge gives only a file's stem, so its function decides between files of one name."""
    candidates = []
    for path, data in files.items():
        lines = data.decode().splitlines() if Path(path).name == stem + ".py" else []
        if 0 < number <= len(lines):
            around = (
                node.name
                for node in ast.walk(ast.parse(data))
                if isinstance(node, ast.FunctionDef)
                and node.lineno <= number <= (node.end_lineno or 0)
            )
            candidates.append((path, ["<module>", *around][-1], lines[number - 1]))
    matching = [each for each in candidates if short.get(each[1], each[1]) == called]
    return next(iter(matching or candidates), None)
