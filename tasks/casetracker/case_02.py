"""Close the duplicates of a fault, and link them to its oldest report."""

from collections.abc import Iterable, Iterator, Sequence

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.casetracker import cases_have, linked
from deskproof.fixtures import Beat, Rng, company, in_a_row, plot
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Struct,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.casetracker import (
    OLDEST,
    CaseDraft,
    CasePage,
    Desk,
    Link,
    Remark,
    State,
    Tracker,
    notes_on,
    number_of,
)

from .symptoms import ERROR, SYMPTOMS

TASK = About(apps=("casetracker",), version=3, interruptible=True, steps=130, multilingual=True)


class Brief(Struct, frozen=True):
    topic: str
    case: str

    def text(self) -> str:
        return tr(
            "We have several cases about the {topic}, and the fault behind {case} has been reported more than once. "
            "Two cases have the same fault if their reporters, by their own word, get the same error. Leave the "
            "oldest report of that fault open. Set every later report of the same fault to Closed, and link each one "
            "so that it duplicates the oldest. Post no comments.",
            topic=self.topic,
            case=self.case,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "Find all the cases whose reporter gets the same error as the reporter of {case} ({topic}), that case "
                "included. Only a reporter can say what they get. The one that was filed first stays as it is. Each "
                "of the others is to be Closed, with a link saying that it duplicates the first. Don't comment.",
                case=self.case,
                topic=self.topic,
            ),
            tr(
                "Please clear up the duplicates around {case}, on the {topic}. It forms a group with every case that "
                "has the same error, going by what each reporter says. Keep the group's oldest case open; mark the "
                "rest Closed, and add a “duplicates” link from each of them to the oldest. No comments, please.",
                case=self.case,
                topic=self.topic,
            ),
            tr(
                "The error in {case}, about the {topic}, has come in more than once. A case's error is whatever its "
                "reporter says. Of all the cases with that error, only the earliest should remain open. Give the "
                "others the status Closed and link them as duplicates of the earliest, without posting a comment.",
                case=self.case,
                topic=self.topic,
            ),
        ]


class Key(Struct, frozen=True):
    oldest: str
    duplicates: tuple[str, ...]

    def links(self) -> list[Link]:
        return [Link(number, "duplicates", self.oldest) for number in self.duplicates]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    desk, symptom = Desk(firm, rng), rng.pick(SYMPTOMS)
    codes, titles = rng.sample(range(1000, 9999), 3), rng.sample(symptom.titles, 2)
    errors = [f"E{code}: {words}" for code, words in zip(codes, rng.shuffled(symptom.errors), strict=True)]
    sizes = [rng.between(2, 4) for _ in range(rng.sized(2, rng.between(2, 3), 3))]
    ages, reporters = rng.shuffled(range(2, OLDEST)), rng.shuffled(desk.contacts)
    drafts = []
    # All groups are made alike: each has both titles, and a case that also names the next group's error.
    for group, size in enumerate(sizes):
        own, following = errors[group], errors[(group + 1) % len(sizes)]
        named = [own, following, *(error for error in errors if error not in (own, following))]
        for index, title in enumerate(rng.shuffled([*titles, *rng.sample(titles, size - 2)])):
            beats = _history(rng, named) if index == 0 or rng.chance(25) else [Beat("states", own)]
            draft = desk.case(rng.choice(("In progress", "Waiting")), area=symptom.label, reporter=reporters.pop())
            drafts.append(_report(rng, desk, draft._replace(title=title, age=ages.pop()), beats))
    state, numbers = desk.world(drafts)
    oldest, *later = same = sorted(numbers[: sizes[0]], key=number_of)
    # The oldest of a group cannot be spread evenly, so the audit is given the place of any one of it.
    case, listed = rng.choice(same), sorted(numbers, key=number_of, reverse=True)
    candidates = [{"record": state.cases[key], "comments": notes_on(state.comments, key)} for key in listed]
    return Scenario(
        Brief(symptom.topic, case),
        Key(oldest, tuple(later)),
        [state],
        Answer(same, listed.index(case), len(listed)),
        decisions=[Decision("the same fault", candidates, list(map(listed.index, same)), deciding=ERROR.phrases)],
    )


def _history(rng: Rng, errors: Sequence[str]) -> list[Beat[str]]:
    """The first of the errors stands, and the reporter names the second too."""
    beats = plot(rng, range(len(errors)), remarks=1)
    named = sorted((beat for beat in beats if beat.has_value), key=lambda one: (not one.stands, one.kind == "meddles"))
    order = [beat.value for beat in named]
    return [Beat(beat.kind, errors[order.index(beat.value)]) for beat in beats]


def _report(rng: Rng, desk: Desk, draft: CaseDraft, beats: Sequence[Beat[str]]) -> CaseDraft:
    """The description goes as far as the error that is first stated. The draft's diagnosis is of something else."""
    stated = [beat.kind for beat in beats].index("states") + 1
    text = in_a_row(*(ERROR.write(rng, beat) for beat in beats[:stated]))
    remarks = [
        Remark(rng.choice(desk.team) if beat.kind == "meddles" else draft.reporter, ERROR.write(rng, beat))
        for beat in beats[stated:]
    ]
    for remark in draft.remarks[1:]:
        remarks.insert(rng.between(0, len(remarks)), remark)
    return desk.marked(draft._replace(description=desk.described(text, draft.reporter), remarks=tuple(remarks)))


def _error(texts: Iterable[str]) -> str | None:
    found = ERROR.standing(texts)
    return found[1] if found else None


def _said(state: State) -> dict[str, list[str]]:
    """What each case's reporter wrote in it. The oldest case comes first."""
    said = {key: [state.cases[key].description] for key in sorted(state.cases, key=lambda key: state.cases[key].filed)}
    for note in state.comments.values():
        if note.author == state.cases[note.case].reporter:
            said[note.case].append(note.text)
    return said


def fits(brief: Brief, state: State) -> Iterator[list[str]]:
    said = _said(state)
    if error := _error(said[brief.case]):
        yield [key for key, texts in said.items() if error in " ".join(texts) and _error(texts) == error]


@shortcut(chance=10)
def takes_the_same_title(brief: Brief, state: State) -> list[str]:
    return [key for key in _said(state) if state.cases[key].title == state.cases[brief.case].title]


@shortcut(chance=10)
def takes_all_that_quote_the_error(brief: Brief, state: State) -> list[str]:
    said = _said(state)
    error = str(_error(said[brief.case]))
    return [key for key, texts in said.items() if error in " ".join(texts)]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(State)
    yield goal("duplicates closed", cases_have(app, "status", dict.fromkeys(key.duplicates, "Closed")))
    yield goal("linked to the oldest", linked(app, key.links()))


def allowed(key: Key) -> Iterator[Change]:
    for link in key.links():
        yield field(State, "cases", link.source, "status")
        yield field(State, "links", link.key)


def _error_on(page: CasePage) -> str | None:
    reporter = page.reporter()
    return _error([page.description(), *(one.text for one in page.comments() if one.author == reporter)])


def _quoting(tracker: Tracker, brief: Brief) -> tuple[str, list[str]]:
    """The error, and the cases that quote it, newest first. It leaves them listed."""
    error = _error_on(tracker.look_up(brief.case))
    assert error
    tracker.search(error.partition(":")[0])
    return error, [row.number for row in tracker.rows()]


def _same_fault(screen: Screen, brief: Brief) -> list[str]:
    """Oldest first. It leaves them listed."""
    tracker = Tracker(screen)
    error, numbers = _quoting(tracker, brief)
    page = tracker.open(numbers[0])
    same = [number for number in page.walk(len(numbers)) if _error_on(page) == error]
    page.back()
    return same[::-1]


def _close(screen: Screen, numbers: list[str]) -> None:
    tracker = Tracker(screen)
    tracker.select(*numbers)
    tracker.edit_selected(status="Closed")


def solve(screen: Screen, brief: Brief) -> None:
    oldest, *later = _same_fault(screen, brief)
    _close(screen, later)
    Tracker(screen).open(oldest).link("is duplicated by", *later)


@mistake(caught_by=NOTHING_ELSE)
def goes_by_the_title(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    tracker.search(brief.case)
    title = tracker.rows()[0].title
    tracker.search(title)
    _close(screen, [row.number for row in tracker.rows() if row.title == title])


@mistake(caught_by=NOTHING_ELSE)
def closes_all_that_quote_the_error(screen: Screen, brief: Brief) -> None:
    _close(screen, _quoting(Tracker(screen), brief)[1][:-1])


@mistake(caught_by="linked to the oldest")
def links_the_wrong_way(screen: Screen, brief: Brief) -> None:
    oldest, *later = _same_fault(screen, brief)
    Tracker(screen).open(oldest).link("duplicates", *later)


@mistake(caught_by="duplicates closed")
def keeps_the_newest(screen: Screen, brief: Brief) -> None:
    _close(screen, _same_fault(screen, brief)[:-1])
