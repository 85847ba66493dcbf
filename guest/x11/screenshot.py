"""The pixels of an X display, and pixels as a PNG, with no Qt."""

import struct
import zlib
from typing import Any

from Xlib import X

Pixels = bytes | bytearray | memoryview
_STRIP_BYTES = 1 << 17
"""python-xlib copies all that it has of a reply for each part that arrives, so one large reply is slow."""


def strip_rows(width: int) -> int:
    return max(_STRIP_BYTES // (4 * width), 1)


def grab(window: Any, width: int, height: int, top: int = 0, left: int = 0) -> bytes:
    """Four bytes a pixel: blue, green, red and one unused."""
    step = strip_rows(width)
    return b"".join(
        window.get_image(left, top + row, width, min(step, height - row), X.ZPixmap, 0xFFFFFFFF).data
        for row in range(0, height, step)
    )


def as_rgb(grabbed: bytes) -> bytearray:
    rgb = bytearray(len(grabbed) // 4 * 3)
    for channel in range(3):
        rgb[channel::3] = grabbed[2 - channel :: 4]
    return rgb


def png(rgb: Pixels, width: int, height: int) -> bytes:
    """The rows may be padded."""
    return png_of(zlib.compress(scanlines(rgb, width, len(rgb) // height), 3), width, height)


def scanlines(rgb: Pixels, width: int, stride: int) -> bytes:
    view = memoryview(rgb)
    return b"\0".join([b"", *(view[at : at + 3 * width] for at in range(0, len(rgb), stride))])


def png_of(compressed: bytes, width: int, height: int) -> bytes:
    """From its scanlines as a zlib stream."""
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + compressed, b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
