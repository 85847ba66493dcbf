"""What the window shows of a meeting."""

from deskproof.apps.meeting.state import Caption, Meeting, Panel


def caption_on_show(state: Meeting) -> Caption | None:
    return state.caption if state.caption and state.tick < state.caption.until else None


def panels(state: Meeting) -> list[Panel]:
    """A meeting has minutes, or slides, only if it starts with some."""
    has: dict[Panel, object] = {"chat": True, "minutes": state.minutes, "slides": state.slides}
    return [panel for panel, content in has.items() if content]


def agenda(state: Meeting) -> list[str]:
    return sorted(state.minutes, key=lambda key: (state.minutes[key].place, key))


def slide_order(state: Meeting) -> list[str]:
    return sorted(state.slides, key=lambda key: (state.slides[key].number, key))


def timer(seconds: int) -> str:
    """As the meeting's timer shows them: `1:05`."""
    return f"{seconds // 60}:{seconds % 60:02}"
