"""`canasta flash`: installs the game. Every step can be repeated after an interruption."""

import argparse
from pathlib import Path

from rich.progress import track

from badge.store.records import FILE_NAME
from tools import CommandError, manifest, restore_marker, stored
from tools.backups import archive
from tools.bundler.build import bundle, ships_source
from tools.drive import boot_out
from tools.drive.finding import find_drive
from tools.drive.firmware import bootloader_warning, version_refusal
from tools.drive.handover import take_over
from tools.drive.writing import check_room, create_stored_file, verify
from tools.files import read_afresh, remove_unfinished, write_atomically, write_durably
from tools.flash.plan import BACKUP_FOLDER, Plan, make_plan
from tools.flash.repack import Repacking

_WRITTEN_ATOMICALLY = ("settings.toml", manifest.NAME)  # a second run builds on what these hold
_WRITTEN_LAST = ("boot.py", manifest.NAME, "code.py")
_NEWEST_MAJOR = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("drive", nargs="?", type=Path, metavar="DRIVE", help="default: search")
    add("--source", action="store_true", help="install editable .py, not .mpy")
    add("--port", help="the badge's data port (default: search for it)")
    add("--repack", action="store_true", help=f"rewrite all files, to join up {FILE_NAME}")


def run(arguments: argparse.Namespace) -> None:
    drive = arguments.drive or find_drive()
    board, source = boot_out.known_board_at(drive), ships_source(arguments.source)
    if warning := bootloader_warning(drive):
        print(warning)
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
            check_room(drive, plan.bytes_needed, _count_new_names(drive, plan))
        drive = take_over(drive, board, arguments.port)
        _back_up_owners_files(drive, plan)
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
    """Refuse a CircuitPython that is too old, and warn of one too new for the bytecode."""
    if refusal := version_refusal(board):
        raise CommandError(refusal)
    if board.version[0] > _NEWEST_MAJOR and not source:
        print(f"{board.firmware} is newer than this game. If it will not start, use --source.")


def _count_new_names(drive: Path, plan: Plan) -> int:
    """Count the `._` files that a Mac may add, and that can be on the drive at the same time.

    Those are the folders', the backups' and the last files'. The rest are removed at once.
    """
    kept = [FILE_NAME, *_WRITTEN_LAST, *(f"{BACKUP_FOLDER}/{name}" for name in plan.owners_files)]
    folders = [part for name in (*plan.changed, *kept) for part in Path(name).parents[:-1]]
    paths = {drive / name for name in [*map(Path, kept), *folders]}
    return sum(not manifest.apple_double_of(path).exists() for path in paths)


def _back_up_owners_files(drive: Path, plan: Plan) -> None:
    """Copy the owner's files that will be replaced, to this computer and on the drive."""
    for name, data in plan.owners_files.items():
        archive.save_copy(archive.folder(), name, data)
        print(f"Kept your {name} as {archive.save_copy(drive / BACKUP_FOLDER, name, data)}")


def _back_up_scores(drive: Path, board: boot_out.Board) -> None:
    """Back up the stored file, and say so if it is damaged or a restore could help."""
    data = read_afresh(drive / FILE_NAME) if (drive / FILE_NAME).is_file() else b""
    if restore_marker.find(data):
        print(f"{FILE_NAME} holds an unfinished restore. Run `canasta restore` to finish it.")
        return
    copy = archive.add(data, board.label)
    if copy and stored.is_badly_damaged(data):
        print(f"{FILE_NAME} is damaged ({stored.describe(data)}). Its bytes are kept in {copy}")
    elif copy:
        print(f"Your scores stay on the badge, with a copy in {copy}")
    if (not copy or stored.is_badly_damaged(data)) and any(
        not each.kind for each in archive.backups()
    ):
        print("`canasta restore` can bring back the scores of an earlier backup.")


def _install(drive: Path, plan: Plan) -> None:
    """Carry out the plan and read it all back. The files that start the game are written last."""
    for name in (*_WRITTEN_ATOMICALLY, boot_out.NAME):
        remove_unfinished(drive, name)
    manifest.claim(drive, plan.files)
    manifest.remove_files(drive, plan.stale)
    _copy(drive, plan, [name for name in plan.changed if name not in _WRITTEN_LAST])
    prepared = _prepare_first_start(drive, plan)
    _copy(drive, plan, [name for name in _WRITTEN_LAST if name in (*plan.changed, manifest.NAME)])
    manifest.remove_apple_doubles(drive, [*plan.files, *prepared])
    verify(drive, plan.files | prepared)


def _copy(drive: Path, plan: Plan, names: list[str]) -> None:
    """Write these files of the plan to the drive, with a progress bar if there are many."""
    for name in track(names, "Copying", disable=len(names) <= len(_WRITTEN_LAST)):
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        write = write_atomically if name in _WRITTEN_ATOMICALLY else write_durably
        write(drive / name, plan.files[name])
        manifest.remove_apple_doubles(drive, [name])  # now: there is no room for them all


def _prepare_first_start(drive: Path, plan: Plan) -> dict[str, bytes]:
    """Write the files that the badge would otherwise make at the risk of a power cut.

    Returns what was written, by name.
    """
    prepared = {}
    if plan.new_boot_out:
        prepared[boot_out.NAME] = plan.new_boot_out
        write_atomically(drive / boot_out.NAME, plan.new_boot_out)
    if plan.needs_stored_file:
        path = drive / FILE_NAME
        prepared[FILE_NAME] = stored.at_full_size(read_afresh(path) if path.exists() else b"")
        create_stored_file(drive, prepared[FILE_NAME])
    return prepared
