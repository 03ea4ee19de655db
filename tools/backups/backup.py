"""`canasta backup`: saves a dated copy of the stored file on this computer."""

import argparse
from pathlib import Path

from badge.store import troubles
from badge.store.records import FILE_NAME
from tools import CommandError, stored
from tools.backups import archive
from tools.backups.simulator_arguments import add_simulator_arguments, simulator_folder
from tools.drive.boot_out import board_at
from tools.drive.finding import find_drive
from tools.files import read_afresh


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("drive", nargs="?", type=Path, metavar="DRIVE", help="default: search")
    add_simulator_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    simulator = simulator_folder(arguments, arguments.drive)
    source = simulator or arguments.drive or find_drive()
    path = source if source.is_file() else source / FILE_NAME
    if not path.is_file():
        raise CommandError(f"there is no {path}, and so nothing to back up")
    data = read_afresh(path)
    stored.check_restore_finished(data, path)
    board = board_at(path.parent)
    origin = archive.SIMULATOR if simulator else board.label if board else archive.FILE
    store, copy = stored.opened(data), archive.add(data, origin)
    if not stored.is_readable(store) and store.trouble != troubles.NEWER:
        kept = f" Its bytes are kept in {copy}" if copy else ""
        raise CommandError(f"nothing in {path} can be read.{kept}")
    if copy:
        print(f"Backed up {path} ({stored.describe(data)}) to {copy}")
    else:
        print(f"Nothing has been saved in {path} yet, so there is nothing to back up.")
