"""`canasta restore`: puts a backup on a badge or in the simulator, and keeps what was there."""

import argparse
from pathlib import Path

from badge.store import troubles
from badge.store.records import FILE_BYTES, FILE_NAME
from tools import CommandError, stored
from tools.backups import places, shelf
from tools.drive.boot_out import known_board_at
from tools.drive.finding import find_drive
from tools.drive.handover import take_over
from tools.drive.writing import check_room, put_stored_file, verify
from tools.files import read_afresh, write_atomically
from tools.simulator.folder import claimed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("backup", nargs="?", type=Path, metavar="BACKUP", help="a file (default: the newest)")
    add("drive", nargs="?", type=Path, metavar="DRIVE", help="default: search")
    add("--port", help="the badge's data port (default: search for it)")
    add("--list", action="store_true", help="list the backups, and restore none")
    places.add_simulator_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.list:
        print(_listing() or f"There are no backups in {shelf.folder()}")
        return
    named, drive = arguments.backup, arguments.drive
    if named and named.is_dir() and not (drive and drive.is_dir()):  # in either order
        named, drive = drive, named
    backup = _find(named) if named else _newest()
    data = read_afresh(backup)
    if stored.checked(data, backup).trouble == troubles.BROKEN:
        print(f"{backup} is not a whole copy, so its last games may be missing.")
    data = stored.at_full_size(data)
    folder = places.simulator_folder(arguments, drive)
    place = folder or drive or find_drive()
    if (place / FILE_NAME).is_file() and read_afresh(place / FILE_NAME) == data:
        print(f"{place} already holds {backup} ({shelf.describe(data)}).")
        if len(shelf.backups()) > 1:
            print(f"To restore another, name it:\n{_listing()}")
        return
    if folder:
        with claimed(folder):
            _keep_replaced(folder / FILE_NAME, data, shelf.SIMULATOR)
            write_atomically(folder / FILE_NAME, data)
    else:
        _put_on_badge(place, data, arguments.port)
    print(f"Restored {backup} ({shelf.describe(data)}).")
    if not folder:
        print("Now eject the drive and press the badge's reset button.")


def _listing() -> str:
    return "\n".join(
        f"{backup.made.astimezone():%Y-%m-%d %H:%M}  {backup.path}  "
        f"{shelf.describe(backup.path.read_bytes())}"
        for backup in reversed(shelf.backups())
    )


def _find(named: Path) -> Path:
    for path in (named, named / FILE_NAME, shelf.folder() / named):
        if path.is_file():
            return path
    raise CommandError(f"there is no backup or drive {named}. `--list` shows the backups.")


def _newest() -> Path:
    """Never what a restore replaced, so that running this twice does not undo it."""
    usable = [backup.path for backup in shelf.backups() if not backup.kind]
    if usable:
        return usable[-1]
    listing = _listing()
    raise CommandError(
        f"name the backup to restore:\n{listing}"
        if listing
        else f"there are no backups in {shelf.folder()}. Run `canasta backup`, or name a file."
    )


def _put_on_badge(drive: Path, data: bytes, port: str | None) -> None:
    board = known_board_at(drive)
    if (drive / FILE_NAME).is_dir():
        raise CommandError(f"{drive / FILE_NAME} is a folder: rename it")
    size = (drive / FILE_NAME).stat().st_size if (drive / FILE_NAME).exists() else 0
    if size < FILE_BYTES:
        check_room(drive, FILE_BYTES - size + 1024, new_names=1)
    drive = take_over(drive, board, port)
    _keep_replaced(drive / FILE_NAME, data, board.label)
    try:
        put_stored_file(drive, data)
        verify(drive, {FILE_NAME: data})
    except OSError as error:
        raise CommandError(f"the copy stopped ({error}). Run this again to finish it.") from None


def _keep_replaced(path: Path, new: bytes, origin: str) -> None:
    old = read_afresh(path) if path.is_file() else b""
    earlier = [each.path.read_bytes() for each in shelf.backups() if each.kind == shelf.REPLACED]
    if earlier and _is_mixture(old, earlier[-1], new):  # an earlier attempt stopped half way
        old = earlier[-1]
    if copy := shelf.keep(old, origin, shelf.REPLACED):
        print(f"What was there ({shelf.describe(old)}) is kept. To go back, restore {copy}")


def _is_mixture(found: bytes, old: bytes, new: bytes) -> bool:
    return len(found) == len(old) == len(new) and all(
        byte in others for byte, *others in zip(found, old, new, strict=True)
    )
