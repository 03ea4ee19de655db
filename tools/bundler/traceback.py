"""`canasta traceback`: puts the source's names and lines back into a traceback from a badge."""

import argparse
import ast
import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tools import CommandError
from tools.bundler.build import game_files, scripts
from tools.bundler.compiling import Files, Place, keeps_its_lines, names_and_lines

# Every translation of the firmware has the file in quotes, a comma, the line, then the function.
_FRAME = re.compile(r'"(?P<file>[\w/]+(?:\.py)?)"(?: \S+)?, (?:\S+ )?(?P<line>\d+)(?P<rest>.*)')
_QUOTES_A_NAME = re.compile(r"((?:Attribute|Name)Error: .*')(\w+)('[^']*)$")


class _Frame(NamedTuple):
    path: str
    line: int
    function: str
    is_exact: bool  # or else the line is only the function's first
    code: str  # the line, or the whole function


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="default: standard input")
    parser.epilog = "Use the release that is on the badge."


def run(arguments: argparse.Namespace) -> None:
    data = arguments.file.read_bytes() if arguments.file else sys.stdin.buffer.read()
    text = data.decode("utf-8-sig", "replace")  # a serial log may have a few damaged bytes
    if _FRAME.search(text):
        print(explained(text))
    elif "\0" in text or "\N{REPLACEMENT CHARACTER}" in text:
        raise CommandError(
            f"{arguments.file or 'the input'} is not UTF-8 text: save the log as UTF-8. "
            "PowerShell's > writes UTF-16, so use `Out-File -Encoding utf8` there"
        )
    else:
        raise CommandError('there is no traceback here: no line is like File "...", line N')


def explained(text: str) -> str:
    """Return the text with the files, lines and names of the source in place of the bundle's."""
    files = game_files()
    of_bundle = cache(lambda is_source: names_and_lines(files, scripts(), is_source))
    lines: list[str] = []
    short: dict[str, str] = {}
    code = ""
    for line in text.splitlines():
        frame = None
        if found := _FRAME.search(line):
            file, number, code = found["file"].lstrip("/"), int(found["line"]), ""
            if file in files:
                short, origins = of_bundle(True)
                places = origins.get(file) or _own_lines(files, file)
                if 0 < number <= len(places):
                    frame = _frame_at(files, places[number - 1], has_lines=True)
            elif not file.endswith(".py"):
                short, origins = of_bundle(False)
                frame = _called(_frames(files, origins, file, number), short, found["rest"])
        if not frame:
            lines.append(_with_long_name(line, code, short))
            continue
        code, later = frame.code, "" if frame.is_exact else " or later"
        lines.append(f'  File "{frame.path}", line {frame.line}{later}, in {frame.function}')
        lines += [f"    {code.strip()}"] * frame.is_exact
    return "\n".join(lines)


def _own_lines(files: Files, path: str) -> list[Place]:
    return [(path, line + 1) for line in range(len(files[path].splitlines()))]


def _frames(files: Files, origins: dict[str, list[Place]], stem: str, number: int) -> list[_Frame]:
    """Return each frame that may be meant. The badge gives only a stem, which files may share."""
    return [
        _frame_at(files, places[number - 1], keeps_its_lines(places[number - 1][0]))
        for path, places in origins.items()
        if 0 < number <= len(places) and stem in (Path(path).stem, Path(places[0][0]).stem)
    ]


def _frame_at(files: Files, place: Place, has_lines: bool) -> _Frame:
    path, number = place
    around = [
        node
        for node in ast.walk(ast.parse(files[path]))
        if isinstance(node, ast.FunctionDef) and node.lineno <= number <= (node.end_lineno or 0)
    ]
    function = around[-1].name if around else "<module>"
    if around and not has_lines:
        return _Frame(path, number, function, False, ast.unparse(around[-1]))
    line = files[path].splitlines()[number - 1].decode("utf-8-sig", "replace")
    return _Frame(path, number, function, True, line)


def _called(frames: list[_Frame], short: dict[str, str], rest: str) -> _Frame | None:
    """Return the frame whose function the rest of the line names, or else the first."""
    named = re.findall(r"[\w<>]+", rest, re.ASCII)[-1:]
    for frame in frames:
        name = short.get(frame.function, frame.function)
        if named in ([name], ["i" + name]):  # Swedish has no space after its "in"
            return frame
    return frames[0] if frames else None


def _with_long_name(line: str, code: str, short: dict[str, str]) -> str:
    """Return an error's message, with the name that it quotes as the failing code spells it."""

    def restored(quoted: re.Match[str]) -> str:
        used = re.findall(r"\.(\w+)" if "AttributeError" in line else r"\w+", code)
        meant = sorted({word for word in used if short.get(word) == quoted[2]})
        return quoted[1] + ("' or '".join(meant) or quoted[2]) + quoted[3]

    return _QUOTES_A_NAME.sub(restored, line)
