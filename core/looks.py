"""The looks: one record for each, from which the apps take every font, colour, shape, spacing and place."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

import msgspec

from deskproof.core import palettes
from deskproof.core.errors import DeskproofError

T = TypeVar("T")

FONTS = {
    "Inter": ("fontpkg_inter", "Inter[opsz,wght].ttf"),
    "Arimo": ("fontpkg_arimo", "Arimo[wght].ttf"),
    "Roboto": ("fontpkg_roboto", "Roboto[wdth,wght].ttf"),
    "Atkinson Hyperlegible": (
        "fontpkg_atkinson_hyperlegible",
        "AtkinsonHyperlegible-Regular.ttf",
        "AtkinsonHyperlegible-Bold.ttf",
    ),
    "IBM Plex Sans": ("fontpkg_ibm_plex_sans", "IBMPlexSans[wdth,wght].ttf"),
    "Source Serif 4": ("fontpkg_source_serif_4", "SourceSerif4[opsz,wght].ttf"),
    "Inconsolata": ("fontpkg_inconsolata", "Inconsolata[wdth,wght].ttf"),
}
"""By family: its package, and its upright files there."""


class Arrangement(msgspec.Struct, frozen=True):
    """What `look=seeded` draws beside a look. Each field is an option in an app's world, of the same name."""

    sidebar: Literal["left", "right"] = "left"
    reading: Literal["beside", "below"] = "beside"
    """Where the reading pane lies, from the list."""
    order: int = 0
    """The number of a permutation, for `ordered`."""
    synonyms: str = ""
    """Such as `Reply=Respond;New case=Log a case`, in English."""

    def ordered(self, items: Iterable[T]) -> list[T]:
        left, found, rest = list(items), [], self.order
        while left:
            rest, place = divmod(rest, len(left))
            found.append(left.pop(place))
        return found


class LookSpec(msgspec.Struct, frozen=True):
    font: str = "Inter"
    text: int = 0
    """Pixels that are added to the size of every text."""
    control: int = 32
    """The height of a button or a field."""
    rows: float = 1
    """Multiplies the heights of the rows of lists and tables."""
    spacing: float = 1
    """Multiplies gaps, margins and a button's padding. The smallest screen has no room for more than 1."""
    roundness: float = 1
    """Multiplies the radius of every corner."""
    edge: int = 1
    """The width of a control's outline."""
    bevels: bool = False
    icon_stroke: float = 2
    """In a square of 24."""
    icon_wash: float = 0
    """How strongly an icon is filled, from 0 to 1."""
    button_icon: int = 16
    tools: Literal["mixed", "icons", "words"] = "mixed"
    """What tools and the items of menus show. A tool that has no room for words always shows its icon."""
    colours: palettes.Colours = msgspec.field(default_factory=lambda: palettes.STANDARD)
    held_out: bool = False
    """It belongs to the test split alone."""
    arrangement: Arrangement = Arrangement()


STANDARD = LookSpec()
LOOKS = {
    "standard": STANDARD,
    "classic": LookSpec(
        "Arimo",
        text=-1,
        control=26,
        rows=0.84,
        spacing=0.7,
        roundness=0,
        bevels=True,
        icon_stroke=1.6,
        icon_wash=0.3,
        colours=palettes.CLASSIC,
    ),
    "touch": LookSpec("Roboto", text=2, control=38, rows=1.2, roundness=3.2, button_icon=20, colours=palettes.TOUCH),
    "contrast": LookSpec(
        "Atkinson Hyperlegible", text=2, control=34, roundness=0.5, edge=2, icon_stroke=2.8, colours=palettes.CONTRAST
    ),
    "icons": LookSpec(
        "IBM Plex Sans",
        rows=0.94,
        roundness=0.4,
        icon_stroke=1.6,
        button_icon=20,
        tools="icons",
        colours=palettes.ICONS,
    ),
    "paper": LookSpec(
        "Source Serif 4",
        text=1,
        rows=1.06,
        roundness=0.6,
        icon_stroke=1.3,
        tools="words",
        colours=palettes.PAPER,
        held_out=True,
    ),
    "terminal": LookSpec(
        "Inconsolata", text=1, control=28, rows=0.9, spacing=0.85, roundness=0, colours=palettes.TERMINAL, held_out=True
    ),
}
SEEDED = "seeded"


def read_look(options: Mapping[str, str]) -> LookSpec:
    """From the options in an app's world."""
    fix = "Launch the run with the release of Deskproof that set it up."
    if (name := options.get("look", "standard")) not in LOOKS:
        raise DeskproofError(f"There is no look {name[:80]!r}", fix)
    try:
        return msgspec.structs.replace(LOOKS[name], arrangement=msgspec.convert(options, Arrangement, strict=False))
    except msgspec.ValidationError as error:
        raise DeskproofError(f"The look cannot be shown: {error}", fix) from None
