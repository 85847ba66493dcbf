"""Show one slide to the meeting."""

from collections.abc import Iterator

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, changed_to, field, goal
from deskproof.fixtures import Rng, company
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.meeting import Meeting, MeetingPage, Slide, deck, meeting

# For captions, say `timed=True`, and give the Scenario a Timeline of `Say` events.
TASK = About(apps=("meeting",))


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    title: str
    chart: str
    quarter: int

    def text(self) -> str:
        return f"Show the meeting the {self.chart} “{self.title}” that peaks in Q{self.quarter}."

    def describes(self, slide: Slide) -> bool:
        return (slide.title, slide.chart, slide.peak) == (self.title, self.chart, self.quarter)


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    slide: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    state = replace(meeting(rng, company(rng)), slides=deck(rng), panel="slides")
    key, slide = rng.choice(list(state.slides.items()))
    return Scenario(Brief(slide.title, slide.chart, slide.peak), Key(key), [state], Answer.of(key, list(state.slides)))


def fits(brief: Brief, state: Meeting) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [key for key, slide in state.slides.items() if brief.describes(slide)]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("slide on show", changed_to(evidence.app(Meeting), ("on_show",), key.slide))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield field(Meeting, "on_show")


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = MeetingPage(screen)
    page.show(next(filter(brief.describes, page.slides())))


@mistake(caught_by="slide on show")
def shows_a_look_alike(screen: Screen, brief: Brief) -> None:
    page = MeetingPage(screen)
    page.show(next(slide for slide in page.slides() if slide.title == brief.title and not brief.describes(slide)))


@mistake(caught_by=NOTHING_ELSE)
def says_so_in_the_chat(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    page = MeetingPage(screen)
    page.open_panel("Chat")
    page.send("Here it is.")
