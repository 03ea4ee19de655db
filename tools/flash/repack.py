"""Joining up the stored file, by taking everything off the drive and putting that back first."""

import os
import shutil
from pathlib import Path

from rich.progress import track

from badge.store.records import FILE_NAME
from tools import stored
from tools.backups import shelf
from tools.drive import boot_out
from tools.drive.writing import put_stored_file, verify
from tools.files import read_afresh, write_durably
from tools.manifest import remove_twins, twin_of

_LEFT_ALONE = {boot_out.NAME, "System Volume Information", ".Spotlight-V100", ".fseventsd"}
_LEFT_ALONE |= {".Trashes", ".metadata_never_index"}


class Repacking:
    """The computer holds a whole copy from before the first removal until the last check."""

    def __init__(self, board: boot_out.Board) -> None:
        self._label = board.label
        self._copy = shelf.folder() / f"repacking-{board.uid or board.name}"

    def is_unfinished(self) -> bool:
        return self._copy.is_dir()

    def begin(self, drive: Path) -> None:
        partial = self._copy.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        for name in _names_in(drive):
            _transfer(drive / name, partial / name)
        partial.rename(self._copy)

    def finish(self, drive: Path) -> None:
        print(f"Repacking. If this stops, run it again: your files are safe in {self._copy}")
        self._catch_up(drive)
        names = _names_in(self._copy)
        files = {n: (self._copy / n).read_bytes() for n in names if (self._copy / n).is_file()}
        for name in reversed(names):
            if (drive / name).is_dir():
                (drive / name).rmdir()
            else:
                (drive / name).unlink(missing_ok=True)
        put_stored_file(drive, files[FILE_NAME])
        for name in track([name for name in names if name != FILE_NAME], "Repacking"):
            _transfer(self._copy / name, drive / name)
            if not twin_of(self._copy / name).exists():
                remove_twins(drive, [name])
        verify(drive, files)
        shutil.rmtree(self._copy)

    def _catch_up(self, drive: Path) -> None:
        """The drive may have been used since an attempt that stopped. Both versions are kept."""
        for name in _names_in(drive):
            found, copy = drive / name, self._copy / name
            if not (copy.is_file() and found.is_file()):
                _transfer(found, copy)
            elif (now := read_afresh(found)) != (before := copy.read_bytes()):
                if name == FILE_NAME:
                    is_newer = stored.opened(now).games >= stored.opened(before).games
                    kept = shelf.keep(before if is_newer else now, self._label, shelf.REPLACED)
                else:  # one that is only shorter was most likely cut short
                    is_newer = not before.startswith(now)
                    kept = shelf.keep_named(shelf.folder(), name, before if is_newer else now)
                if kept:
                    print(f"There are two versions of {name}. The other is kept as {kept}")
                if is_newer:
                    _transfer(found, copy)


def _names_in(folder: Path) -> list[str]:
    """Folders before their contents, and last the two files that would start half a game."""
    paths = (path.relative_to(folder) for path in folder.rglob("*"))
    names = [path.as_posix() for path in paths if path.parts[0] not in _LEFT_ALONE]
    return sorted(names, key=lambda name: (name in ("boot.py", "code.py"), name))


def _transfer(source: Path, target: Path) -> None:
    (target if source.is_dir() else target.parent).mkdir(parents=True, exist_ok=True)
    if source.is_file():
        write_durably(target, read_afresh(source))
        os.utime(target, (source.stat().st_mtime,) * 2)
