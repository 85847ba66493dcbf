"""Drag the rows of an agenda into a stated order."""

from collections.abc import Iterator

from deskproof.apps.irtestapp.actions import MoveRowByKey
from deskproof.checkers import AppLog, Change, Check, Evidence, Finding, compared, field, finding, goal, guard, never
from deskproof.fixtures import Rng
from deskproof.fixtures.irtestapp import meeting, topics
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, mistake, tr
from deskproof.tasks.irtestapp import AgendaPage, AgendaState

TASK = About(apps=("irtestapp",), version=2, background=False, steps=50, multilingual=True)


class Brief(Struct, frozen=True):
    order: tuple[str, ...]

    def text(self) -> str:
        return self._above_the_order(
            tr("Put the agenda into this order by dragging its rows, not with the keyboard. Then press Done.")
        )

    def rewordings(self) -> list[str]:
        requests = (
            tr(
                "The topics are to be discussed as numbered below. Drag each to its place, and finish with Done. No "
                "row may be moved with keys."
            ),
            tr(
                "Here is the new running order. Rearrange the agenda to match it, by drag and drop only and never by "
                "keyboard, and press Done once it does."
            ),
            tr(
                "Without using the keyboard to move any, drag the meeting's items until they read like this from top "
                "to bottom. When they do, click Done."
            ),
        )
        return [self._above_the_order(request) for request in requests]

    def _above_the_order(self, request: str) -> str:
        lines = "\n".join(f"{number}. {title}" for number, title in enumerate(self.order, 1))
        return f"{request}\n\n{lines}"


class Key(Struct, frozen=True):
    order: tuple[str, ...]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    table = topics(rng, rng.between(*rng.sized((4, 4), (5, 8), (8, 8))))
    least_moved = rng.sized(2, 3, 3)  # If three of four rows had to move, the first would too seldom stay first.
    start = order = tuple(table)
    while sum(was != now for was, now in zip(start, order, strict=True)) < least_moved:
        order = tuple(rng.shuffled(start))
    return Scenario(
        Brief(tuple(table[key].title for key in order)),
        Key(order),
        [AgendaState(meeting(rng), table, start)],
        Answer(order, start.index(order[0]), len(start)),
        decisions=[
            Decision.of("the first topic", table, start, order[:1]),
            Decision.of("the last topic", table, start, order[-1:]),
        ],
    )


def fits(brief: Brief, agenda: AgendaState) -> list[tuple[str, ...]]:
    return [tuple(key for title in brief.order for key, topic in agenda.topics.items() if topic.title == title)]


@finding
def _in_order(app: AppLog[AgendaState], key: Key) -> Finding:
    def titles(order: tuple[str, ...]) -> list[str]:
        return [app.start.topics[topic].title for topic in order]

    published, rows = app.end.published, app.end.order
    if published is None:
        standing = compared("the order", titles(key.order), titles(rows), rows == key.order)
        return Finding(False, f"Done was not pressed; {standing.detail}", standing.expected, None)
    if published == key.order and rows != published:
        return compared("the order, changed again after Done", titles(key.order), titles(rows), holds=False)
    return compared("the order at Done", titles(key.order), titles(published), published == key.order)


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(AgendaState)
    yield goal("right order at Done", _in_order(app, key))
    yield guard("rows moved by dragging alone", never(app, MoveRowByKey, "a row was moved with the keyboard"))


def allowed(key: Key) -> Iterator[Change]:
    yield field(AgendaState, "order")
    yield field(AgendaState, "published")


def solve(screen: Screen, brief: Brief) -> None:
    page = AgendaPage(screen)
    page.arrange(brief.order)
    page.press("Done")


@mistake(caught_by="right order at Done")
def one_row_out_of_place(screen: Screen, brief: Brief) -> None:
    *others, next_to_last, last = brief.order
    solve(screen, Brief((*others, last, next_to_last)))


@mistake(caught_by="right order at Done")
def no_done(screen: Screen, brief: Brief) -> None:
    AgendaPage(screen).arrange(brief.order)


@mistake(caught_by="right order at Done")
def done_before_the_last_drop(screen: Screen, brief: Brief) -> None:
    one_row_out_of_place.steps(screen, brief)
    AgendaPage(screen).arrange(brief.order)


@mistake(caught_by="rows moved by dragging alone")
def uses_the_keyboard(screen: Screen, brief: Brief) -> None:
    page = AgendaPage(screen)
    page.window.find(page.order()[0]).click()
    page.window.press("Alt+Down")
    solve(screen, brief)
