"""The picture of the taskbar, for the one on an X display and the one offscreen. No look changes it."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.application import screen_scale
from deskproof.core.catalog import spec_of
from deskproof.core.language import tr
from deskproof.core.layout import TASKBAR, Size, taskbar_button
from deskproof.core.looks import STANDARD

_GROUND, _BUTTON, _FRONT, _INK = "#171b24", "#2c3342", "#2b5fe3", "#ffffff"


def taskbar_picture(screen: Size, apps: Sequence[str], running: Collection[str], front: str) -> QImage:
    """`screen` is in points."""
    picture = QImage(*Size(screen.width, TASKBAR).scaled(screen_scale()), QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(screen_scale() / 100)
    picture.fill(QColor(_GROUND))
    with QPainter(picture) as painter:
        painter.setFont(theme.font_of(STANDARD.font, 13))
        painter.setPen(QColor(_INK))
        for place, spec in enumerate(map(spec_of, apps)):
            if spec.name in running:
                box = QRect(*taskbar_button(screen, place, len(apps))).translated(0, TASKBAR - screen.height)
                painter.fillRect(box, QColor(_FRONT if spec.name == front else _BUTTON))
                painter.drawPixmap(box.x() + 10, box.y() + 7, icons.drawn(spec.icon, _INK))
                room = box.adjusted(34, 0, -6, 0)
                title = painter.fontMetrics().elidedText(tr(spec.title), Qt.TextElideMode.ElideRight, room.width())
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)
    return picture
