"""`flash --repack`: defragments the stored file by emptying the drive and writing it first."""

import os
import shutil
from pathlib import Path

from rich.progress import track

from badge.store.records import FILE_NAME
from tools import stored
from tools.backups import archive
from tools.drive import boot_out
from tools.drive.writing import create_stored_file, verify
from tools.files import read_afresh, write_durably
from tools.manifest import apple_double_of, remove_apple_doubles

_LEFT_ALONE = {boot_out.NAME, "System Volume Information", ".Spotlight-V100", ".fseventsd"}
_LEFT_ALONE |= {".Trashes", ".metadata_never_index"}


class Repacking:
    """One board's repack. The computer keeps a copy of the drive until the last check passes."""

    def __init__(self, board: boot_out.Board) -> None:
        self._label = board.label
        self._copy = archive.folder() / f"repacking-{board.uid or board.name}"

    def is_unfinished(self) -> bool:
        """Return whether an interrupted repack of this board has left its copy on the computer."""
        return self._copy.is_dir()

    def begin(self, drive: Path) -> None:
        """Copy the whole drive to the computer. The copy counts only once it is complete."""
        partial = self._copy.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        for name in _names_in(drive):
            _transfer(drive / name, partial / name)
        partial.rename(self._copy)

    def finish(self, drive: Path) -> None:
        """Empty the drive, write the copy back with the stored file first, and verify it."""
        print(f"Repacking. If this stops, run it again: your files are safe in {self._copy}")
        self._merge_changes(drive)
        names = _names_in(self._copy)
        files = {n: (self._copy / n).read_bytes() for n in names if (self._copy / n).is_file()}
        for name in reversed(names):
            if (drive / name).is_dir():
                (drive / name).rmdir()
            else:
                (drive / name).unlink(missing_ok=True)
        create_stored_file(drive, files[FILE_NAME])
        for name in track([name for name in names if name != FILE_NAME], "Repacking"):
            _transfer(self._copy / name, drive / name)
            if not apple_double_of(self._copy / name).exists():
                remove_apple_doubles(drive, [name])
        verify(drive, files)
        shutil.rmtree(self._copy)

    def _merge_changes(self, drive: Path) -> None:
        """Bring into the copy whatever has changed on the drive since an interrupted repack.

        Where a file has two versions, the one that is not chosen goes to the backups.
        """
        for name in _names_in(drive):
            found, copy = drive / name, self._copy / name
            if not (copy.is_file() and found.is_file()):
                _transfer(found, copy)
            elif (now := read_afresh(found)) != (before := copy.read_bytes()):
                if name == FILE_NAME:
                    is_newer = stored.opened(now).games >= stored.opened(before).games
                    kept = archive.add(before if is_newer else now, self._label, archive.REPLACED)
                else:  # a file that is only the start of its copy was most likely cut short
                    is_newer = not before.startswith(now)
                    kept = archive.save_copy(archive.folder(), name, before if is_newer else now)
                if kept:
                    print(f"There are two versions of {name}. The other is kept as {kept}")
                if is_newer:
                    _transfer(found, copy)


def _names_in(folder: Path) -> list[str]:
    """List a folder's files and folders in the order in which to write them.

    Folders precede their contents. boot.py and code.py are last, so half a game never starts.
    """
    paths = (path.relative_to(folder) for path in folder.rglob("*"))
    names = [path.as_posix() for path in paths if path.parts[0] not in _LEFT_ALONE]
    return sorted(names, key=lambda name: (name in ("boot.py", "code.py"), name))


def _transfer(source: Path, target: Path) -> None:
    """Copy one file with its date, or make one folder."""
    (target if source.is_dir() else target.parent).mkdir(parents=True, exist_ok=True)
    if source.is_file():
        write_durably(target, read_afresh(source))
        os.utime(target, (source.stat().st_mtime,) * 2)
