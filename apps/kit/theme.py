"""The look that the application wears. Nothing is taken from the desktop, so the pixels are the same everywhere."""

import os
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from deskproof.apps.kit.translation import fallback_families, follow_language
from deskproof.core.looks import FONTS, STANDARD, LookSpec

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

LOOK_FONTS = {
    "title": (20, 600),
    "heading": (15, 600),
    "strong": (13, 600),
    "page": (14, 400),
    "small": (12, 400),
    "section": (11, 600),
}
"""Size and weight."""

PALETTE = {
    "window": ("Window",),
    "surface": ("Base", "Light"),
    "face": ("Button",),
    "hover": ("AlternateBase",),
    "border": ("Midlight",),
    "outline": ("Mid", "Dark"),
    "text": ("WindowText", "Text", "ButtonText"),
    "muted": ("BrightText",),
    "faint": ("PlaceholderText",),
    "danger": ("LinkVisited",),
    "accent": ("Highlight", "Accent"),
    "accent_text": ("Link",),
    "on_accent": ("HighlightedText",),
    "inverse": ("ToolTipBase",),
    "on_inverse": ("ToolTipText",),
}
"""Qt's roles for each of ours. Those that Qt has no use for here carry the colours of labels and rules."""

_worn: tuple[str, LookSpec] | None = None
_forget: list[Callable[[], None]] = []


def package_file(package: str, *name: str) -> str:
    """A file of an installed package, which need not be imported."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"The package {package} is missing. Install Deskproof again.")
    return os.path.join(os.path.dirname(spec.origin), *name)


def kept(function: F) -> F:
    """Keeps a function's results until the look changes."""
    keeping = lru_cache(maxsize=8192)(function)
    _forget.append(keeping.cache_clear)
    return cast(F, keeping)


def look() -> LookSpec:
    return _worn[1] if _worn else STANDARD


@kept
def colour(role: str) -> QColor:
    """Shared, so copy it before changing it."""
    return QColor(look().colours[role][_worn is not None and _worn[0] == "dark"])


@kept
def font(size: int = 13, weight: int = 400) -> QFont:
    """Shared, so copy it before changing it. `size` is that in the standard look."""
    return font_of(look().font, size + look().text, weight)


def font_of(family: str, size: int, weight: int = 400) -> QFont:
    result = QFont([*map(_loaded, dict.fromkeys((family, STANDARD.font))), *fallback_families()])
    result.setPixelSize(size)
    if weight != 400:
        if variable := "wght]" in FONTS[family][1]:  # `setBold` cannot make a variable font bold.
            result.setVariableAxis(QFont.Tag("wght"), weight)
        if not variable or fallback_families():
            result.setBold(weight > 500)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def ordered(*items: T) -> list[T]:
    """Tools or columns, in the order that a seeded look has drawn."""
    return look().arrangement.ordered(items)


def spaced(pixels: int) -> int:
    """A gap or a margin of the standard look, in this one."""
    return round(pixels * look().spacing)


def row_height(pixels: int) -> int:
    """The height of a row of the standard look, in this one."""
    return 2 * round(pixels * look().rows / 2)


def use(theme: str, spec: LookSpec = STANDARD) -> None:
    """Dresses the whole application. Call it before making a window."""
    global _worn
    if not follow_language(package_file) and _worn == (theme, spec):
        return
    if _worn is None:
        QApplication.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        QApplication.setCursorFlashTime(0)
        QApplication.setEffectEnabled(Qt.UIEffect.UI_General, False)
    _worn = theme, spec
    for forget in _forget:
        forget()
    palette = QPalette()
    for role, uses in PALETTE.items():
        for used_as in uses:
            palette.setColor(QPalette.ColorRole[used_as], colour(role))
    for ink in PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[ink], colour("faint"))
    QApplication.setPalette(palette)
    QApplication.setFont(font())
    QToolTip.setPalette(palette)
    QToolTip.setFont(font())


@cache
def _loaded(family: str) -> str:
    package, *files = FONTS[family]
    for file in files:
        QFontDatabase.addApplicationFont(package_file(package, "files", file))
    return family
