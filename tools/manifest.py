"""Reads and writes `canasta.txt`, the list that tells the game's files from the owner's."""

import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from tools.files import write_atomically

NAME = "canasta.txt"
_HEADING = "# Files of Canasta for the PyBadge. Your scores are in canasta.sav."

Entry = tuple[str, str]  # a path on the drive, and the checksum of its contents


def entry(name: str, data: bytes) -> Entry:
    """Return the manifest's entry for a file with this name and these contents."""
    return name, f"{zlib.crc32(data):08x}"


def text_of(entries: Iterable[Entry]) -> bytes:
    """Return the contents of a manifest that lists these entries."""
    lines = [f"{checksum} {name}" for name, checksum in sorted(entries)]
    return "\n".join([_HEADING, *lines, ""]).encode()


def read(folder: Path) -> set[Entry]:
    """Return the entries of a folder's manifest, leaving out any that point outside the folder."""
    path = folder / NAME
    lines = path.read_text("utf-8-sig", "replace").splitlines() if path.is_file() else []
    if lines[:1] != [_HEADING]:
        return set()
    entries = {(line[9:], line[:8]) for line in lines[1:] if line.isprintable()}
    return {each for each in entries if folder.resolve() in (folder / each[0]).resolve().parents}


def claim(folder: Path, files: dict[str, bytes]) -> None:
    """Add files to the manifest before they are copied, so an interruption leaves none unlisted."""
    write_atomically(folder / NAME, text_of(read(folder) | {entry(*f) for f in files.items()}))


def is_expendable(name: str, found: bytes, listed: set[Entry], new: bytes) -> bool:
    """Return whether a file can be replaced without a backup.

    It can if it is as a bundle wrote it, or is only the start of its `new` contents.
    """
    ours = found.startswith(_HEADING.encode()) if name == NAME else entry(name, found) in listed
    return ours or new.startswith(found)


def remove_files(folder: Path, names: Iterable[str]) -> None:
    """Remove these files from a folder, and any subfolders that this leaves empty."""
    for name in names:
        (folder / name).unlink(missing_ok=True)
        remove_apple_doubles(folder, [name])
        for parent in list(PurePosixPath(name).parents)[:-1]:
            if (folder / parent).is_dir() and not any((folder / parent).iterdir()):
                (folder / parent).rmdir()


def remove_apple_doubles(folder: Path, names: Iterable[str]) -> None:
    """Remove the `._` files that macOS puts beside these. They take more room than the game."""
    for name in names:
        apple_double_of(folder / name).unlink(missing_ok=True)


def apple_double_of(path: Path) -> Path:
    """Return the path of the `._` file in which macOS keeps this file's attributes."""
    return path.with_name("._" + path.name)
