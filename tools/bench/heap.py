"""Heap, measured on the 32-bit MicroPython."""

from pathlib import Path

from tools import CommandError
from tools.bench.tour import HEAP_KB, Tour
from tools.vm import host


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
    if [checkpoint.saves for checkpoint in checkpoints] != tour.saves:
        raise CommandError("MicroPython and CPython played different moves")
    middle = len(checkpoints) // 2
    early, late = checkpoints[:middle], checkpoints[middle:]
    return {
        "games": len(checkpoints),
        "names": tour.names,
        "free_bytes_early": min(checkpoint.free for checkpoint in early),
        "free_bytes_late": min(checkpoint.free for checkpoint in late),
        "largest_block_early": min(checkpoint.largest_block for checkpoint in early),
        "largest_block_late": min(checkpoint.largest_block for checkpoint in late),
    }


def smallest_heap_kb(tour: Tour) -> int:
    """Going down a kilobyte at a time, because a heap that fails may be above one that works."""
    heap_kb = HEAP_KB
    try:
        while tour.replay(heap_kb - 1):
            heap_kb -= 1
    except CommandError as error:
        if "MemoryError" not in str(error):
            raise
    return heap_kb
