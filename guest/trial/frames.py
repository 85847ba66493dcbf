"""Pictures of a screen, held in strips. Frames share the strips that did not change, and each is compressed once."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from deskproof.guest.x11.screenshot import as_rgb, png_of, scanlines

_ADLER = 65521
_ZLIB_HEAD, _LAST_BLOCK = b"\x78\x5e", b"\x03\x00"


class Strip:
    """Whole rows of pixels, as `grab` gives them."""

    def __init__(self, pixels: bytes, width: int) -> None:
        self._pixels, self._width = pixels, width
        self.packed, self.length, self.checksum = b"", 0, 0

    def pack(self) -> int:
        """Gives how many bytes that added, which is 0 the second time."""
        if self.packed:
            return 0
        lines = scanlines(as_rgb(self._pixels), self._width, 3 * self._width)
        packer = zlib.compressobj(3, wbits=-15)
        self.length, self.checksum, self._pixels = len(lines), zlib.adler32(lines), b""
        self.packed = packer.compress(lines) + packer.flush(zlib.Z_FULL_FLUSH)  # So that any strip may follow it.
        return len(self.packed)


class Frame(NamedTuple):
    t: int
    width: int
    height: int
    strips: Sequence[Strip]

    def pack(self) -> int:
        return sum(strip.pack() for strip in self.strips)

    def png(self) -> bytes:
        self.pack()
        low, high = 1, 0
        for strip in self.strips:  # The Adler-32 of the whole, from those of its parts.
            high = (high + (strip.checksum >> 16) + strip.length * (low - 1)) % _ADLER
            low = (low + (strip.checksum & 0xFFFF) - 1) % _ADLER
        parts = _ZLIB_HEAD, *(strip.packed for strip in self.strips), _LAST_BLOCK, struct.pack(">HH", high, low)
        return png_of(b"".join(parts), self.width, self.height)
