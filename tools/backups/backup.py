"""`canasta backup`: a dated copy of the stored file."""

import argparse
from pathlib import Path

from badge.store import troubles
from badge.store.records import FILE_NAME
from tools import CommandError, stored
from tools.backups import places, shelf
from tools.drive.boot_out import board_at
from tools.drive.finding import find_drive
from tools.files import read_afresh


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("drive", nargs="?", type=Path, metavar="DRIVE", help="default: search")
    places.add_simulator_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    place = places.simulator_folder(arguments, arguments.drive) or arguments.drive or find_drive()
    path = place if place.is_file() else place / FILE_NAME
    if not path.is_file():
        raise CommandError(f"there is no {path}, and so nothing to back up")
    data = read_afresh(path)
    board = board_at(path.parent)
    store, copy = stored.opened(data), shelf.keep(data, board.label if board else shelf.SIMULATOR)
    if not stored.is_readable(store) and store.trouble != troubles.NEWER:
        kept = f" Its bytes are kept in {copy}" if copy else ""
        raise CommandError(f"nothing in {path} can be read.{kept}")
    if copy:
        print(f"Backed up {path} ({shelf.describe(data)}) to {copy}")
    else:
        print(f"Nothing has been saved in {path} yet, so there is nothing to back up.")
