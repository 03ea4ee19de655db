"""Every file of the site, and writing them to a folder."""

import base64
import hashlib
import io
import json
import tempfile
import zipfile
from contextlib import redirect_stdout, suppress
from pathlib import Path

from tools import SOURCE, CommandError, cli
from tools.bundler.build import LIBRARIES, game_files
from tools.files import write_atomically
from tools.web.icons import icons
from tools.web.runtime import runtime_files

Files = dict[str, bytes]

SERVICE_WORKER = "service-worker.js"
LISTING = "canasta-site.json"  # by which the site's own files are told from anyone else's
_PAGE = Path(__file__).parent / "page"
_TOOLS_IN_THE_PAGE = (
    "tools/__init__.py",
    "tools/stored.py",
    "tools/restore_marker.py",
    "tools/scores/*.py",
    "tools/web/__init__.py",
    "tools/web/browser/*.py",
)


def site_files() -> Files:
    """Build the site, and return its files by their paths."""
    files = {f"python/{name}": data for name, data in runtime_files(_game_archive()).items()}
    for path in _PAGE.rglob("*"):
        if path.suffix in (".html", ".css", ".js", ".webmanifest"):
            files[path.relative_to(_PAGE).as_posix()] = path.read_bytes()
    files[SERVICE_WORKER] = files.pop(f"workers/{SERVICE_WORKER}")  # it serves only its own folder
    return files | icons() | {"canasta.zip": _badge_archive()}


def _game_archive() -> bytes:
    """Zip the badge's source and the tools that the page shares, all importable from the root."""
    files = {
        name.removeprefix(LIBRARIES).removeprefix("lib/"): data
        for name, data in game_files().items()
    }
    for pattern in _TOOLS_IN_THE_PAGE:
        for path in SOURCE.glob(pattern):
            files[path.relative_to(SOURCE).as_posix()] = path.read_bytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(name, data)
    return buffer.getvalue()


def _badge_archive() -> bytes:
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        if cli.main(["build", "--out", f"{folder}/canasta"]):
            raise CommandError("the badge's zip could not be built")
        return Path(folder, "canasta.zip").read_bytes()


def sealed(files: Files) -> Files:
    """Return the files with their hashes in the service worker, which so changes when any does."""
    hashes = {name: _hash(data) for name, data in sorted(files.items())}
    version = hashlib.sha256(json.dumps(hashes).encode()).hexdigest()[:12]
    del hashes[SERVICE_WORKER]
    site = json.dumps({"version": version, "hashes": hashes}, indent=2)
    return files | {SERVICE_WORKER: f"const SITE = {site};\n\n".encode() + files[SERVICE_WORKER]}


def _hash(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def earlier_files(folder: Path) -> set[str]:
    """Check that a site may be written to the folder, and return the files of any earlier one."""
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file: name a folder")
    with suppress(FileNotFoundError, ValueError, TypeError):
        names = json.loads((folder / LISTING).read_bytes())
        return {name for name in names if folder.resolve() in (folder / name).resolve().parents}
    if any(not path.name.startswith(".") for path in folder.glob("*")):  # `.git` may stay
        raise CommandError(f"{folder} holds other files: name an empty folder, or an earlier site")
    return set()


def write_site(files: Files, folder: Path) -> None:
    """Write the site over any earlier one, and leave other files in the folder alone."""
    files, earlier = sealed(files), earlier_files(folder)
    folder.mkdir(parents=True, exist_ok=True)
    _list(earlier | files.keys(), folder)  # so that a run that stops leaves no file unowned
    # The service worker goes last, because it is what tells browsers of a new version.
    for name in sorted(files, key=lambda name: name == SERVICE_WORKER):
        (folder / name).parent.mkdir(exist_ok=True)
        write_atomically(folder / name, files[name])
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    _list(set(files), folder)


def _list(names: set[str], folder: Path) -> None:
    write_atomically(folder / LISTING, json.dumps(sorted(names), indent=2).encode())
