"""The folder of backups on this computer."""

import re
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from badge.store import troubles
from badge.store.log import Log
from badge.store.records import FILE_BYTES, FILE_NAME
from badge.store.state import Store
from tools import stored
from tools.files import data_folder, remove_unfinished, write_atomically

SIMULATOR = "simulator"  # as the origin of a backup
REPLACED = "-replaced"  # by a restore
_DAMAGED = "-damaged"
_STAMP = "%Y-%m-%d-%H%M%SZ"  # universal time, so that the names sort whatever the clocks do
_DATED = re.compile(r"canasta-(\d{4}-\d\d-\d\d-\d{6}Z)-\w+(-[a-z]+)?\.sav")


@dataclass(frozen=True, order=True)
class Backup:
    is_dated: bool  # the first release's are not, and are older than all that are
    made: datetime
    path: Path
    kind: str  # empty for one that may be the default


def folder() -> Path:
    return data_folder() / "backups"


def backups() -> list[Backup]:
    """Oldest first."""
    found = []
    for path in filter(Path.is_file, folder().glob("canasta*.sav")):
        if dated := _DATED.fullmatch(path.name):
            made = datetime.strptime(dated[1], _STAMP).replace(tzinfo=UTC)
            found.append(Backup(True, made, path, dated[2] or ""))
        else:
            found.append(Backup(False, datetime.fromtimestamp(path.stat().st_mtime, UTC), path, ""))
    return sorted(found)


def keep(data: bytes, origin: str, kind: str = "") -> Path | None:
    """A dated copy of a stored file, unless nothing was ever stored in it."""
    store = stored.opened(data)
    if is_damaged(data):
        kind = _DAMAGED
    if not data or (kind != _DAMAGED and stored.is_unused(store)):
        return None
    earlier = [backup for backup in backups() if backup.is_dated]
    alike = [backup for backup in earlier if backup.kind == kind]
    if alike and alike[-1].path.read_bytes() == data:
        return alike[-1].path
    made = max([datetime.now(UTC), *(backup.made + timedelta(seconds=1) for backup in earlier)])
    return keep_named(folder(), f"canasta-{made.strftime(_STAMP)}-{origin}{kind}.sav", data)


def is_damaged(data: bytes) -> bool:
    """So badly that an older backup is the better default."""
    store = stored.opened(data)
    if store.trouble == troubles.NEWER:
        return False
    is_cut = len(data) < FILE_BYTES or not stored.is_readable(store)
    return is_cut or 2 * _games_lost(store) > len(Log(store).numbers())


def _games_lost(store: Store) -> int:
    log = Log(store)
    return sum(not log.record(number) for number in log.numbers())


def keep_named(place: Path, name: str, data: bytes) -> Path:
    """A copy that never replaces a different one."""
    path = place / name
    if path.exists() and path.read_bytes() != data:
        path = path.with_stem(f"{path.stem}-{zlib.crc32(data):08x}")
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_unfinished(path.parent)
    write_atomically(path, data)
    return path


def describe(data: bytes) -> str:
    store = stored.opened(data)
    if store.trouble == troubles.NEWER:
        return "from a newer Canasta"
    if not stored.is_readable(store):
        return f"not a readable {FILE_NAME}"
    games = f"{store.games} finished game{'s' * (store.games != 1)}"
    games += " and one in progress" * bool(store.game)
    return games + (f"; {lost} cannot be read" if (lost := _games_lost(store)) else "")
