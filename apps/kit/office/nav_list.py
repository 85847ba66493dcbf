"""One section of a sidebar: folders, channels or saved views. It is as tall as its rows, so sections can be stacked."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from deskproof.apps.kit import theme
from deskproof.apps.kit.office.painting import chip_width, paint_chip, paint_icon, paint_text
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.core.language import tr


class Place(NamedTuple):
    text: str
    icon: str
    badge: int = 0
    """A count, shown unless it is 0."""
    strong: bool = False


class NavList(RecordList):
    """A row's accessible name is its text, or with a badge `Inbox, 3 unread`, where `unit` is the last word."""

    def __init__(self, name: str, on_choose: Callable[[str], object], unit: str = "unread") -> None:
        self._row = theme.look().control - 2
        super().__init__(name, self._row, self._paint)
        self._places: Mapping[str, Place] = {}
        self._unit, self._on_choose = unit, on_choose
        self._current: str | None = None
        self.on_select = self._chosen
        self.content_of = lambda key: (self._places[key], key == self._current)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_places(self, places: Mapping[str, Place], current: str | None) -> None:
        self._places, self._current = places, current
        self.setFixedHeight(self._row * len(places))
        self.show_rows(
            {key: self._name(one) for key, one in places.items()},
            [] if current is None else [current],
        )

    def _name(self, place: Place) -> str:
        badge = tr("badge::{count} {unit}", count=place.badge, unit=tr(self._unit))
        return f"{place.text}, {badge}" if place.badge else place.text

    def _chosen(self, keys: tuple[str, ...]) -> None:
        if keys:
            self._on_choose(keys[0])
        else:
            self.show_places(self._places, self._current)

    def _paint(self, painter: QPainter, rect: QRect, key: str) -> None:
        place, middle, current = self._places[key], rect.center().y() + 1, key == self._current
        badge = chip_width(str(place.badge)) + 6 if place.badge else 0
        paint_icon(painter, rect.x() + 8, middle, place.icon, "accent_text" if current else "muted")
        words = rect.adjusted(32, 0, -badge - 4, 0)
        paint_text(
            painter, words, place.text, "accent_text" if current else "text", weight=600 if place.strong else 400
        )
        if place.badge:
            paint_chip(painter, rect.right() - badge, middle, str(place.badge), "accent" if place.strong else "muted")
