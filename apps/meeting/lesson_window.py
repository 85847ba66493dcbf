"""The window of Harbour Meet while it plays a lesson: the controls, the picture and one caption."""

from functools import partial

from PySide6.QtCore import Qt

from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import Part, column, frame, row
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.live_window import LiveWindow
from deskproof.apps.kit.store import Store
from deskproof.apps.meeting import SPEC
from deskproof.apps.meeting.actions import Pause, Play, Seek
from deskproof.apps.meeting.lesson import Lesson
from deskproof.apps.meeting.lesson_view import LessonView
from deskproof.apps.meeting.queries import is_playing, position, timer
from deskproof.apps.meeting.seek_bar import SeekBar
from deskproof.apps.meeting.state import Meeting
from deskproof.core.language import mark, tr

_SKIP = 5000


class LessonWindow(LiveWindow[Meeting]):
    def __init__(self, store: Store[Meeting], lesson: Lesson) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._lesson, self._view, self._timer = lesson, LessonView(), label("", "strong")
        seekable = store.options.get("playback") != "once"
        self._bar = SeekBar(lesson.length, self._seek if seekable else None)
        self._timer.setMinimumWidth(self._timer.fontMetrics().horizontalAdvance("00:00 / 0:00"))
        self._words = label(wrap=True)
        self._words.setFont(theme.font(15))
        self._words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._words.setFixedHeight(2 * self._words.fontMetrics().lineSpacing() + 4)  # So that the picture never jumps.
        switches = [
            Command(tr("lesson::Play"), self._switch, "play", enabled=lambda: not is_playing(self.present)),
            Command(tr("lesson::Pause"), self._switch, "pause", enabled=lambda: is_playing(self.present)),
        ]
        skips = [
            Command(tr("Back 5 s"), partial(self._skip, -_SKIP), "rewind", "Ctrl+Left", lambda: seekable),
            Command(tr("Forward 5 s"), partial(self._skip, _SKIP), "fast-forward", "Ctrl+Right", lambda: seekable),
        ]
        either = Command(tr("Play or pause"), self._switch, "play", "Space", lambda: seekable)
        self._switches = [(self.tool(one), one) for one in (*switches, *skips)] if seekable else []
        tools: list[Part] = [tool for tool, _ in self._switches] or [Elided(tr("Plays once"), "strong")]
        caption = frame(column(self._words, margins=(16, 2, 16, 2)), "bottom", tr("meeting::Caption"))
        self.furnish(
            {mark("menu::Playback"): [either, *skips]},
            [*tools, 8, (self._bar, 1), 8, frame(row(self._timer), name=tr("Time in the lesson"))],
            column((self._view, 1), caption, gap=0),
        )
        self._view.setFocus()
        teacher = store.state.people[lesson.teacher].name
        self.status.setText(tr("{title}, recorded by {name}", title=store.state.title, name=teacher))

    def show_state(self, state: Meeting) -> None:
        """All that it shows goes by the clock."""

    def show_moment(self, state: Meeting, now: int) -> None:
        lesson = self._lesson
        t = position(state, now) if self._bar.dragged is None else self._bar.dragged
        self._view.picture.show_things(lesson.picture(t) if t < lesson.length else [])
        self._words.setText(lesson.caption(t) if t < lesson.length else tr("The lesson has ended."))
        self._timer.setText(f"{timer(t // 1000)} / {timer(lesson.length // 1000)}")
        self._bar.show_position(t)
        for tool, command in self._switches:  # A lesson ends with no entry in the journal.
            tool.setEnabled(command.enabled())

    def _switch(self) -> None:
        self.store.dispatch(Pause() if is_playing(self.present) else Play())

    def _skip(self, by: int) -> None:
        self._seek(min(max(position(self.store.state, self.store.clock.now()) + by, 0), self._lesson.length))

    def _seek(self, to: int) -> None:
        self.store.dispatch(Seek(to))
