"""What an install will write, remove and back up. Making the plan changes nothing."""

import math
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tools import CommandError, manifest
from tools.bundle import SETTINGS, Files, game_files

_CLUSTER = 1024
_LISTINGS = 16 * _CLUSTER  # for new folders


@dataclass(frozen=True)
class Plan:
    files: Files  # the whole bundle, as it will be on the drive
    changed: list[str]  # in the order of writing
    stale: list[str]
    theirs: Files  # what will be replaced or removed, and is not as a bundle left it
    bytes_needed: int


def make_plan(drive: Path, bundle: Files) -> Plan:
    def on_drive(name: str) -> bytes | None:
        return (drive / name).read_bytes() if (drive / name).is_file() else None

    files = bundle | {"settings.toml": _merged(on_drive("settings.toml"), bundle["settings.toml"])}
    _check_places(drive, files)
    installed = manifest.read(drive)
    # CircuitPython prefers x.py to x.mpy, and code.txt to code.py.
    hiding = {name.removesuffix(".mpy") + ".py" for name in files if name.endswith(".mpy")}
    candidates = ({name for name, _ in installed} | hiding | {"code.txt"}) - files.keys()
    stale = sorted(name for name in candidates if (drive / name).is_file())
    changed = [name for name, data in files.items() if on_drive(name) != data]
    changed.sort(key=lambda name: (name == "code.py", name == manifest.NAME, name == "boot.py"))
    old = {name: data for name in changed + stale if (data := on_drive(name)) is not None}
    # Sources that were dragged across are unlisted once another bundle has followed them.
    ours = installed | {manifest.entry(*file) for file in game_files().items()}
    theirs = {
        name: data
        for name, data in old.items()
        if not manifest.is_expendable(name, data, ours, bundle.get(name, b""))
    }
    written = [files[name] for name in changed] + list(theirs.values())
    needed = sum(map(_room_for, written)) - sum(map(_room_for, old.values()))
    return Plan(files, changed, stale, theirs, needed + _LISTINGS if changed else 0)


def _check_places(drive: Path, files: Files) -> None:
    folders = {str(parent) for name in files for parent in PurePosixPath(name).parents}
    for name in sorted(folders | files.keys()):
        if (drive / name).is_file() if name in folders else (drive / name).is_dir():
            raise CommandError(f"{drive / name} is in the game's way: rename it")


def _room_for(data: bytes) -> int:
    return math.ceil(len(data) / _CLUSTER) * _CLUSTER


def _merged(existing: bytes | None, ours: bytes) -> bytes:
    """Somebody's own settings stay, with ours added or raised."""
    if existing is None:
        return ours
    try:
        document = tomlkit.parse(existing.decode("utf-8-sig"))
    except (TOMLKitError, UnicodeDecodeError):
        # CircuitPython is less strict, and takes a name's first line.
        return existing if existing.startswith(ours) else ours + existing
    for name, least in SETTINGS.items():
        value = document.get(name)
        if not isinstance(value, int) or value < least:
            document[name] = least
    return tomlkit.dumps(document).encode()
