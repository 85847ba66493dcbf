"""Draws Qt's widgets in the look.

Each kind of widget has a style of its own, which overrides little. Qt would call into Python for every label and
layout if the whole application had one. A widget's variant is its property `look`, which `layout.looks` sets.
"""

from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFrame,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QProxyStyle,
    QScrollBar,
    QStyle,
    QWidget,
)

from deskproof.apps.kit import theme
from deskproof.apps.kit.application import screen_scale
from deskproof.apps.kit.shapes import Shape, paint_shape

SCROLL_BAR = 12

_State, _Part, _Align = QStyle.StateFlag, QStyle.SubControl, Qt.AlignmentFlag
_ENABLED, _FOCUSED, _HOVERED, _ON, _SUNKEN = (
    _State[f"State_{name}"].value for name in ("Enabled", "HasFocus", "MouseOver", "On", "Sunken")
)
_LINE = _Align.AlignLeft.value | _Align.AlignVCenter.value
_CAPTION = _LINE | Qt.TextFlag.TextShowMnemonic.value
_SHORTEST_HANDLE = 32

_FRAMES = {
    "card": Shape("surface", "border", 8),
    "lifted": Shape("raised", "accent", 8),
    "panel": Shape("raised", "outline", 10, relief="raised"),
    "dialog": Shape("raised"),
    "popup": Shape("raised", "outline", 7, relief="raised"),
    "banner": Shape("accent_soft", "accent", sides="tb"),
    "bar": Shape("bar"),
    "top": Shape("bar", "border", sides="b"),
    "bottom": Shape("bar", "border", sides="t"),
    "side": Shape("side", "border", sides="r"),
    "well": Shape("window", "border", relief="sunken"),
    "paper": Shape("surface", "outline"),
    "row": Shape("hover", radius=6),
    "tooltip": Shape("inverse", "inverse", 6, relief="raised"),
    "toast": Shape("danger_soft", "danger", 8),
}
_PADDED = {"tooltip": (10, 7, 10, 7), "toast": (15, 10, 15, 10)}
_ROLES = {role: QPalette.ColorRole[uses[0]] for role, uses in theme.PALETTE.items()}
_PLAIN_GROUNDS = {"surface": "surface", "rule": "border"}
_INKS = dict.fromkeys(("muted", "small", "section"), "muted") | {
    "error": "danger",
    "toast": "danger",
    "tooltip": "on_inverse",
}


class _Button(NamedTuple):
    ground: str | None = "face"
    line: str | None = "outline"
    ink: str = "text"
    padding: tuple[int, int] = (15, 15)
    """At its left and its right."""
    centred: bool = True


_BUTTONS = {
    "": _Button(),
    "primary": _Button("accent", "accent", "on_accent"),
    "danger": _Button(ink="danger"),
    "flat": _Button(None, None, padding=(9, 9)),
    "link": _Button(None, None, "accent_text", (9, 9)),
    "item": _Button(None, None, padding=(11, 11), centred=False),
    "current": _Button("accent_soft", None, "accent_text", (11, 11), centred=False),
    "select": _Button("surface", padding=(10, 29), centred=False),
    "segment": _Button(padding=(13, 13)),
}


def dress(widget: QWidget, variant: str) -> None:
    """Qt draws a label, or a frame of one colour, from the palette alone."""
    if isinstance(widget, QLabel):
        widget.setForegroundRole(_ROLES[_INKS.get(variant, "text")])
        if variant in _PADDED:
            widget.setStyle(_style(_FrameStyle))
            widget.setContentsMargins(*_PADDED[variant])
    elif isinstance(widget, QAbstractButton):
        widget.setStyle(_style(_ButtonStyle))
        widget.setIconSize(QSize(theme.look().button_icon, theme.look().button_icon))
    elif isinstance(widget, QLineEdit | QPlainTextEdit):
        widget.setStyle(_style(_FieldStyle))
    elif variant in _PLAIN_GROUNDS:
        widget.setBackgroundRole(_ROLES[_PLAIN_GROUNDS[variant]])
        widget.setAutoFillBackground(True)
    elif isinstance(widget, QFrame) and (shape := _FRAMES.get(variant)):
        widget.setStyle(_style(_FrameStyle))
        widget.setContentsMargins(*[int(shape.line is not None and shape.sides == "ltrb")] * 4)
        widget.setAttribute(Qt.WidgetAttribute.WA_Hover, variant == "row")
        widget.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not shape.radius and _whole_pixels())
    widget.update()


def dress_bar(bar: QScrollBar) -> None:
    bar.setStyle(_style(_ArrowedBarStyle if theme.look().bevels else _BarStyle))


def dress_header(header: QWidget) -> None:
    header.setStyle(_style(_HeaderStyle))
    header.setFont(theme.font(12))


def dress_combo(combo: QWidget) -> None:
    combo.setStyle(_style(_ComboStyle))


def _whole_pixels() -> bool:
    """Otherwise an edge may fall within a pixel, where what lies below must show."""
    return screen_scale() % 100 == 0


@cache
def _style(kind: type["_Style"]) -> QStyle:
    style = kind("Windows" if kind is _ArrowedBarStyle else "Fusion")
    style.setParent(QApplication.instance())
    return style


def _field(state: int) -> Shape:
    line = "accent" if state & _FOCUSED else "outline" if state & _ENABLED else "border"
    return Shape("surface", line, 6, relief="sunken")


class _Style(QProxyStyle):
    """Options are typed `Any`, since each call gets the subclass that belongs to its element."""


class _FrameStyle(_Style):
    def drawControl(self, element: QStyle.ControlElement, option: Any, painter: QPainter, widget: Any = None) -> None:
        variant = widget.property("look")
        if variant == "card" and widget.hasFocus():
            variant = "lifted"
        shape = _FRAMES[variant]
        if variant == "side" and theme.look().arrangement.sidebar == "right":
            shape = shape._replace(sides="l")
        if variant != "row" or option.state.value & _HOVERED:
            painter.save()
            paint_shape(painter, widget.rect(), shape)
            painter.restore()


class _ButtonStyle(_Style):
    def sizeFromContents(self, kind: QStyle.ContentsType, option: Any, size: QSize, widget: Any = None) -> QSize:
        variant = widget.property("look")
        button = _BUTTONS.get(variant, _BUTTONS[""])
        slim = button.line is None or variant == "segment"
        return QSize(size.width() + sum(_padding(button)), theme.look().control - 2 * slim)

    def drawControl(self, element: QStyle.ControlElement, option: Any, painter: QPainter, widget: Any = None) -> None:
        variant, state, rect, text, icon = (
            widget.property("look"),
            option.state.value,
            option.rect,
            option.text,
            option.icon,
        )
        shape, ink = _button_shape(variant, state & (_ENABLED | _FOCUSED | _HOVERED | _ON | _SUNKEN))
        paint_shape(painter, rect, shape)
        button, side = _BUTTONS.get(variant, _BUTTONS[""]), 0 if icon.isNull() else option.iconSize.width()
        indent = side + 4 if side and text else side
        if button.centred:
            x = (rect.width() - indent - option.fontMetrics.size(_CAPTION, text).width()) // 2
        else:
            x = _padding(button)[0]
        if side:
            mode = QIcon.Mode.Normal if state & _ENABLED else QIcon.Mode.Disabled
            icon.paint(painter, x, (rect.height() - side) // 2, side, side, mode=mode)
        if text:
            painter.setPen(theme.colour(ink))
            room = rect.adjusted(x + indent, 0, 0 if button.centred else 4 - _padding(button)[1], 0)
            painter.drawText(room, _CAPTION, text)


def _padding(button: _Button) -> tuple[int, int]:
    """What makes room for a chevron keeps its size."""
    left, right = button.padding
    return theme.spaced(left), theme.spaced(right) if left == right else right


@theme.kept
def _button_shape(variant: str, state: int) -> tuple[Shape, str]:
    """With the role of its text."""
    ground, line, ink, *_ = _BUTTONS.get(variant, _BUTTONS[""])
    primary, boxed = variant == "primary", line is not None
    if not state & _ENABLED:
        ground, line, ink = ("hover", "border", "faint") if primary else (ground, line, "faint")
    elif state & _ON:
        ground, line, ink = "accent_soft", "accent", "accent_text"
    elif state & (_HOVERED | _SUNKEN) and variant != "current":
        ground = "accent_hover" if primary else "hover"
    if state & _FOCUSED and variant != "current":
        line = "text" if primary or variant == "segment" else "accent"
    if variant == "select":
        return _field(state)._replace(ground=ground), ink
    if not boxed or (state & _FOCUSED and not primary):
        return Shape(ground, line, 6, pill=True), ink
    return Shape(ground, line, 6, relief="sunken" if state & (_ON | _SUNKEN) else "raised", pill=True), ink


class _FieldStyle(_Style):
    def sizeFromContents(self, kind: QStyle.ContentsType, option: Any, size: QSize, widget: Any = None) -> QSize:
        return QSize(size.width() + 18, theme.look().control)

    def subElementRect(self, element: QStyle.SubElement, option: Any, widget: Any = None) -> QRect:
        rect: QRect = option.rect
        if element == QStyle.SubElement.SE_LineEditContents:
            return rect.adjusted(9, 1, -9, -1)
        if element == QStyle.SubElement.SE_ShapedFrameContents:
            return rect if widget.property("look") == "page" else rect.adjusted(9, 7, -9, -7)
        return super().subElementRect(element, option, widget)

    def drawPrimitive(
        self, element: QStyle.PrimitiveElement, option: Any, painter: QPainter, widget: Any = None
    ) -> None:
        if element not in (QStyle.PrimitiveElement.PE_PanelLineEdit, QStyle.PrimitiveElement.PE_Frame):
            super().drawPrimitive(element, option, painter, widget)
        elif widget.property("look") != "page":
            painter.save()
            paint_shape(painter, option.rect, _field(option.state.value))
            painter.restore()


class _ComboStyle(_Style):
    def styleHint(self, hint: QStyle.StyleHint, option: Any = None, widget: Any = None, data: Any = None) -> int:
        """The list drops down, and does not lie over the box."""
        return 0 if hint == QStyle.StyleHint.SH_ComboBox_Popup else super().styleHint(hint, option, widget, data)

    def sizeFromContents(self, kind: QStyle.ContentsType, option: Any, size: QSize, widget: Any = None) -> QSize:
        return QSize(size.width() + 42, theme.look().control)

    def drawComplexControl(
        self, control: QStyle.ComplexControl, option: Any, painter: QPainter, widget: Any = None
    ) -> None:
        painter.save()
        paint_shape(painter, option.rect, _field(option.state.value))
        painter.restore()

    def drawControl(self, element: QStyle.ControlElement, option: Any, painter: QPainter, widget: Any = None) -> None:
        painter.setPen(option.palette.buttonText().color())
        painter.drawText(option.rect.adjusted(10, 0, -26, 0), _LINE, option.currentText)


class _HeaderStyle(_Style):
    def sizeFromContents(self, kind: QStyle.ContentsType, option: Any, size: QSize, widget: Any = None) -> QSize:
        return QSize(20, theme.look().control + 3)

    def drawControl(self, element: QStyle.ControlElement, option: Any, painter: QPainter, widget: Any = None) -> None:
        paint_shape(painter, option.rect, Shape("bar", "border", sides="b", relief="raised"))
        if element == QStyle.ControlElement.CE_Header:
            room = option.rect.adjusted(6, 0, -4, -1)
            if not option.icon.isNull():
                size = option.icon.actualSize(QSize(16, 16))
                option.icon.paint(painter, QRect(room.x(), room.y(), size.width(), room.height()))
                room.adjust(size.width() + 2, 0, 0, 0)
            painter.setFont(theme.font(12))
            painter.setPen(theme.colour("muted"))
            painter.drawText(room, _LINE, option.text)


class _ArrowedBarStyle(_Style):
    def sizeFromContents(self, kind: QStyle.ContentsType, option: Any, size: QSize, widget: Any = None) -> QSize:
        upright = option.orientation == Qt.Orientation.Vertical
        return QSize(SCROLL_BAR, _SHORTEST_HANDLE) if upright else QSize(_SHORTEST_HANDLE, SCROLL_BAR)

    def pixelMetric(self, metric: QStyle.PixelMetric, option: Any = None, widget: Any = None) -> int:
        extent = metric == QStyle.PixelMetric.PM_ScrollBarExtent
        return SCROLL_BAR if extent else super().pixelMetric(metric, option, widget)


class _BarStyle(_Style):
    """An upright bar that is only its handle."""

    def sizeFromContents(self, kind: QStyle.ContentsType, option: Any, size: QSize, widget: Any = None) -> QSize:
        return QSize(SCROLL_BAR, _SHORTEST_HANDLE)

    def polish(self, target: Any) -> None:
        """Fusion would repaint it whenever the pointer passes."""
        if isinstance(target, QWidget):
            target.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)

    def subControlRect(
        self, control: QStyle.ComplexControl, option: Any, part: QStyle.SubControl, widget: Any = None
    ) -> QRect:
        width, height, span = option.rect.width(), option.rect.height(), option.maximum - option.minimum
        length = min(max(height * option.pageStep // max(span + option.pageStep, 1), _SHORTEST_HANDLE), height)
        top = self.sliderPositionFromValue(option.minimum, option.maximum, option.sliderPosition, height - length)
        start, end = {
            _Part.SC_ScrollBarGroove: (0, height),
            _Part.SC_ScrollBarSubPage: (0, top),
            _Part.SC_ScrollBarSlider: (top, top + length),
            _Part.SC_ScrollBarAddPage: (top + length, height),
        }.get(part, (0, 0))
        return QRect(0, start, width, end - start)

    def drawComplexControl(
        self, control: QStyle.ComplexControl, option: Any, painter: QPainter, widget: Any = None
    ) -> None:
        handle = self.subControlRect(control, option, _Part.SC_ScrollBarSlider)
        paint_shape(painter, handle.adjusted(3, 3, -3, -3), Shape("outline", radius=3))
