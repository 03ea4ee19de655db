"""The "Don't switch off" picture. It is a bitmap because boot.py cannot use the game's code."""

import io

from tools.art.canvas import Tile, read_drawings

_LINES = (  # text, scale, top
    ("Don't", 3, 14),
    ("switch off", 2, 46),
    ("Setting up the drive.", 1, 84),
    ("This takes a few seconds.", 1, 96),
)


def warning_bitmap() -> bytes:
    font, tile = read_drawings("font"), Tile(160, 128, 0)
    for text, scale, y in _LINES:
        left = (tile.width - 6 * scale * len(text)) // 2
        for place, letter in enumerate(text):
            tile.stamp(font.get(letter, []), left + 6 * scale * place, y, 1, scale)
    file = io.BytesIO()
    tile.image.point(lambda ink: 255 * ink, "1").save(file, "BMP")
    return file.getvalue()
