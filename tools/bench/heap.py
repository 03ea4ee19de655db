"""Heap, measured on the 32-bit MicroPython."""

import random
import re
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from badge.keys import NAMES, A
from badge.store.load_state import open_store
from badge.store.records import FILE_NAME
from badge.store.state import Store
from tools import CommandError
from tools.bench.recording import Recording
from tools.simulator.folder import FolderDrive
from tools.vm import host
from ui.settings import Settings

HEAP_KB = 139  # leaves as much free as the badge has
SPARE_KB = 4  # with so much less, no allocation may be refused
_PLAYFUL = (2, 4, 0.3, 0.6, 2, 1, 2, 2)  # each key's share: mostly at the table, seldom in a menu


@dataclass(frozen=True)
class Checkpoint:
    """The VM's state when it is back at the title after a game."""

    saves: int  # a checksum of everything saved
    free: int
    largest_block: int


def run_keys(folder: Path, stored: bytes, keys: bytes, heap_kb: int, *options: str) -> str:
    """Press the keys on the VM, and return what it prints. Any error in the game is raised."""
    (folder / FILE_NAME).write_bytes(stored)
    (folder / "keys.bin").write_bytes(keys)
    capped = [host.find_micropython(), "-X", f"heapsize={heap_kb}k"]
    return host.output(capped, folder, "replay", *options)


def replay(tour: Recording, heap_kb: int = HEAP_KB - SPARE_KB) -> tuple[list[Checkpoint], int]:
    """Return the VM's state at each of a recording's checkpoints, and the names it interned."""
    printed = run_keys(tour.folder, tour.first_file, bytes(tour.keys), heap_kb)
    _, *lines, last = printed.splitlines()
    names = int(re.findall(r"n_qstr=(\d+)", last)[0])
    return [Checkpoint(*map(int, line.split())) for line in lines], names


def sizes(folder: Path) -> dict[str, int]:
    """Return the sizes of a game's state, of the largest weight file, and of the bots' memory."""
    game, memory = map(int, host.output([host.find_micropython()], folder, "sizes").split())
    model = max(path.stat().st_size for path in folder.glob("engine/games/*/bots/*.bin"))
    return {"game_state_bytes": game, "expert_model_bytes": model, "expert_memory_bytes": memory}


def by_part(folder: Path, game: str) -> dict[str, int]:
    capped = [host.find_micropython(), "-X", f"heapsize={HEAP_KB}k"]
    lines = (line.split() for line in host.output(capped, folder, "parts", game).splitlines())
    return {f"{name}_bytes": int(size) for _, name, size in lines}


def endurance(tour: Recording) -> dict[str, int]:
    """Return the least free heap at the title in the first half of a tour, and in the second."""
    checkpoints, names = replay(tour)
    pairs = zip(checkpoints, tour.saves, strict=True)
    middle = len(checkpoints) // 2
    early, late = checkpoints[:middle], checkpoints[middle:]
    return {
        "games": len(checkpoints),
        "games_played_as_on_cpython": sum(each.saves == saves for each, saves in pairs),
        "names": names,
        "free_bytes_early": min(checkpoint.free for checkpoint in early),
        "free_bytes_late": min(checkpoint.free for checkpoint in late),
        "largest_block_early": min(checkpoint.largest_block for checkpoint in early),
        "largest_block_late": min(checkpoint.largest_block for checkpoint in late),
    }


def monkey(folder: Path, settings: Settings, heap_kb: int, presses: int, seed: int = 0) -> int:
    """Deal a game and press keys at random, raising any error. Returns the names interned."""
    (folder / FILE_NAME).unlink(missing_ok=True)
    with closing(FolderDrive(folder)) as drive:
        store = Store(drive)
        open_store(store, lambda: None)
        store.settings = settings.pack()
        store.save()
    keys = random.Random(seed).choices(range(len(NAMES)), _PLAYFUL, k=presses)
    printed = run_keys(folder, (folder / FILE_NAME).read_bytes(), bytes([A, A, *keys]), heap_kb)
    return int(re.findall(r"n_qstr=(\d+)", printed)[0])


def smallest_heap_kb(tour: Recording) -> int:
    """Return the heap in which a tour last plays, going down from the badge's by kilobytes."""
    heap_kb = HEAP_KB
    try:
        while [checkpoint.saves for checkpoint in replay(tour, heap_kb - 1)[0]] == tour.saves:
            heap_kb -= 1
    except CommandError as error:
        if "MemoryError" not in str(error):
            raise
    return heap_kb
