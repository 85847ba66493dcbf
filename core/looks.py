"""The looks: one record for each, from which the apps take every font, colour, shape and spacing."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Colours = Mapping[str, tuple[str, str]]
"""By role: in the light theme, and in the dark one."""

FONTS = {
    "Inter": ("fontpkg_inter", "Inter[opsz,wght].ttf"),
}
"""By family: its package, and its upright files there."""

_COLOURS: Colours = {
    "window": ("#f4f5f8", "#16181d"),
    "surface": ("#ffffff", "#1f2229"),
    "raised": ("#ffffff", "#292d36"),
    "hover": ("#eceff4", "#30353f"),
    "border": ("#dde1e8", "#353a45"),
    "outline": ("#bfc6d2", "#4c5362"),
    "text": ("#1b2230", "#e8eaef"),
    "muted": ("#5d6779", "#9ba3b2"),
    "faint": ("#9aa2b1", "#687080"),
    "accent": ("#2b5fe3", "#4673ea"),
    "accent_hover": ("#204dc2", "#5b84f0"),
    "accent_text": ("#2454cf", "#93b1ff"),
    "accent_soft": ("#e4ecfd", "#25314f"),
    "on_accent": ("#ffffff", "#ffffff"),
    "danger": ("#c22f2f", "#ff8f8a"),
    "danger_soft": ("#fde9e8", "#45262a"),
    "success": ("#17753f", "#6fd79b"),
    "success_soft": ("#e1f5e8", "#1d3a2b"),
    "warning": ("#8f5a00", "#f2c261"),
    "warning_soft": ("#fdf1d6", "#403419"),
    "violet": ("#6b3fc9", "#c0a5ff"),
    "violet_soft": ("#eee7fd", "#342a52"),
    "teal": ("#0c7078", "#6cd3db"),
    "teal_soft": ("#dcf3f5", "#1a3a3f"),
    "inverse": ("#232936", "#e8eaef"),
    "on_inverse": ("#ffffff", "#1b2230"),
    "title_bar": ("#232936", "#3a4150"),
    "scrim": ("#66141a26", "#99000000"),
    "face": ("#ffffff", "#1f2229"),
    "bar": ("#ffffff", "#1f2229"),
    "side": ("#f4f5f8", "#16181d"),
    "on_title_bar": ("#ffffff", "#ffffff"),
}
"""`face` is a button's ground, `bar` a toolbar's and `side` a sidebar's."""


class LookSpec(NamedTuple):
    font: str = "Inter"
    text: int = 0
    """Pixels that are added to the size of every text."""
    control: int = 32
    """The height of a button or a field."""
    rows: float = 1
    """Multiplies the heights of the rows of lists and tables."""
    spacing: float = 1
    """Multiplies gaps, margins and a button's padding."""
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
    """What the buttons of a toolbar show."""
    colours: Colours = _COLOURS


STANDARD = LookSpec()
