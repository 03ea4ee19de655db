"""The `--simulator` and `--state` arguments, which `backup` and `restore` share."""

import argparse
from pathlib import Path

from tools import CommandError
from tools.drive import boot_out
from tools.files import data_folder


def add_simulator_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--simulator", action="store_true", help="the simulator, not a badge")
    group.add_argument("--state", type=Path, metavar="DIR", help="the simulator with this folder")


def simulator_folder(arguments: argparse.Namespace, drive: Path | None) -> Path | None:
    """Return the simulator's folder that the arguments choose, or None if they mean a badge."""
    if arguments.simulator or arguments.state:
        if drive:
            raise CommandError(f"name either {drive} or the simulator, not both")
        folder: Path = arguments.state or data_folder()
        if (folder / boot_out.NAME).exists():
            raise CommandError(f"{folder} is a badge's drive: name it without --state")
        return folder
    return None
