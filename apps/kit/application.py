"""Qt as every app has it, whatever the desktop's own settings."""

import os
import sys
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication, QWidget

from deskproof.core.garbage import no_collection

T = TypeVar("T")

_FROM_THE_DESKTOP = (
    "QT_QPA_PLATFORMTHEME",
    "QT_STYLE_OVERRIDE",
    "QT_SCALE_FACTOR",
    "QT_SCREEN_SCALE_FACTORS",
    "QT_PLUGIN_PATH",
    "QT_IM_MODULE",
    "SESSION_MANAGER",
)
_FIXED = {
    "LC_ALL": "C.UTF-8",
    "QT_ENABLE_HIGHDPI_SCALING": "0",
    "QT_FONT_DPI": "96",
    "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
    "QT_XCB_GL_INTEGRATION": "none",
}


def ignore_desktop_settings() -> None:
    """For a process of our own, before it makes its QApplication."""
    for name in _FROM_THE_DESKTOP:
        os.environ.pop(name, None)
    os.environ.update(_FIXED)


def new_application(*arguments: str, scale: int = 100) -> QApplication:
    if sys.platform == "win32":
        # FreeType, as on Linux, so that text takes the same room. Offscreen, it must be told where other scripts are.
        os.environ.setdefault("QT_QPA_PLATFORM", "windows:fontengine=freetype")
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(os.environ["SYSTEMROOT"], "Fonts"))
    QApplication.setDesktopSettingsAware(False)
    os.environ["QT_SCALE_FACTOR"] = str(scale / 100)
    try:
        return QApplication([*arguments, "-style", "Fusion"])
    finally:
        del os.environ["QT_SCALE_FACTOR"]  # Qt has read it, and a child process must not.


@cache
def screen_scale() -> int:
    """In per cent. A process has one for its life."""
    return round(100 * QApplication.primaryScreen().devicePixelRatio())


def top_widgets() -> list[QWidget]:
    return _uncollected(QApplication.topLevelWidgets)


def top_windows() -> list[QWindow]:
    return _uncollected(QApplication.topLevelWindows)


def _uncollected(listing: Callable[[], list[T]]) -> list[T]:
    """A collection while PySide wraps Qt's list would delete a discarded widget that is still in it, and crash."""
    with no_collection():
        return listing()
