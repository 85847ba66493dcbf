"""What the window shows of a meeting."""

from deskproof.apps.meeting.lesson import Playhead
from deskproof.apps.meeting.state import Caption, Meeting, Panel
from deskproof.core.ticks import TICK


def caption_on_show(state: Meeting) -> Caption | None:
    return state.caption if state.caption and state.tick < state.caption.until else None


def panels(state: Meeting) -> list[Panel]:
    """A meeting has minutes, or slides, only if it starts with some. A lesson has no panel."""
    has: dict[Panel, object] = {"chat": not state.lesson, "minutes": state.minutes, "slides": state.slides}
    return [panel for panel, content in has.items() if content]


def agenda(state: Meeting) -> list[str]:
    return sorted(state.minutes, key=lambda key: (state.minutes[key].place, key))


def slide_order(state: Meeting) -> list[str]:
    return sorted(state.slides, key=lambda key: (state.slides[key].number, key))


def timer(seconds: int) -> str:
    """As the meeting's timer shows them: `1:05`."""
    return f"{seconds // 60}:{seconds % 60:02}"


def position(state: Meeting, now: int) -> int:
    """The lesson's time when the run's clock reads `now`."""
    return (state.playhead or Playhead()).position(now, state.lesson.length if state.lesson else 0)


def is_playing(state: Meeting) -> bool:
    ended = not state.lesson or position(state, state.tick * TICK) == state.lesson.length
    return (state.playhead or Playhead()).playing and not ended
