"""The steps of an install. Each is safe to repeat, so running it again mends an interrupted one."""

import argparse
from pathlib import Path

from rich.progress import track

from badge.store.records import FILE_NAME
from tools import CommandError, manifest, stored
from tools.backups import shelf
from tools.bundler.build import bundle, ships_source
from tools.drive import boot_out
from tools.drive.finding import find_drive
from tools.drive.handover import take_over
from tools.drive.writing import check_room, put_stored_file, verify
from tools.files import read_afresh, remove_unfinished, write_atomically, write_durably
from tools.flash.plan import BACKUP_FOLDER, Plan, make_plan
from tools.flash.repack import Repacking

_IRREPLACEABLE = ("settings.toml", manifest.NAME)  # a second run builds on what these hold
_STARTERS = ("boot.py", manifest.NAME, "code.py")
_OLDEST, _NEWEST_MAJOR = (9, 2, 6), 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("drive", nargs="?", type=Path, metavar="DRIVE", help="default: search")
    add("--source", action="store_true", help="install editable .py, not .mpy")
    add("--port", help="the badge's data port (default: search for it)")
    add("--repack", action="store_true", help=f"rewrite all files, to join up {FILE_NAME}")


def run(arguments: argparse.Namespace) -> None:
    drive = arguments.drive or find_drive()
    board, source = boot_out.known_board_at(drive), ships_source(arguments.source)
    _check_version(board, source)
    print(f"Found a {board.name} with {board.firmware} at {drive}")
    files, repacking = bundle(source), Repacking(board)
    try:
        resumes = repacking.is_unfinished()
        if resumes:
            drive = take_over(drive, board, arguments.port)
            repacking.finish(drive)
        plan = make_plan(drive, files)
        if plan.is_empty and not arguments.repack and not resumes:
            _back_up_scores(drive, board)
            print("The game is up to date.")
            return
        if not plan.is_empty:
            check_room(drive, plan.bytes_needed, _new_names(drive, plan))
        drive = take_over(drive, board, arguments.port)
        _back_up(drive, plan)
        _back_up_scores(drive, board)
        _install(drive, plan)
        if arguments.repack:
            repacking.begin(drive)
            repacking.finish(drive)
    except OSError as error:
        raise CommandError(f"the copy stopped ({error}). Run this again to finish it.") from None
    print(f"Copied {len(plan.changed)} files, removed {len(plan.stale)}, and verified them all.")
    print("Now eject the drive and press the badge's reset button.")


def _check_version(board: boot_out.Board, source: bool) -> None:
    if board.version < _OLDEST:
        raise CommandError(
            f"{board.firmware} is too old: the game needs 9.2.6 or later, from circuitpython.org"
        )
    if board.version[0] > _NEWEST_MAJOR and not source:
        print(f"{board.firmware} is newer than this game. If it will not start, use --source.")


def _new_names(drive: Path, plan: Plan) -> int:
    """Those whose `._` files may be there together: folders, backups, and the file in hand."""
    kept = [FILE_NAME, *_STARTERS, *(f"{BACKUP_FOLDER}/{name}" for name in plan.theirs)]
    folders = [part for name in (*plan.changed, *kept) for part in Path(name).parents[:-1]]
    paths = {drive / name for name in [*map(Path, kept), *folders]}
    return sum(not manifest.twin_of(path).exists() for path in paths)


def _back_up(drive: Path, plan: Plan) -> None:
    """Copies go to this computer, and the owner's files to the drive as well."""
    for name, data in plan.theirs.items():
        shelf.keep_named(shelf.folder(), name, data)
        print(f"Kept your {name} as {shelf.keep_named(drive / BACKUP_FOLDER, name, data)}")


def _back_up_scores(drive: Path, board: boot_out.Board) -> None:
    data = read_afresh(drive / FILE_NAME) if (drive / FILE_NAME).is_file() else b""
    copy = shelf.keep(data, board.label)
    if copy and shelf.is_damaged(data):
        print(f"{FILE_NAME} is damaged ({shelf.describe(data)}). Its bytes are kept in {copy}")
    elif copy:
        print(f"Your scores stay on the badge, with a copy in {copy}")
    if (not copy or shelf.is_damaged(data)) and any(not each.kind for each in shelf.backups()):
        print("`canasta restore` can bring back the scores of an earlier backup.")


def _install(drive: Path, plan: Plan) -> None:
    for name in (*_IRREPLACEABLE, boot_out.NAME):
        remove_unfinished(drive, name)
    manifest.claim(drive, plan.files)
    manifest.remove_files(drive, plan.stale)
    _copy(drive, plan, [name for name in plan.changed if name not in _STARTERS])
    prepared = _prepare_first_start(drive, plan)
    _copy(drive, plan, [name for name in _STARTERS if name in (*plan.changed, manifest.NAME)])
    manifest.remove_twins(drive, [*plan.files, *prepared])
    verify(drive, plan.files | prepared)


def _copy(drive: Path, plan: Plan, names: list[str]) -> None:
    for name in track(names, "Copying", disable=len(names) <= len(_STARTERS)):
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        write = write_atomically if name in _IRREPLACEABLE else write_durably
        write(drive / name, plan.files[name])
        manifest.remove_twins(drive, [name])  # at once, for the drive could not hold them all


def _prepare_first_start(drive: Path, plan: Plan) -> dict[str, bytes]:
    """Make what the badge would otherwise make, on its battery, at the risk of the drive."""
    prepared = {}
    if plan.settled_boot_out:
        prepared[boot_out.NAME] = plan.settled_boot_out
        write_atomically(drive / boot_out.NAME, plan.settled_boot_out)
    if plan.needs_stored_file:
        path = drive / FILE_NAME
        prepared[FILE_NAME] = stored.at_full_size(read_afresh(path) if path.exists() else b"")
        put_stored_file(drive, prepared[FILE_NAME])
    return prepared
