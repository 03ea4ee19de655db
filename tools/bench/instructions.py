"""A bot's time per turn, from instructions counted by valgrind on the 64-bit MicroPython."""

import re
import shutil
import tempfile
from pathlib import Path

from tools.vm import host

_INSTRUCTIONS_A_MS = 70_000  # on this VM, for one millisecond of the badge
_HEAP = "heapsize=200k"  # its objects are twice the badge's size


def turn_times(folder: Path, level: str, hands: int) -> dict[str, float]:
    valgrind = shutil.which("valgrind")
    if not valgrind:
        raise host.MissingToolError("counting instructions needs valgrind")
    with tempfile.TemporaryDirectory() as counts:
        counter = [valgrind, "-q", "--tool=callgrind", "--dump-before=getenv", "--dump-line=no"]
        counter += [f"--callgrind-out-file={counts}/count", str(host.find_micropython(64))]
        turns = int(host.output([*counter, "-X", _HEAP], folder, "turns", level, hands).split()[0])
        dumps = sorted(Path(counts).glob("count.*"), key=lambda path: int(path.suffix[1:]))
        # The last dump ends the last turn, and every second one before it ends another.
        times = [_instructions(path) / _INSTRUCTIONS_A_MS for path in dumps[::-2][:turns]]
    return {
        "turns": turns,
        "mean_ms": round(sum(times) / turns, 1),
        "worst_ms": round(max(times), 1),
    }


def _instructions(dump: Path) -> int:
    return int(re.findall(r"^totals: (\d+)", dump.read_text(), re.MULTILINE)[0])
