"""A meeting that is under way. Of all that was said, it holds only the latest caption."""

from typing import ClassVar, Literal

from msgspec import UNSET, UnsetType

from deskproof.apps.meeting.lesson import Lesson, Playhead
from deskproof.core.state import Record
from deskproof.core.ticks import LiveState

Panel = Literal["chat", "minutes", "slides"]
Chart = Literal["bar chart", "line chart"]


class Caption(Record, frozen=True):
    speaker: str
    text: str
    until: int
    """The first tick at which it is gone."""


class ChatLine(Record, frozen=True):
    author: str
    text: str


class Written(Record, frozen=True):
    text: str = ""
    author: str = ""
    """Empty just when the text is."""


class AgendaItem(Record, frozen=True):
    title: str
    place: int
    """The minutes are in this order."""
    decision: Written = Written()
    note: Written = Written()


class Slide(Record, frozen=True):
    number: int
    title: str
    chart: Chart
    values: tuple[int, int, int, int]
    """Of the four quarters, each from 0 to 100."""

    @property
    def peak(self) -> int:
        """The quarter with the highest value, from 1."""
        return self.values.index(max(self.values)) + 1


class Meeting(LiveState, frozen=True, kw_only=True):
    app: ClassVar[str] = "meeting"
    browsing: ClassVar[tuple[str, ...]] = ("panel", "item", "playhead")
    bookkeeping: ClassVar[tuple[str, ...]] = ("tick", "minutes/*/decision/author", "minutes/*/note/author")
    lasting: ClassVar[tuple[str, ...]] = ("messages",)

    rules: Literal[1] = 1
    title: str
    attendees: tuple[str, ...]
    """Ids of people, in the order of their tiles."""
    caption: Caption | None = None
    ended: int | None = None
    """The tick at which it did."""
    messages: dict[str, ChatLine] = {}
    """The ids are `m1`, `m2` and so on."""
    minutes: dict[str, AgendaItem] = {}
    slides: dict[str, Slide] = {}
    on_show: str | None = None
    """The slide that everybody sees."""
    panel: Panel = "chat"
    item: str | None = None
    """The item of the minutes that is open for editing."""
    lesson: Lesson | UnsetType = UNSET
    """With one, the window plays that and has nothing else."""
    playhead: Playhead | UnsetType = UNSET
    """Until it is set, the lesson plays from the start of the run."""
