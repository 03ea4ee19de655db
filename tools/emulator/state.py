"""The state folder, which carries a badge's memories from one run to the next."""

import itertools
import json
import shutil
from pathlib import Path

from tools.emulator.badge import Badge
from tools.emulator.chip.clock import SECOND
from tools.emulator.chip.firmware import Firmware
from tools.emulator.chip.flash import NVM_SIZE, QSPI_SIZE, Storage
from tools.emulator.console import CODE_STARTED
from tools.emulator.drive import copy_bundle
from tools.emulator.outcome import BadInput

QSPI_FILE, NVM_FILE, DIGEST_FILE = "qspi.img", "nvm.bin", "bundle.json"


def load(folder: Path, firmware: Firmware, bundle: Path) -> Storage:
    """Read the memories, creating them if need be, with the bundle on the drive."""
    image, nvm, digests = folder / QSPI_FILE, folder / NVM_FILE, folder / DIGEST_FILE
    if not image.exists():
        folder.mkdir(parents=True, exist_ok=True)
        digests.unlink(missing_ok=True)
        save(folder, freshly_formatted(firmware))
    if (image.stat().st_size, nvm.stat().st_size) != (QSPI_SIZE, NVM_SIZE):
        raise BadInput(f"{image} or {nvm} has the wrong size")
    try:
        installed = json.loads(digests.read_text()) if digests.exists() else {}
    except ValueError as error:
        raise BadInput(f"{digests} is damaged: {error}") from error
    digests.write_text(json.dumps(copy_bundle(bundle, image, installed), indent=1))
    storage = Storage()
    storage.qspi[:], storage.nvm[:] = image.read_bytes(), nvm.read_bytes()
    return storage


def save(folder: Path, storage: Storage) -> None:
    (folder / NVM_FILE).write_bytes(storage.nvm)
    (folder / QSPI_FILE).write_bytes(storage.qspi)


def save_at_erases(folder: Path, storage: Storage, parent: Path) -> None:
    """Make parent/1, parent/2, ... what a cut after each coming erase would leave in folder."""
    numbers = itertools.count(1)

    def save_copy() -> None:
        copy = parent / str(next(numbers))
        copy.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / DIGEST_FILE, copy)
        save(copy, storage)

    storage.on_erase = save_copy


def freshly_formatted(firmware: Firmware) -> Storage:
    """Boot once on blank flash, so that the firmware lays out CIRCUITPY itself."""
    storage = Storage()
    badge = Badge(firmware, storage, seed=0, time_limit=10 * SECOND, output=lambda _: None)
    badge.run_until(lambda: badge.console.seen(CODE_STARTED))
    return storage
