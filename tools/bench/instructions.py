"""A bot's time per turn, from instructions counted by valgrind on the 64-bit MicroPython."""

import re
import shutil
import tempfile
from pathlib import Path

from tools import CommandError
from tools.vm import host

_INSTRUCTIONS_A_MS = 70_000  # on this VM, for one millisecond of the badge
_HEAP = "heapsize=200k"  # its objects are twice the badge's size
_COUNT_EACH_TURN = ("-q", "--tool=callgrind", "--zero-before=getenv", "--dump-before=unsetenv")


def turn_times(folder: Path, level: str, hands: int, game: str) -> dict[str, float]:
    valgrind = shutil.which("valgrind")
    if not valgrind:
        raise host.MissingToolError("counting instructions needs valgrind")
    with tempfile.TemporaryDirectory() as counts:
        counter = [valgrind, *_COUNT_EACH_TURN, f"--callgrind-out-file={counts}/count"]
        counter += [str(host.find_micropython(64)), "-X", _HEAP]
        turns = int(host.output(counter, folder, "turns", level, hands, game).split()[0])
        times = [_instructions(dump) / _INSTRUCTIONS_A_MS for dump in Path(counts).glob("count.*")]
    if len(times) != turns:
        raise CommandError(f"valgrind counted {len(times)} turns where {turns} were played")
    return {
        "turns": turns,
        "mean_ms": round(sum(times) / turns, 1),
        "worst_ms": round(max(times), 1),
    }


def _instructions(dump: Path) -> int:
    return int(re.findall(r"^totals: (\d+)", dump.read_text(), re.MULTILINE)[0])
