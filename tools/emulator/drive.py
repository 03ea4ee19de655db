"""The CIRCUITPY file system as seen from outside: copying a bundle in, naming sectors."""

import hashlib
import os
import re
import struct
import subprocess
from pathlib import Path, PurePosixPath

from tools.emulator.outcome import BadInput

BLOCK = 512
BOOT_RECORD = struct.Struct("<11xHxHBH3xH")
DIRECTORY_ENTRY_BYTES = 32
MTOOLS_SETTINGS = {"MTOOLS_SKIP_CHECK": "1", "SOURCE_DATE_EPOCH": "946684800", "TZ": "UTC"}

Digests = dict[str, str]  # by path on the drive


def copy_bundle(bundle: Path, image: Path, installed: Digests) -> Digests:
    """Apply only what changed in the bundle, so that an unchanged one is a pure power cycle."""
    current = {
        path.relative_to(bundle).as_posix(): (
            hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else "folder"
        )
        for path in sorted(bundle.rglob("*"))
        if "__pycache__" not in path.parts
    }
    for name in sorted(installed.keys() - current.keys(), reverse=True):
        mtools("mrd" if installed[name] == "folder" else "mdel", image, f"::{name}", check=False)
    for name, digest in current.items():
        if installed.get(name) == digest:
            continue
        if digest == "folder":
            mtools("mmd", image, "-D", "s", f"::{name}", check=False)  # it may exist
        else:
            folder = PurePosixPath("/", name).parent
            mtools("mcopy", image, "-o", str(bundle.absolute() / name), f"::{folder}")
    return current


def mtools(program: str, image: Path, *arguments: str, check: bool = True) -> str:
    try:
        result = subprocess.run(
            [program, "-i", image, *arguments],
            env=os.environ | MTOOLS_SETTINGS,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
    except FileNotFoundError as error:
        raise BadInput(f"{program} not found: install mtools") from error
    if check and result.returncode:
        raise BadInput(f"{program} {' '.join(arguments)}: {result.stderr.strip()}")
    return result.stdout


def pieces_of(image: Path, name: str) -> list[range]:
    """The runs of clusters in which a file lies."""
    runs = re.findall(r"<(\d+)-?(\d*)>", mtools("mshowfat", image, f"::{name}"))
    return [range(int(first), int(last or first) + 1) for first, last in runs]


def describe_sector(image: bytearray, start: int, size: int) -> str:
    """Name the parts of the file system in a byte range. Subfolder listings count as data."""
    block, reserved, fats, root_entries, fat_blocks = BOOT_RECORD.unpack_from(image)
    if block != BLOCK:
        return "unformatted"
    fat = reserved * block
    root = fat + fats * fat_blocks * block
    data = root + root_entries * DIRECTORY_ENTRY_BYTES
    areas = {
        "boot record": (0, fat),
        "FAT": (fat, root),
        "root directory": (root, data),
        "data": (data, len(image)),
    }
    return ", ".join(n for n, (low, high) in areas.items() if low < start + size and start < high)
