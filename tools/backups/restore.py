"""`canasta restore`: puts a backup on a badge or in the simulator, and keeps what was there."""

import argparse
from pathlib import Path

from badge.store import troubles
from badge.store.create_file import BLANK_NAME, FILLER_NAME
from badge.store.records import FILE_BYTES, FILE_NAME
from tools import CommandError, restore_marker, stored
from tools.backups import archive
from tools.backups.overwrite import overwrite
from tools.backups.simulator_arguments import add_simulator_arguments, simulator_folder
from tools.drive.boot_out import Board, known_board_at
from tools.drive.finding import find_drive
from tools.drive.firmware import version_refusal
from tools.drive.handover import take_over
from tools.drive.writing import CLUSTER, check_room, create_stored_file, verify
from tools.files import read_afresh, write_atomically
from tools.simulator.folder import claimed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("backup", nargs="?", type=Path, metavar="BACKUP", help="default: the badge's own newest")
    add("drive", nargs="?", type=Path, metavar="DRIVE", help="default: search")
    add("--port", help="the badge's data port (default: search for it)")
    add("--list", action="store_true", help="list the backups, and restore none")
    add_simulator_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.list:
        print(_listing() or f"There are no backups in {archive.folder()}")
        return
    named, drive = arguments.backup, arguments.drive
    if named and named.is_dir() and not (drive and drive.is_dir()):  # either order will do
        named, drive = drive, named
    backup = _find_named(named) if named else None
    simulator = simulator_folder(arguments, drive)
    target = simulator or drive or find_drive()
    board = None if simulator else known_board_at(target)
    current = _contents_of(target / FILE_NAME)
    backup = backup or _interrupted_backup(current) or _default_backup(board)
    data = _read_backup(backup)
    if current == data:
        print(f"{target} already holds {backup} ({stored.describe(data)}).")
        if len(archive.backups()) > 1:
            print(f"To restore another, name it:\n{_listing()}")
        return
    if board:
        _put_on_badge(target, board, backup, data, arguments.port)
    else:
        with claimed(target):
            _back_up_replaced(target / FILE_NAME, archive.SIMULATOR)
            write_atomically(target / FILE_NAME, data)
    print(f"Restored {backup} ({stored.describe(data)}).")
    if board:
        print(version_refusal(board) or "Now eject the drive and press the badge's reset button.")


def _listing() -> str:
    """Return a line for each backup, newest first, with its time, path and contents."""
    return "\n".join(
        f"{backup.made.astimezone():%Y-%m-%d %H:%M}  {backup.path}  "
        f"{stored.describe(backup.path.read_bytes())}"
        for backup in reversed(archive.backups())
    )


def _contents_of(path: Path) -> bytes:
    return read_afresh(path) if path.is_file() else b""


def _size_of(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _find_named(named: Path) -> Path:
    """Return the file that the user means: a path, a drive's stored file, or a backup's name."""
    for path in (named, named / FILE_NAME, archive.folder() / named):
        if path.is_file():
            return path
    raise CommandError(f"there is no backup or drive {named}. `--list` shows the backups.")


def _interrupted_backup(current: bytes) -> Path | None:
    """Return the backup that an unfinished restore was writing, or None if there was none."""
    backups = set(restore_marker.find(current).values())
    if not backups:
        return None
    backup = backups.pop()
    if backups or not backup.is_file():  # two restores were interrupted, or the file has moved
        raise CommandError(
            f"there is an unfinished restore of {backup}. "
            f"To finish it, name the backup to restore:\n{_listing()}"
        )
    print("Finishing a restore that was interrupted.")
    return backup


def _default_backup(board: Board | None) -> Path:
    """Return the newest backup of this board (None: the simulator), or else the newest of all.

    Copies that a restore replaced are passed over, so running it twice does not undo it.
    """
    usable = [backup for backup in archive.backups() if not backup.kind]
    if not usable:
        listing = _listing()
        raise CommandError(
            f"name the backup to restore:\n{listing}"
            if listing
            else f"there are no backups in {archive.folder()}. "
            "Run `canasta backup`, or name a file."
        )
    origin, owner = (board.label, "This badge") if board else (archive.SIMULATOR, "The simulator")
    own, newest = [backup for backup in usable if backup.is_from(origin)], usable[-1]
    if not own:
        print(
            f"{owner} has no backup of its own, so it gets the newest, "
            f"which is from {newest.describe_origin()}."
        )
        return newest.path
    if own[-1] != newest:
        print(
            f"{owner} gets its own backup. For the newer one from {newest.describe_origin()}, "
            f"name {newest.path.name}"
        )
    return own[-1].path


def _read_backup(backup: Path) -> bytes:
    """Return a backup's bytes at a stored file's full size, or raise if it cannot be used."""
    data = read_afresh(backup)
    if stored.checked(data, backup).trouble == troubles.BROKEN:
        print(f"{backup} is not a whole copy, so its last games may be missing.")
    return stored.at_full_size(data)


def _put_on_badge(drive: Path, board: Board, backup: Path, data: bytes, port: str | None) -> None:
    """Take the drive from the game, back up its stored file, and write `data` in its place."""
    if (drive / FILE_NAME).is_dir():
        raise CommandError(f"{drive / FILE_NAME} is a folder: rename it")
    size = _size_of(drive / FILE_NAME)
    if size < FILE_BYTES:
        # What an interrupted attempt left is deleted first, so it counts as free.
        leftovers = sum(_size_of(drive / name) for name in (BLANK_NAME, FILLER_NAME))
        check_room(drive, FILE_BYTES - size - leftovers + CLUSTER, new_names=1)
    drive = take_over(drive, board, port)
    _back_up_replaced(drive / FILE_NAME, board.label)
    try:
        if size == FILE_BYTES:
            overwrite(drive / FILE_NAME, data, backup)
        else:
            create_stored_file(drive, data)
        verify(drive, {FILE_NAME: data})
    except OSError as error:
        raise CommandError(f"the copy stopped ({error}). Run this again to finish it.") from None


def _back_up_replaced(path: Path, origin: str) -> None:
    """Save a copy of the stored file that is about to be replaced, and say where it is."""
    old = _contents_of(path)
    if copy := archive.add(old, origin, archive.REPLACED):
        print(f"What was there ({stored.describe(old)}) is kept. To go back, restore {copy}")
