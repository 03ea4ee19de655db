"""The folder of backups on this computer: listing them, and adding one."""

import re
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tools import restore_marker, stored
from tools.files import data_folder, remove_unfinished, write_atomically

# A backup's origin is a board's label, or one of these.
SIMULATOR = "simulator"
FILE = "file"

REPLACED = "-replaced"  # by a restore
_DAMAGED = "-damaged"
_STAMP = "%Y-%m-%d-%H%M%SZ"  # universal time, so that the names sort whatever the clocks do
_DATED = re.compile(r"canasta-(\d{4}-\d\d-\d\d-\d{6}Z)-(\w+)(-[a-z]+)?\.sav")
_SHORT_UID = 6  # some backups' names have only this many of the UID's last digits


@dataclass(frozen=True, order=True)
class Backup:
    """A backup file, and what its name says. Backups sort from the oldest to the newest."""

    is_dated: bool  # a name without a date counts as older than any with one
    made: datetime
    path: Path
    origin: str = ""  # empty if the name does not say
    kind: str = ""  # a replaced or damaged copy is restored only when it is named

    def is_from(self, origin: str) -> bool:
        """Return whether the backup was made from this board, or from the simulator."""
        board, _, uid = origin.rpartition("_")
        return self.origin in (origin, f"{board}_{uid[-_SHORT_UID:]}")

    def describe_origin(self) -> str:
        """Return a phrase for where the backup came from, such as "the simulator"."""
        others = {SIMULATOR: "the simulator", FILE: "a file", "": "an unnamed badge"}
        return others.get(self.origin, f"the badge {self.origin}")


def folder() -> Path:
    return data_folder() / "backups"


def backups() -> list[Backup]:
    """Return every backup in the folder, oldest first."""
    found = []
    for path in filter(Path.is_file, folder().glob("canasta*.sav")):
        if dated := _DATED.fullmatch(path.name):
            made = datetime.strptime(dated[1], _STAMP).replace(tzinfo=UTC)
            found.append(Backup(True, made, path, dated[2], dated[3] or ""))
        else:
            found.append(Backup(False, datetime.fromtimestamp(path.stat().st_mtime, UTC), path))
    return sorted(found)


def add(data: bytes, origin: str, kind: str = "") -> Path | None:
    """Save a dated copy of a stored file, unless its origin's last backup is the same.

    Returns the copy's path, or None for a blank file or an unfinished restore.
    """
    if stored.is_badly_damaged(data):
        kind = _DAMAGED
    is_blank = kind != _DAMAGED and stored.is_unused(stored.opened(data))
    if not data or is_blank or restore_marker.find(data):
        return None
    earlier = [backup for backup in backups() if backup.is_dated]
    alike = [backup for backup in earlier if backup.kind == kind and backup.is_from(origin)]
    if alike and alike[-1].path.read_bytes() == data:
        return alike[-1].path
    made = max([datetime.now(UTC), *(backup.made + timedelta(seconds=1) for backup in earlier)])
    return save_copy(folder(), f"canasta-{made.strftime(_STAMP)}-{origin}{kind}.sav", data)


def save_copy(destination: Path, name: str, data: bytes) -> Path:
    """Write a file into a folder, under another name if a different file has this one.

    Returns the path that was written.
    """
    path = destination / name
    if path.exists() and path.read_bytes() != data:
        path = path.with_stem(f"{path.stem}-{zlib.crc32(data):08x}")
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_unfinished(path.parent)
    write_atomically(path, data)
    return path
