"""`canasta scores`: reads the score log, and prints it or writes it to files."""

import argparse
import sys
from pathlib import Path

from badge.store.records import FILE_NAME
from tools import CommandError
from tools.files import write_atomically
from tools.scores import sources
from tools.scores.formats import as_csv, as_json
from tools.scores.table import as_table

FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}
_OTHER_ENDINGS = ("xlsx", "xls", "ods", "tsv", "pdf", "png")  # these promise what we do not write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--port", help="the badge's data port (default: search for it)")
    source.add_argument("--file", type=Path, help=f"a copy of {FILE_NAME}, or its folder")
    parser.add_argument("--format", choices=FORMATS, help="default: by --out's ending, or table")
    parser.add_argument("--hands", action="store_true", help="a row for each hand")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write here instead of printing")
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="also chart the results")


def run(arguments: argparse.Namespace) -> None:
    file = arguments.file and sources.stored_file(arguments.file)
    targets = [path.resolve() for path in (arguments.out, arguments.plot) if path]
    if any(path.suffix.lower() == ".sav" or (file and path == file.resolve()) for path in targets):
        raise CommandError("that would overwrite the log itself, or a backup: name another file")
    if len(set(targets)) < len(targets):
        raise CommandError("--out and --plot need different files")
    if arguments.plot and arguments.plot.suffix.lower() not in ("", ".png"):
        raise CommandError("the chart is a PNG: give --plot a name that ends in .png")
    write = FORMATS[arguments.format or _format_for(arguments.out)]
    games = sources.from_file(file) if file else sources.from_badge(arguments.port)
    data = write(games, arguments.hands).encode()
    if arguments.out:
        write_atomically(arguments.out, data)
    else:
        sys.stdout.buffer.write(data)
    if arguments.plot:
        from tools.scores.plot import chart  # matplotlib is slow to import

        write_atomically(arguments.plot, chart(games))


def _format_for(out: Path | None) -> str:
    """Return the format that an output file's ending asks for, or else "table"."""
    ending = out.suffix.lower().removeprefix(".") if out else ""
    if ending in _OTHER_ENDINGS:
        raise CommandError(
            f"--out cannot write a .{ending} file. Use .csv for a spreadsheet, .json or .txt, "
            "or --plot for a picture."
        )
    return ending if ending in FORMATS else "table"
