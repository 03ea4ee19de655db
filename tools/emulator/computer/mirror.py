"""A folder that stands for the mounted drive."""

import os
import shutil
import stat
import tempfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from tools.emulator.computer.disk import Medium, Refused
from tools.emulator.computer.host import Host
from tools.emulator.computer.volume import Volume
from tools.emulator.outcome import BadInput, Failed
from tools.emulator.tasks import Disconnected, Lock, Task

Contents = dict[str, bytes | None]  # by path on the drive; None for a folder


class Mirror:
    def __init__(self, host: Host, scratch: Path, log: Callable[[str], None]) -> None:
        self.folder = scratch / "CIRCUITPY"
        self._host = host
        self._image = scratch / "volume.img"
        self._log = log
        self._lock = Lock()
        self._medium: Medium | None = None
        self._volume: Volume | None = None
        self._synced: Contents = {}
        self._handles: dict[str, int] = {}  # held open, so that no new file reuses an inode

    def move_to(self, folder: Path) -> None:
        folder = folder.resolve()
        if folder != self.folder:
            if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
                raise BadInput(f"cannot mount on {folder}: it must be new or empty")
            folder.parent.mkdir(parents=True, exist_ok=True)
            self.release()
            self.folder, self._medium, self._volume = folder, None, None

    def is_stale(self) -> bool:
        return self._medium is not self._present_medium()

    def refresh(self) -> Task[None]:
        """Make the folder show the drive, or be absent if the drive is."""
        return self._lock.hold(self._refresh())

    def write_back(self) -> Task[None]:
        return self._lock.hold(self._write_back())

    def release(self) -> None:
        """Leave a folder that can be deleted."""
        self._remember({})
        if self._medium:
            set_writable(self.folder, True)

    def _remember(self, contents: Contents, folder: Path | None = None) -> None:
        for handle in self._handles.values():
            os.close(handle)
        self._synced = contents
        self._handles = {
            name: os.open((folder or self.folder) / name, os.O_RDONLY) for name in contents
        }

    def _was_replaced(self, name: str) -> bool:
        return not os.path.samestat(os.fstat(self._handles[name]), (self.folder / name).stat())

    def _present_medium(self) -> Medium | None:
        return self._host.disk.medium if self._host.disk else None

    def _refresh(self) -> Task[None]:
        disk, medium = self._host.disk, self._present_medium()
        if medium and medium is self._medium and medium.writable:
            return  # the badge cannot have changed it
        if self.folder.exists():
            set_writable(self.folder, True)
            shutil.rmtree(self.folder.replace(self._sibling()))
        self._medium = self._volume = None
        self._remember({})
        if not disk or not medium:
            return
        volume = Volume(disk, self._image)
        try:
            yield from volume.load()
        except Disconnected:
            return
        staging = self._sibling()  # so that a command sees all of the drive or none
        volume.extract(staging)
        set_writable(staging, medium.writable)
        self._medium, self._volume = medium, volume
        self._remember(contents_of(staging), staging)
        staging.replace(self.folder)

    def _write_back(self) -> Task[None]:
        old, new = self._synced, contents_of(self.folder)
        replaced = {n for n in self._handles if n in new and self._was_replaced(n)}
        if not self._volume or (new == old and not replaced):
            return
        if self.is_stale():
            raise Failed("the drive went away before its changes were written")
        removed = replaced | {
            n for n in old if n not in new or (old[n] is None) != (new[n] is None)
        }
        written = [n for n in new if n not in old or n in replaced or old[n] != new[n]]
        try:
            for name in sorted(removed, reverse=True):
                yield from self._volume.change("mrd" if old[name] is None else "mdel", f"::{name}")
            for name in sorted(n for n in written if new[n] is None):
                yield from self._volume.change("mmd", f"::{name}")
            files = {name: data for name in written if (data := new[name]) is not None}
            for name in sorted(files, key=lambda n: ((self.folder / n).stat().st_ctime_ns, n)):
                if name in old.keys() - removed and len(old[name] or b"") == len(files[name]):
                    yield from self._volume.overwrite(name, files[name])
                else:
                    source, parent = self.folder / name, PurePosixPath("/", name).parent
                    yield from self._volume.change("mcopy", "-o", str(source), f"::{parent}")
        except (BadInput, Refused) as error:  # a full drive, or a write-protected one
            raise Failed(f"cannot write to the drive: {error}") from error
        except Disconnected:
            raise Failed("the badge disconnected while its drive was being written") from None
        self._remember(new)
        self._log(f"drive: {len(written)} written, {len(removed)} removed")

    def _sibling(self) -> Path:
        return Path(tempfile.mkdtemp(prefix=".mirror", dir=self.folder.parent))


def contents_of(folder: Path) -> Contents:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def set_writable(folder: Path, writable: bool) -> None:
    for path in [folder, *folder.rglob("*")]:
        if path.exists() and not path.is_symlink():
            path.chmod((0o555 if path.is_dir() else 0o444) | stat.S_IWUSR * writable)
