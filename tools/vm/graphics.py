"""Prints the heap that each kind of display object takes. It runs on the VM and on the firmware."""

import gc

import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_COPIES = 12  # so that a stray scrap counts for little


def _weigh(make: "Callable[[], object]") -> int:
    heap: Any = gc
    made: list[object] = [None] * _COPIES
    make()
    heap.collect()
    before = heap.mem_alloc()
    for place in range(_COPIES):
        made[place] = make()
    heap.collect()
    return int(heap.mem_alloc() - before) // _COPIES


def main() -> None:
    sheet, palette = displayio.Bitmap(60, 9, 2), displayio.Palette(2)

    def grid(columns: int, rows: int) -> object:
        shape: Any = {"width": columns, "height": rows, "tile_width": 6, "tile_height": 9}
        return displayio.TileGrid(sheet, pixel_shader=palette, **shape)

    print("weight font", _weigh(lambda: displayio.Bitmap(600, 9, 2)))
    print("weight cards", _weigh(lambda: displayio.Bitmap(208, 19, 16)))
    print("weight ink", _weigh(lambda: displayio.Palette(2)))
    print("weight palette", _weigh(lambda: displayio.Palette(16)))
    print("weight sprite", _weigh(lambda: grid(1, 1)))
    print("weight line", _weigh(lambda: grid(26, 1)))
    print("weight backdrop", _weigh(lambda: grid(1, 128)))
    print("weight group", _weigh(displayio.Group))
