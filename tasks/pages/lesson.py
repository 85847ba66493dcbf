"""A lesson in Harbour Meet, watched straight through. Pillow is loaded only once a picture is read."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from deskproof.apps.meeting.lesson import HEIGHT, WIDTH, Place
from deskproof.core.language import tr
from deskproof.core.layout import Box, Point
from deskproof.fixtures.lessons import Field
from deskproof.tasks.picture import Picture
from deskproof.tasks.screen import Screen, ScreenError

_EVERY = 1.0
"""Seconds from one look to the next. Two looks fall within any three seconds, even if one comes a second late."""
_LONGEST = 600


class Frame:
    """What showed at one look. Places are those of the lesson's canvas, whatever the screen's size and scale."""

    def __init__(self, caption: str, picture: Picture, corner: Point, zoom: float) -> None:
        """The picture is a part of the video, from that corner on."""
        self.caption, self.picture, self._corner, self._zoom = caption, picture, corner, zoom

    def text(self, field: Field, among: Sequence[str] = ()) -> str:
        """What is typed there, or "". It reads printable ASCII; for any other text, say what it may be `among`.

        What it cannot read, such as a letter under a menu, comes as U+FFFD.
        """
        from PIL import Image

        from deskproof.tasks.pages.lesson_text import area_of, choice_of, text_of

        left, top, right, bottom = area_of(field)
        (x, y), (end_x, end_y) = self._pixel(left, top), self._pixel(right, bottom)
        whole = Image.frombuffer("RGB", self.picture[:2], self.picture.rgb)
        size = round(right - left), round(bottom - top)
        grey = whole.resize(size, Image.Resampling.BICUBIC, (x, y, end_x, end_y)).convert("L").tobytes()
        return choice_of(field, grey, tuple(among)) if among else text_of(field, grey)

    def colour(self, x: int, y: int) -> str:
        """Such as `#1a73e8`. It is exact two points or more within a plain area."""
        across, down = self._pixel(x, y)
        return "#" + bytes(self.picture.at(across / self.picture.width, down / self.picture.height)).hex()

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        across, down = x * self._zoom - self._corner[0], y * self._zoom - self._corner[1]
        if not (0 <= across <= self.picture.width and 0 <= down <= self.picture.height):
            raise ValueError(f"({x:g}, {y:g}) lies outside the part of the lesson that is watched")
        return across, down


class LessonPage:
    """The steps of a solution that watches a lesson.

    ```
    widths = {}
    for caption, (name, width) in LessonPage(screen).readings([NAME_FIELD, WIDTH_FIELD]):
        if name and width:
            widths[name] = width    # The last one stands, so a slip is put right.
    ```

    The lesson plays on between two turns of such a loop, so do the work in other windows afterwards.
    """

    def __init__(self, screen: Screen) -> None:
        self._screen, self.window = screen, screen.app("meeting")

    def readings(self, fields: Sequence[Field]) -> Iterator[tuple[str, tuple[str, ...]]]:
        """The caption and the texts of the fields, for each of `stills`. `fits` has `typed_in` for the same."""
        for frame in self.stills(*(field.place for field in fields)):
            yield frame.caption, tuple(map(frame.text, fields))

    def stills(self, *places: Place) -> Iterator[Frame]:
        """Until the lesson ends: a frame each time that the caption, and the box round these places, come to rest.

        What stands for three seconds is certain to come, and what stands for over one may. A smaller box costs less.
        """
        before: tuple[str, Picture] | None = None
        given, until = None, self._screen.seconds + _LONGEST
        while (looked := self._screen.seconds) < until:
            if (frame := self.look(*places)).caption == tr("The lesson has ended."):
                return
            if (shown := (frame.caption, frame.picture)) == before and shown != given:
                given = shown
                yield frame
            before = shown
            self._screen.wait(looked + _EVERY - self._screen.seconds)
        raise ScreenError(f"waited {_LONGEST} s in vain for the end of the lesson")

    def look(self, *places: Place) -> Frame:
        """At the box round these places, or with none at the whole picture."""
        caption = "".join(self.window.find("Caption", "other").names("label"))
        video = self.window.find("Lesson video").pinned()
        *_, width, height = video.box
        zoom, places = width / WIDTH, places or ((0, 0, WIDTH, HEIGHT),)
        # In steps of 30 pixels, which are whole points at every scale.
        left, top = (max(floor(min(one[side] for one in places) * zoom / 30) * 30, 0) for side in (0, 1))
        right, bottom = (ceil(max(one[side] + one[side + 2] for one in places) * zoom / 30) * 30 for side in (0, 1))
        part = Box(left, top, min(right, width) - left, min(bottom, height) - top)
        return Frame(caption, video.pixels(part), (left, top), zoom)
