"""What an agent is shown after a step."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from PIL import Image, ImageOps

from deskproof.core.actions import Action, Invalid, Zoom, singles
from deskproof.core.layout import Size
from deskproof.guest.x11.screenshot import png


class Parts(NamedTuple):
    """Those of an observation that are wanted. One that is not may be left empty."""

    screenshot: bool = True
    tree: bool = True


WHOLE = Parts()


@dataclass(frozen=True)
class Observation:
    pixels: bytearray
    """RGB, row by row. Nobody else holds it."""
    size: Size
    tree: str
    message: str = ""
    """Why the last action was not taken."""

    @cached_property
    def png(self) -> bytes:
        return png(self.pixels, *self.size)

    def image(self) -> Image.Image:
        return Image.frombytes("RGB", self.size, self.pixels)

    def after(self, action: Action | None) -> "Observation":
        """With the message of an invalid action, or enlarged by a zoom."""
        if isinstance(action, Invalid):
            return replace(self, message=action.message)
        last = singles(action)[-1] if action else None
        return self.zoomed(last) if self.pixels and isinstance(last, Zoom) else self

    def zoomed(self, region: Zoom) -> "Observation":
        """As large as the screen lets it be, at the top left, with black for the rest."""
        part = self.image().crop((region.x, region.y, region.x + region.width, region.y + region.height))
        return replace(self, pixels=bytearray(ImageOps.pad(part, self.size, centering=(0, 0)).tobytes()))
