"""Triage twenty cases by the rule that a colleague's five examples show."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from deskproof.apps.casetracker.state import PRIORITIES, STATUSES
from deskproof.checkers import Change, Check, Evidence, Finding, field
from deskproof.checkers.lessons import followed_in
from deskproof.checkers.state import compared
from deskproof.core.language import untranslated
from deskproof.fixtures import Company, Rng, company
from deskproof.fixtures.casetracker.issues import AREAS, MARKS
from deskproof.fixtures.lessons import Recorder, typed_in
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Script,
    Struct,
    Timeline,
    mistake,
    tr,
)
from deskproof.tasks.casetracker import PREFIX, Desk, State, Tracker
from deskproof.tasks.meeting import Meeting
from deskproof.tasks.pages.lesson import Frame, LessonPage

from . import triage_lesson as film
from .deadlines import Deadlines
from .triage_rules import TRAITS, Rule, Traits, Triage, fitting

TASK = About(apps=("meeting", "casetracker"), timed=True, lesson=True, multilingual=True, background=False, steps=500)

_GOAL = "lesson followed"
_CASES = 20


class Brief(Struct, frozen=True):
    teacher: str
    due: Deadlines
    cases: int = _CASES

    def text(self) -> str:
        return self._filled(
            tr(
                "In the lesson in Harbour Meet, {teacher} triages five practice cases by a rule. Work it out from the "
                "captions and from how those cases end up. Then give each of the {cases} cases that are New in Harbour "
                "Cases its priority and its owner by that rule, and leave its status as it is. The other cases there "
                "are no guide."
            )
        )

    def rewordings(self) -> list[str]:
        texts = (
            tr(
                "Harbour Cases has {cases} cases with the status New. Set the priority and the owner of each, but not "
                "its status, as {teacher} would. The rule is only in the lesson that Harbour Meet plays: go by its "
                "captions and by the final values of its five examples, and not by the tracker's other cases."
            ),
            tr(
                "Take over triage from {teacher}, who shows it on five samples in Harbour Meet. What is said there, "
                "and what each sample is left with, give away a rule that the other cases in Harbour Cases do not "
                "follow. Apply it to the priority and owner of all {cases} New cases, which must stay New."
            ),
            tr(
                "Watch {teacher} sort five cases in Harbour Meet, and infer the rule from the captions and the "
                "finished cases alone. Carry on in Harbour Cases: every one of the {cases} cases in the status New "
                "needs the priority and the owner that the rule gives, with no change of status."
            ),
        )
        return [self._filled(text) for text in texts]

    def _filled(self, wording: str) -> str:
        points = tr(
            "The tracker is judged twice, {first} and {last} seconds after the start. Each time, a case earns a point "
            "if both its priority and its owner are right. The second time alone decides whether you pass, and all "
            "must be right then. You need not wait: if you finish earlier, the tracker as you leave it stands for each "
            "time that is still to come. Alt+Tab switches between the windows.",
            first=self.due.first,
            last=self.due.last,
        )
        return f"{wording.format(teacher=self.teacher, cases=self.cases)}\n\n{points}"


class Key(Struct, frozen=True):
    due: Deadlines
    cases: dict[str, Triage]


def _extras() -> list[str]:
    return [MARKS.from_english(label) for label in ("regression", "security", "workaround")]


def _rule(rng: Rng, values: Mapping[str, Sequence[str]], owners: Sequence[str], overriding: str) -> Rule:
    (priority_by, owner_by), fixed = rng.shuffled(TRAITS), rng.choice(("Urgent", "Low"))
    usual: list[str] = rng.shuffled([one for one in PRIORITIES if one != fixed])
    priorities = dict(zip(values[priority_by], usual, strict=True))
    return Rule(priority_by, priorities, owner_by, dict(zip(values[owner_by], owners, strict=True)), overriding, fixed)


def _telling_cases(rng: Rng, rule: Rule, kinds: Sequence[Traits], extras: Sequence[str]) -> list[Traits]:
    """Five, of which two have an extra label, that no other rule fits and that leave nothing of this one open."""
    while True:
        drawn = zip(rng.sample(kinds, 5), rng.shuffled([*extras, "", "", ""]), strict=True)
        cases = [kind._replace(extra=extra) for kind, extra in drawn]
        if list(fitting([(case, rule.of(case)) for case in cases], _extras())) == [rule]:
            return cases


def _lesson(rng: Rng, firm: Company, desk: Desk, rule: Rule, cases: Sequence[Traits], outsider: str) -> Recorder:
    """The wrong owner is given to a case that alone shows its owner, so that nothing but its correction tells."""
    owners = [rule.of(case).owner for case in cases]
    slipped = rng.choice([at for at, owner in enumerate(owners) if owners.count(owner) == 1])
    started, first = rng.choice([at for at in range(len(cases)) if at != slipped]), rng.between(100, 900)
    examples = [
        film.Example(
            f"{PREFIX}{first + at}",
            desk.case("New", area=case.area, reporter=_contact(rng, firm, case)).title,
            case,
            rule.of(case),
            outsider if at == slipped else "",
            at == started,
        )
        for at, case in enumerate(cases)
    ]
    return film.recorded(rng, examples, sorted({*owners, outsider}))


def _contact(rng: Rng, firm: Company, case: Traits) -> str:
    return rng.choice(next(one.contacts for one in firm.customers if one.name == case.customer))


def generate(rng: Rng) -> Scenario[Brief, Key]:
    desk = Desk(firm := company(rng), rng)
    teacher, *others = rng.sample(firm.colleagues, 5)
    outsider, *owners = map(firm.name_of, others)
    values = {"area": rng.sample(AREAS, 3), "customer": [one.name for one in rng.sample(firm.customers, 3)]}
    kinds, extras = [Traits(*pair) for pair in product(*values.values())], rng.sample(_extras(), 2)
    rule = _rule(rng, values, owners, extras[0])
    lesson = _lesson(rng, firm, desk, rule, _telling_cases(rng, rule, kinds, extras), outsider)
    meeting = lesson.meeting(firm, teacher, tr("How we triage"))

    cases = rng.shuffled([*kinds, *kinds, *rng.sample(kinds, _CASES - 2 * len(kinds))])
    cases[:6] = (case._replace(extra=extra) for case, extra in zip(cases, 3 * extras, strict=False))
    drafts = [
        desk.case("New", area=case.area, reporter=_contact(rng, firm, case))._replace(
            labels=(case.area, case.extra) if case.extra else (case.area,)
        )
        for case in cases
    ]
    tracker, numbers = desk.world(drafts, statuses=STATUSES[1:])
    wanted = dict(sorted(zip(numbers, map(rule.of, cases), strict=True), reverse=True))
    due, line = Deadlines.of(meeting, after=90), Timeline(minutes=0)
    for seconds in (due.first, due.last):
        line.window(0, 1000 * seconds)

    answer = Answer(wanted, sorted(owners).index(wanted[max(wanted)].owner), len(owners))
    theirs = [number for number, given in wanted.items() if given.owner == owners[0]]
    decision = Decision.of("one owner's cases", tracker.cases, list(wanted), theirs)
    brief = Brief(firm.name_of(teacher), due)
    return Scenario(brief, Key(due, wanted), [meeting, tracker], answer, line, decisions=[decision])


def _traits(labels: Sequence[str], customer: str) -> Traits:
    (area,) = (label for label in labels if label in AREAS)
    return Traits(area, customer, next((label for label in labels if label != area), ""))


def _example(area: str, extra: str, customer: str, priority: str, owner: str) -> tuple[Traits, Triage]:
    return Traits(area, customer, extra), Triage(untranslated(priority, PRIORITIES), owner)


def fits(brief: Brief, meeting: Meeting, tracker: State, script: Script) -> list[dict[str, Triage]]:
    """One answer for each rule of the family that fits the examples, even if two rules would agree."""
    fields = film.NUMBER, film.AREA, film.EXTRA, film.CUSTOMER, film.PRIORITY, film.OWNER
    examples = {number: _example(*texts) for _, (number, *texts) in typed_in(meeting, fields) if number}
    new = {number: case for number, case in tracker.cases.items() if case.status == "New"}
    cases = {number: _traits(case.labels, tracker.people[case.reporter].firm) for number, case in new.items()}
    rules = fitting(list(examples.values()), MARKS)
    return [{number: rule.of(case) for number, case in cases.items()} for rule in rules]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    parts = {number: partial(_triaged, number, given) for number, given in sorted(key.cases.items())}
    yield followed_in(evidence.app(State), 1000 * key.due.first, 1000 * key.due.last, parts, early=parts)


def _triaged(number: str, given: Triage, state: State) -> Finding:
    found = Triage((case := state.cases[number]).priority, state.owner_name(case.owner))
    return compared("the priority and owner", ", ".join(given), ", ".join(found), found == given)


def allowed(key: Key) -> Iterator[Change]:
    for number, part in product(key.cases, ("priority", "owner")):
        yield field(State, "cases", number, part)


class _Edit(NamedTuple):
    """Of the cases with one label, or of one customer."""

    label: str
    customer: str
    numbers: list[str]
    choices: dict[str, str]


class _Pupil:
    """Watches the lesson, and then looks through the new cases."""

    def __init__(self, screen: Screen) -> None:
        self._frames: dict[str, list[Frame]] = {}
        for frame in LessonPage(screen).stills(*(one.place for one in film.FIELDS)):
            if number := frame.text(film.NUMBER):
                self._frames.setdefault(number, []).append(frame)
        self._tracker = Tracker(screen)
        self._tracker.show_view("New")
        self._cases = {row.number: _traits(row.labels, row.firm) for row in self._tracker.all_rows()}
        self._people: list[str] = []
        self._tracker.window.find("Owner filter").choose(self._note_people)

    def _note_people(self, choices: list[str]) -> str:
        self._people = choices
        return choices[0]

    def rule(self, believed: Callable[[list[str]], str] = lambda owners: owners[-1]) -> Rule:
        """`believed` gets the owners that an example was given, in their order."""
        customers, examples = sorted({case.customer for case in self._cases.values()}), []
        among = {film.AREA: AREAS, film.EXTRA: MARKS, film.CUSTOMER: customers, film.PRIORITY: [*map(tr, PRIORITIES)]}
        for frames in self._frames.values():
            owners = (frame.text(film.OWNER, self._people) for frame in frames)
            owner = believed([name for name in owners if name in self._people and name != tr("Unassigned")])
            area, extra, customer, priority = (frames[-1].text(*one) for one in among.items())
            examples.append(_example(area, extra, customer, priority, owner))
        (rule,) = fitting(examples, MARKS)
        return rule

    def other_status(self) -> str:
        """One that an example had for a while."""
        statuses = [tr(status) for status in STATUSES]
        shown = {frame.text(film.STATUS, statuses) for frames in self._frames.values() for frame in frames}
        return next(status for status in STATUSES[1:] if tr(status) in shown)

    def edits(self, rule: Rule) -> list[_Edit]:
        """One for each owner, and each priority that is to change. The cases of one fit a page."""
        groups: dict[tuple[str, str, str, str], list[str]] = {}
        for number, case in self._cases.items():
            by = {"area": (case.area, ""), "customer": ("", case.customer)}
            priority, owner = rule.of(case)
            groups.setdefault((*by[rule.owner_by], "owner", owner), []).append(number)
            if priority != "Normal":
                found = (case.extra, "") if case.extra == rule.overriding else by[rule.priority_by]
                groups.setdefault((*found, "priority", priority), []).append(number)
        return [_Edit(*key[:2], numbers, {key[2]: key[3]}) for key, numbers in sorted(groups.items())]

    def make(self, edits: Sequence[_Edit]) -> None:
        """In the order of `edits`, which has the customers' first."""
        searched = False
        for label, customer, numbers, choices in edits:
            if customer or searched:
                self._tracker.search(customer)
            if label:
                self._tracker.filter(label=label)
            searched = bool(customer)
            self._tracker.select(*numbers)
            self._tracker.edit_selected(**choices)


def solve(screen: Screen, brief: Brief) -> None:
    pupil = _Pupil(screen)
    pupil.make(pupil.edits(pupil.rule()))


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Goes by the first owner that each example got."""
    pupil = _Pupil(screen)
    pupil.make(pupil.edits(pupil.rule(lambda owners: owners[0])))


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    pupil = _Pupil(screen)
    brief.due.miss(screen)
    pupil.make(pupil.edits(pupil.rule()))


@mistake(caught_by=NOTHING_ELSE)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """Also sets the status that the teacher took back. One edit settles that."""
    pupil = _Pupil(screen)
    first, *_ = pupil.edits(pupil.rule())
    pupil.make([first._replace(choices=first.choices | {"status": pupil.other_status()})])
