"""Qt as every app has it, whatever the desktop's own settings."""

import os

from PySide6.QtWidgets import QApplication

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


def new_application(*arguments: str) -> QApplication:
    QApplication.setDesktopSettingsAware(False)
    return QApplication([*arguments, "-style", "Fusion"])
