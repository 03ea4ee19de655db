"""As much of CircuitPython's bitmaptools as the game uses."""

from typing import BinaryIO

from tools.web.browser.displayio import Bitmap


def readinto(
    bitmap: Bitmap, file: BinaryIO, bits_per_pixel: int, *, reverse_pixels_in_element: bool = False
) -> None:
    """Fill the bitmap from rows of packed pixels, each of which starts at a whole byte."""
    shifts = range(0, 8, bits_per_pixel)[:: -1 if reverse_pixels_in_element else 1]
    mask = (1 << bits_per_pixel) - 1
    unpacked = [bytes(byte >> shift & mask for shift in shifts) for byte in range(256)]
    row_bytes = (bitmap.width * bits_per_pixel + 7) // 8
    bitmap.pixels = b"".join(
        b"".join(unpacked[byte] for byte in file.read(row_bytes))[: bitmap.width]
        for _ in range(bitmap.height)
    )
