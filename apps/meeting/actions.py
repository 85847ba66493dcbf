"""Every action in a meeting, the user's and the script's, and its rule."""

from typing import Literal

from msgspec.structs import replace

from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.apps.meeting.lesson import Lesson, Playhead
from deskproof.apps.meeting.queries import is_playing, panels, position
from deskproof.apps.meeting.state import AgendaItem, Caption, ChatLine, Meeting, Panel, Written
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, Scripted, changed, lookup, next_id
from deskproof.core.ticks import TICK

RULES = Rules(INTERRUPTIONS)
LONGEST = 300
"""Characters in a message, a decision or a note."""


class OpenPanel(Action, frozen=True):
    panel: Panel


class SendMessage(Action, frozen=True):
    text: str


class OpenItem(Action, frozen=True):
    item: str


class WriteDecision(Action, frozen=True):
    item: str
    text: str


class WriteNote(Action, frozen=True):
    item: str
    text: str


class ShowSlide(Action, frozen=True):
    slide: str | None
    """None stops presenting."""


class Play(Action, frozen=True):
    """From where the lesson stands, or at its end from the start."""


class Pause(Action, frozen=True):
    pass


class Seek(Action, frozen=True):
    to: int
    """A lesson that was playing plays on from there. One that was paused, or had ended, shows that frame."""


class Say(Scripted, frozen=True):
    """Its caption takes the place of the one before."""

    speaker: str
    text: str
    ms: int


class ColleagueAdds(Scripted, frozen=True):
    item: str
    title: str
    place: int


class ColleagueWrites(Scripted, frozen=True):
    author: str
    item: str
    part: Literal["decision", "note"]
    text: str


class EndMeeting(Scripted, frozen=True):
    pass


@RULES.add
def open_panel(state: Meeting, action: OpenPanel) -> Meeting:
    if action.panel not in panels(state):
        raise Refused(tr("That is not possible here."))
    return replace(state, panel=action.panel)


@RULES.add
def send_message(state: Meeting, action: SendMessage) -> Meeting:
    if "chat" not in panels(state):
        raise Refused(tr("That is not possible here."))
    if not (text := _one_line(action.text)):
        raise Refused(tr("Type a message first."))
    return replace(state, messages={**state.messages, next_id(state.messages, "m"): ChatLine(state.me, text)})


@RULES.add
def open_item(state: Meeting, action: OpenItem) -> Meeting:
    lookup(state.minutes, action.item, "agenda item")
    return replace(state, item=action.item)


@RULES.add
def write_decision(state: Meeting, action: WriteDecision) -> Meeting:
    return _written(state, state.me, action.item, "decision", action.text)


@RULES.add
def write_note(state: Meeting, action: WriteNote) -> Meeting:
    return _written(state, state.me, action.item, "note", action.text)


@RULES.add
def show_slide(state: Meeting, action: ShowSlide) -> Meeting:
    if action.slide is not None:
        lookup(state.slides, action.slide, "slide")
    return replace(state, on_show=action.slide)


@RULES.add
def play(state: Meeting, action: Play) -> Meeting:
    return replace(state, playhead=Playhead(position(state, state.tick * TICK) % _lesson(state).length, state.tick))


@RULES.add
def pause(state: Meeting, action: Pause) -> Meeting:
    _lesson(state)
    return replace(state, playhead=Playhead(position(state, state.tick * TICK), state.tick, playing=False))


@RULES.add
def seek(state: Meeting, action: Seek) -> Meeting:
    if not 0 <= action.to <= _lesson(state).length:
        raise Refused(tr("That is not possible here."))
    return replace(state, playhead=Playhead(action.to, state.tick, is_playing(state)))


@RULES.add
def say(state: Meeting, action: Say) -> Meeting:
    lookup(state.people, action.speaker, "person")
    return replace(state, caption=Caption(action.speaker, action.text, state.tick + action.ms // TICK))


@RULES.add
def colleague_adds(state: Meeting, action: ColleagueAdds) -> Meeting:
    return replace(state, minutes={action.item: AgendaItem(action.title, action.place), **state.minutes})


@RULES.add
def colleague_writes(state: Meeting, action: ColleagueWrites) -> Meeting:
    lookup(state.people, action.author, "person")
    return _written(state, action.author, action.item, action.part, action.text)


@RULES.add
def end_meeting(state: Meeting, action: EndMeeting) -> Meeting:
    return replace(state, caption=None, ended=state.tick)


def _lesson(state: Meeting) -> Lesson:
    if not state.lesson:
        raise Refused(tr("That is not possible here."))
    return state.lesson


def _written(state: Meeting, author: str, item: str, part: str, text: str) -> Meeting:
    lookup(state.minutes, item, "agenda item")
    text = _one_line(text)
    return replace(state, minutes=changed(state.minutes, item, **{part: Written(text, author if text else "")}))


def _one_line(text: str) -> str:
    if len(line := " ".join(text.split())) > LONGEST:
        raise Refused(tr("Keep it to {count} characters.", count=LONGEST))
    return line
