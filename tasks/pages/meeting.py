"""Harbour Meet."""

import re
from collections.abc import Iterator
from typing import cast, get_args

from deskproof.apps.meeting.state import Chart, Slide
from deskproof.core.language import tr, untranslated
from deskproof.tasks.screen import Screen, ScreenError

_TRIES = 3


class MeetingPage:
    """The steps of a solution in Harbour Meet."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self.window = screen, screen.app("meeting")

    def captions(self) -> Iterator[str]:
        """Waits for each in turn, until the meeting ends. One that comes and goes between two turns is lost."""
        bar, heard = self.window.find("Caption", "other"), [""]

        def news() -> str | None:
            return next((text for text in bar.names("label") if text and text != heard[-1]), None)

        while (text := self._screen.wait_until(news, "a caption", 60)) != tr("The meeting has ended."):
            heard.append(text)
            yield text

    def open_panel(self, name: str) -> None:
        """`Chat`, `Minutes` or `Slides`."""
        self.window.find(f"Side panel: {name}", "radio").click()

    def send(self, text: str) -> None:
        self.window.find("Message to everyone", "field").enter(text, self.window.find("Send", "button"))

    def agenda(self) -> list[str]:
        """The titles of the items of the minutes."""
        return [name.partition(" · ")[0] for name in self.window.find("Agenda items", "list").names("item")]

    def write(self, title: str, text: str, field: str = "Decision") -> None:
        """Saves an item's `Decision` or `Note`."""
        item = self.window.find("Agenda items", "list").find(re.compile(f"^{re.escape(title)} · "))
        for _ in range(_TRIES):  # A colleague's new item may move the rows under the pointer.
            item.click()
            if self.window.find(title, "label").exists():
                self.window.find(field, "field").fill(text)
                self.window.find("Save", "button").click()
                return
        raise ScreenError(f"the item {title!r} did not open")

    def slides(self) -> list[Slide]:
        """As their thumbnails show them."""
        slides = []
        for name in self.window.find("Slide deck").names("button"):
            number, title, chart, figures = name.split(" · ")
            q1, q2, q3, q4 = map(int, re.findall(r"Q\d (\d+)", figures))
            slides.append(
                Slide(int(number), title, cast(Chart, untranslated(chart, get_args(Chart))), (q1, q2, q3, q4))
            )
        return slides

    def show(self, slide: Slide) -> None:
        self.window.find("Slide deck").find(re.compile(f"^{slide.number} · "), "button").click()
