"""The site's icon, for the tab and the home screen: three of the game's cards on its felt."""

import io

from PIL import Image

from tools.art.canvas import Tile, read_drawings
from ui.colors import BLUE, INK, RED, RGB, WHITE

_SIDE = 64  # a phone may crop all but the middle 80%
_SIZES = (192, 512)


def icons() -> dict[str, bytes]:
    """Draw the icon, and return a PNG of each size by its file name."""
    letter, heart = read_drawings("ranks")["C"], read_drawings("pips")["♥"]
    back = Tile(21, 30).card(BLUE, WHITE)
    face = Tile(24, 36).card(WHITE, INK).centre(letter, 11, RED, scale=2)
    face.stamp(heart, 3, 3, RED).stamp(heart[::-1], 16, 28, RED)
    icon = Tile(_SIDE, _SIDE).image
    for card, place in ((back, (12, 18)), (back, (31, 18)), (face, (20, 13))):
        icon.paste(card.image, place)
    icon.putpalette(b"".join(rgb.to_bytes(3, "big") for rgb in RGB))
    files = {}
    for size in _SIZES:
        png = io.BytesIO()
        icon.resize((size, size), Image.Resampling.NEAREST).save(png, "PNG")
        files[f"icon-{size}.png"] = png.getvalue()
    return files
