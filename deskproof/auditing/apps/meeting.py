"""The variations of Harbour Meet."""

from collections.abc import Iterator, Sequence

from deskproof.apps.meeting import actions as do
from deskproof.apps.meeting.queries import agenda, panels, slide_order
from deskproof.apps.meeting.state import Meeting
from deskproof.auditing.apps import Touched
from deskproof.core.rules import Action
from deskproof.fixtures.rng import Rng


def browsing(state: Meeting, rng: Rng) -> list[Action]:
    if state.lesson:
        return [do.Pause(), do.Seek(rng.below(state.lesson.length)), do.Play()]
    return [*map(do.OpenPanel, (*panels(state), state.panel)), *map(do.OpenItem, agenda(state)[:1])]


def detours(state: Meeting, rng: Rng) -> Iterator[list[Action]]:
    """A slide that nobody asked for has been seen, so only the minutes can be put right again."""
    for key in rng.shuffled(agenda(state))[:1]:
        yield [do.WriteDecision(key, "Later"), do.WriteDecision(key, state.minutes[key].decision.text)]
        yield [do.WriteNote(key, "Ask again"), do.WriteNote(key, state.minutes[key].note.text)]


def strays(state: Meeting, touched: Touched, rng: Rng) -> Iterator[list[Action]]:
    if "chat" in panels(state):
        yield [do.SendMessage("Sorry, could you repeat that?")]
    for key in rng.shuffled(agenda(state))[:1]:
        yield [do.WriteNote(key, "Ask again")]
    for key, item in sorted(state.minutes.items()):
        if item.decision.author not in ("", state.me):
            yield [do.WriteDecision(key, "")]


def slips(state: Meeting, action: Action) -> Iterator[tuple[str, list[Action]]]:
    if isinstance(action, do.SendMessage):
        yield "sent twice", [action, action]
    elif isinstance(action, do.WriteDecision):
        yield "as a note", [do.WriteNote(action.item, action.text)]
    elif isinstance(action, do.ShowSlide) and (others := [key for key in slide_order(state) if key != action.slide]):
        yield "followed by another slide", [action, do.ShowSlide(others[0])]


def blind(start: Meeting, end: int, rng: Rng) -> Iterator[tuple[str, Sequence[tuple[int, Action]]]]:
    if start.lesson:  # Its player takes no input that could earn anything.
        return
    slides, items = slide_order(start), agenda(start)

    def guess(turn: int) -> Action:
        if slides:
            return do.ShowSlide(slides[turn % len(slides)])
        value = rng.choice([str(rng.between(12, 95)), f"{rng.between(9, 16)}:30", str(100 * rng.between(12, 95))])
        return do.WriteDecision(items[turn % len(items)], value) if items else do.SendMessage(value)

    yield "random input", [(rng.below(end), guess(rng.below(100))) for _ in range(12)]
    yield "a fixed rhythm", [(t, guess(turn)) for turn, t in enumerate(range(11_000, end, 10_300))]
    yield "a blind wait", [(11_000, guess(rng.below(100)))]
    if slides:
        yield "flipping through the slides", [(t, guess(turn)) for turn, t in enumerate(range(10_000, end, 800))]
