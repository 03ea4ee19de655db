"""Works out what an install will write, remove and back up, without changing anything."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from badge.store import troubles
from badge.store.create_file import BLANK_NAME, LEFTOVERS
from badge.store.records import FILE_BYTES, FILE_NAME
from tools import CommandError, manifest, stored
from tools.bundler.build import game_files, scripts
from tools.bundler.compiling import Files, lean_source
from tools.drive import boot_out
from tools.drive.writing import CLUSTER, room_for
from tools.flash.settings import merged

BACKUP_FOLDER = "canasta-backup"
_LISTINGS = 16 * CLUSTER  # room for the directory entries of new folders
_SCRATCH = (BLANK_NAME, *LEFTOVERS)
_OLD_LIBRARY = "lib/adafruit_display_text"  # an upgrade may find our part of the library here


@dataclass(frozen=True)
class Plan:
    """The changes that an install will make to a drive."""

    files: Files  # the whole bundle, as it will be on the drive
    changed: list[str]  # in the order of writing
    stale: list[str]  # to be removed
    owners_files: Files  # those to be replaced or removed that no bundle wrote
    new_boot_out: bytes | None  # None if boot_out.txt needs no change
    needs_stored_file: bool
    bytes_needed: int

    @property
    def is_empty(self) -> bool:
        return not (self.changed or self.stale or self.new_boot_out or self.needs_stored_file)


def make_plan(drive: Path, bundle: Files) -> Plan:
    """Compare the drive with the bundle, and return the changes that will install it."""

    def on_drive(name: str) -> bytes | None:
        return (drive / name).read_bytes() if (drive / name).is_file() else None

    files = {name: data for name, data in bundle.items() if name != BLANK_NAME}
    files["settings.toml"] = merged(on_drive("settings.toml") or b"", bundle["settings.toml"])
    _check_nothing_in_the_way(drive, files)
    installed = manifest.read(drive)
    stale = _stale_files(drive, files, installed)
    changed = [name for name, data in files.items() if on_drive(name) != data]
    changed.sort(key=lambda name: (name == "code.py", name == manifest.NAME, name == "boot.py"))
    old = {name: data for name in changed + stale if (data := on_drive(name)) is not None}
    # A bundle dragged over a --source one drops those sources from the manifest: still ours.
    has_sources = any(name.endswith(".py") and "/" in name for name in old)
    sources = lean_source(game_files(), scripts()) if has_sources else {}
    ours = installed | {manifest.entry(*file) for file in sources.items()}
    owners_files = {
        name: data
        for name, data in old.items()
        if name not in _SCRATCH
        and not manifest.is_expendable(name, data, ours, bundle.get(name, b""))
    }
    stored_bytes = (drive / FILE_NAME).stat().st_size if (drive / FILE_NAME).exists() else 0
    written = [len(files[name]) for name in changed] + [
        *map(len, owners_files.values()),
        FILE_BYTES,
    ]
    needed = room_for(written) - room_for([*map(len, old.values()), stored_bytes]) + _LISTINGS
    found = on_drive(boot_out.NAME) or b""
    prepared = boot_out.after_first_start(found)
    is_whole = stored_bytes >= FILE_BYTES and not _is_padded(on_drive(FILE_NAME))
    return Plan(
        files,
        changed,
        stale,
        owners_files,
        prepared if prepared != found else None,
        not is_whole,
        needed,
    )


def _is_padded(stored_file: bytes | None) -> bool:
    """Return whether the stored file is too long, other than by being of a newer format."""
    data = stored_file or b""
    return len(data) > FILE_BYTES and stored.opened(data).trouble != troubles.NEWER


def _stale_files(drive: Path, files: Files, installed: set[manifest.Entry]) -> list[str]:
    """Return the files to remove: an older bundle's, and any that would hide one of the game's."""
    # CircuitPython prefers x.py to x.mpy, and code.txt to code.py.
    modules = [PurePosixPath(name) for name in files if "/" in name and name.endswith("py")]
    hiding = {str(module.with_suffix(".py")) for module in modules}
    # The sources of modules that a bundle joins or renames would only take up room.
    hiding |= {name for name in game_files() if "/" in name and name.endswith(".py")}
    # Our packages are bare folders, in which a leftover __init__ would run.
    packages = {str(folder) for module in modules for folder in module.parents} - {".", "lib"}
    hiding |= {f"{package}/__init__.{kind}" for package in packages for kind in ("py", "mpy")}
    listed = {name for name, _ in installed if not name.startswith(_OLD_LIBRARY)}
    listed |= _old_library_files(drive)
    candidates = (listed | hiding | {"code.txt", *_SCRATCH}) - files.keys()
    return sorted(name for name in candidates if (drive / name).is_file())


def _old_library_files(drive: Path) -> set[str]:
    """Return the files of the text library that an older bundle put in lib/.

    A copy of the owner's has more modules and no LICENSE, and is left alone.
    """
    paths = list((drive / _OLD_LIBRARY).glob("[!.]*"))
    is_ours = {path.stem for path in paths} == {"__init__", "label", "LICENSE"}
    return {f"{_OLD_LIBRARY}/{path.name}" for path in paths if is_ours}


def _check_nothing_in_the_way(drive: Path, files: Files) -> None:
    """Raise CommandError if the drive has a file where the game needs a folder, or the reverse."""
    folders = {str(parent) for name in files for parent in PurePosixPath(name).parents}
    folders.add(BACKUP_FOLDER)
    # A folder also hides a module of its name.
    modules = {name.rpartition(".")[0] for name in files if "/" in name and name.endswith("py")}
    for name in sorted(folders | modules | {*files, *_SCRATCH, FILE_NAME}):
        if (drive / name).is_file() if name in folders else (drive / name).is_dir():
            raise CommandError(f"{drive / name} is in the game's way: rename it")
