"""The window of Harbour Meet: the stage and its captions, beside the chat, the minutes or the slides."""

from functools import partial
from typing import cast

from deskproof.apps.kit.controls import label, picture
from deskproof.apps.kit.layout import Slot, column, frame, row, rule
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.live_window import LiveWindow
from deskproof.apps.kit.segments import Segments
from deskproof.apps.kit.store import Store
from deskproof.apps.meeting import SPEC
from deskproof.apps.meeting.actions import OpenPanel, ShowSlide
from deskproof.apps.meeting.captions import CaptionBar
from deskproof.apps.meeting.chat_panel import ChatPanel
from deskproof.apps.meeting.lesson_window import LessonWindow
from deskproof.apps.meeting.minutes_panel import MinutesPanel
from deskproof.apps.meeting.queries import caption_on_show, panels, timer
from deskproof.apps.meeting.slide_view import SlideView
from deskproof.apps.meeting.slides_panel import SlidesPanel
from deskproof.apps.meeting.stage import Stage
from deskproof.apps.meeting.state import Meeting, Panel
from deskproof.core.language import mark, ntr, tr
from deskproof.core.ticks import TICK

_AnyPanel = ChatPanel | MinutesPanel | SlidesPanel
_PANELS: dict[str, tuple[str, str, type[_AnyPanel]]] = {
    "chat": (mark("panel::Chat"), "message-square", ChatPanel),
    "minutes": (mark("panel::Minutes"), "notebook-pen", MinutesPanel),
    "slides": (mark("panel::Slides"), "presentation", SlidesPanel),
}


def window_for(store: Store[Meeting]) -> LiveWindow[Meeting]:
    return LessonWindow(store, lesson) if (lesson := store.state.lesson) else Window(store)


class Window(LiveWindow[Meeting]):
    def __init__(self, store: Store[Meeting]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        state, offered = store.state, panels(store.state)
        names = {key: state.people[key].name for key in state.attendees}
        self._stage = Stage(names | {state.me: tr("{name} (you)", name=state.people[state.me].name)})
        self._captions, self._panel, self._timer = CaptionBar(), Slot(), label("", "heading")
        self._tabs = Segments(tr("Side panel"), offered, self._open, lambda panel: tr(_PANELS[panel][0]))
        side = frame(column(row(self._tabs, None), (self._panel, 1), gap=10, margins=12), "surface")
        side.setFixedWidth(450)
        views = [
            Command(tr(_PANELS[panel][0]), partial(self._open, panel), _PANELS[panel][1], f"Ctrl+{number}")
            for number, panel in enumerate(offered, 1)
        ]
        stop = Command(
            tr("Stop presenting"),
            lambda: store.dispatch(ShowSlide(None)),
            "screen-share-off",
            enabled=lambda: store.state.on_show is not None,
        )
        clock = frame(row(picture("timer"), self._timer, 12, gap=4), name=tr("Meeting timer"))
        self.furnish(
            {mark("menu::View"): [*views, None, stop] if state.slides else views},
            [clock, (Elided(state.title, "heading"), 1), *([self.tool(stop)] if state.slides else [])],
            row((column((self._stage, 1), self._captions, margins=12), 1), rule(upright=True), side, gap=0),
        )
        clock.setVisible(store.timed)
        self.status.setText(ntr("{count} person in the meeting", "{count} people in the meeting", len(names)))

    def show_state(self, state: Meeting) -> None:
        self._tabs.show_value(state.panel)
        before = self._panel.content
        self._panel.keep(state.panel, lambda: _PANELS[state.panel][2](self.store))
        (panel := cast(_AnyPanel, self._panel.content)).show_state(state)
        if panel is not before:
            panel.setFocus()
        self._stage.share(state.on_show, lambda: SlideView(state.slides[state.on_show]) if state.on_show else None)

    def show_moment(self, state: Meeting, now: int) -> None:
        caption = caption_on_show(state)
        self._stage.show_speaker(caption.speaker if caption else None, now)
        if caption:
            self._captions.show_words(state.people[caption.speaker].name, caption.text)
        else:
            self._captions.show_words("", "" if state.ended is None else tr("The meeting has ended."))
        self._timer.setText(timer((state.tick if state.ended is None else state.ended) * TICK // 1000))

    def _open(self, panel: str) -> None:
        self.store.dispatch(OpenPanel(cast(Panel, panel)))
