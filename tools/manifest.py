"""`canasta.txt`: the bundle's own list of its files, by which they are told from anyone else's."""

import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from tools.files import write_atomically

NAME = "canasta.txt"
_HEADING = "# Files of Canasta for the PyBadge. Your scores are in canasta.sav."

Entry = tuple[str, str]  # a path on the drive, and the checksum of its contents


def entry(name: str, data: bytes) -> Entry:
    return name, f"{zlib.crc32(data):08x}"


def text_of(entries: Iterable[Entry]) -> bytes:
    lines = [f"{checksum} {name}" for name, checksum in sorted(entries)]
    return "\n".join([_HEADING, *lines, ""]).encode()


def read(folder: Path) -> set[Entry]:
    """The entries of the bundle in `folder`, but for any that point out of it."""
    path = folder / NAME
    lines = path.read_text("utf-8-sig", "replace").splitlines() if path.is_file() else []
    if lines[:1] != [_HEADING]:
        return set()
    entries = {(line[9:], line[:8]) for line in lines[1:] if line.isprintable()}
    return {each for each in entries if folder.resolve() in (folder / each[0]).resolve().parents}


def claim(folder: Path, files: dict[str, bytes]) -> None:
    """List these files beside the old ones, so that a copy that stops leaves none unowned."""
    write_atomically(folder / NAME, text_of(read(folder) | {entry(*f) for f in files.items()}))


def is_expendable(name: str, found: bytes, listed: set[Entry], new: bytes) -> bool:
    """Whether a file is as a bundle left it, or only the start of what will replace it."""
    ours = found.startswith(_HEADING.encode()) if name == NAME else entry(name, found) in listed
    return ours or new.startswith(found)


def remove_files(folder: Path, names: Iterable[str]) -> None:
    """Remove these files, and the folders that this leaves empty."""
    for name in names:
        (folder / name).unlink(missing_ok=True)
        remove_twins(folder, [name])
        for parent in list(PurePosixPath(name).parents)[:-1]:
            if (folder / parent).is_dir() and not any((folder / parent).iterdir()):
                (folder / parent).rmdir()


def remove_twins(folder: Path, names: Iterable[str]) -> None:
    """The `._` files that macOS puts beside ours take more room than the game."""
    for name in names:
        twin_of(folder / name).unlink(missing_ok=True)


def twin_of(path: Path) -> Path:
    return path.with_name("._" + path.name)
