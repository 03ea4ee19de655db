"""Heap, measured on the 32-bit MicroPython."""

import random
import re
from contextlib import closing
from pathlib import Path

from badge.keys import NAMES, A
from badge.store.load_state import open_store
from badge.store.records import FILE_NAME
from badge.store.state import Store
from tools import CommandError
from tools.bench.tour import HEAP_KB, Tour, worst_settings
from tools.simulator.folder import FolderDrive
from tools.vm import host

_PLAYFUL = (2, 4, 0.3, 0.6, 2, 1, 2, 2)  # each key's share: mostly at the table, seldom in a menu


def sizes(folder: Path) -> dict[str, int]:
    """The expert's model is counted whole, although it is read from flash a row at a time."""
    game, memory = map(int, host.output([host.find_micropython()], folder, "sizes").split())
    model = max(path.stat().st_size for path in folder.glob("engine/games/*/bots/*.bin"))
    return {"game_state_bytes": game, "expert_model_bytes": model, "expert_memory_bytes": memory}


def by_part(folder: Path, game: str) -> dict[str, int]:
    capped = [host.find_micropython(), "-X", f"heapsize={HEAP_KB}k"]
    lines = (line.split() for line in host.output(capped, folder, "parts", game).splitlines())
    return {f"{name}_bytes": int(size) for _, name, size in lines}


def endurance(tour: Tour) -> dict[str, int]:
    """Free heap at the title after each game: the least in the first half, and in the second."""
    checkpoints = tour.replay()
    pairs = zip(checkpoints, tour.saves, strict=True)
    middle = len(checkpoints) // 2
    early, late = checkpoints[:middle], checkpoints[middle:]
    return {
        "games": len(checkpoints),
        "games_played_as_on_cpython": sum(each.saves == saves for each, saves in pairs),
        "names": tour.names,
        "free_bytes_early": min(checkpoint.free for checkpoint in early),
        "free_bytes_late": min(checkpoint.free for checkpoint in late),
        "largest_block_early": min(checkpoint.largest_block for checkpoint in early),
        "largest_block_late": min(checkpoint.largest_block for checkpoint in late),
    }


def monkey(folder: Path, game: str, heap_kb: int, presses: int, seed: int = 0) -> int:
    """Random presses from the game's largest table, which raise if it fails. Returns the names."""
    (folder / FILE_NAME).unlink(missing_ok=True)
    with closing(FolderDrive(folder)) as drive:
        store = Store(drive)
        open_store(store, lambda: None)
        store.settings = worst_settings(game).pack()
        store.save()
    keys = random.Random(seed).choices(range(len(NAMES)), _PLAYFUL, k=presses)
    (folder / "keys.bin").write_bytes(bytes([A, A, *keys]))
    capped = [host.find_micropython(), "-X", f"heapsize={heap_kb}k"]
    return int(re.findall(r"n_qstr=(\d+)", host.output(capped, folder, "replay"))[0])


def smallest_heap_kb(tour: Tour) -> int:
    """Going down a kilobyte at a time, because a heap that fails may be above one that works."""
    heap_kb = HEAP_KB
    try:
        while [checkpoint.saves for checkpoint in tour.replay(heap_kb - 1)] == tour.saves:
            heap_kb -= 1
    except CommandError as error:
        if "MemoryError" not in str(error):
            raise
    return heap_kb
