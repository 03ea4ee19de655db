"""Folders that stand for a badge's drive."""

from functools import cache

from badge.store.create_file import BLANK_NAME
from badge.store.records import FILE_NAME
from tools.bundler import build as bundle
from tools.cli import main
from tools.stored import blank_file

built = cache(bundle.bundle)


def boot_out(version="10.2.1", board="pybadge", uid="AA01"):
    first = f"Adafruit CircuitPython {version} on 2026-05-13; Adafruit Pybadge"
    return f"{first}\r\nBoard ID:{board}\r\nUID:{uid}\r\n".encode()


def installed():
    """A new badge's drive after `canasta flash`."""
    files = {name: data for name, data in built(False).items() if name != BLANK_NAME}
    return files | {FILE_NAME: blank_file(), "boot_out.txt": boot_out() + b"boot.py output:\r\n"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def flash(drive, *more):
    return main(["flash", str(drive), *more])
