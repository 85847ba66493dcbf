"""The pixels of an X display, and pixels as a PNG, with no Qt."""

import struct
import zlib
from typing import Any

from Xlib import X

_STRIP_BYTES = 1 << 17
"""python-xlib copies all that it has of a reply for each part that arrives, so one large reply is slow."""


def grab(root: Any, width: int, height: int) -> bytes:
    """Four bytes a pixel: blue, green, red and one unused."""
    step = max(_STRIP_BYTES // (4 * width), 1)
    return b"".join(
        root.get_image(0, top, width, min(step, height - top), X.ZPixmap, 0xFFFFFFFF).data
        for top in range(0, height, step)
    )


def as_rgb(grabbed: bytes) -> bytearray:
    rgb = bytearray(len(grabbed) // 4 * 3)
    for channel in range(3):
        rgb[channel::3] = grabbed[2 - channel :: 4]
    return rgb


def png(rgb: bytes | bytearray, width: int, height: int) -> bytes:
    rows = b"\0" + b"\0".join(rgb[at : at + 3 * width] for at in range(0, len(rgb), 3 * width))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 3), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
