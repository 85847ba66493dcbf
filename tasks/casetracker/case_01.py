"""Set the priority and owner of new cases by the policy in a pinned case."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.casetracker import cases_have
from deskproof.fixtures import Beat, Company, Rng, Scene, company, in_a_row, plot
from deskproof.fixtures.casetracker.issues import AREAS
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
from deskproof.tasks.casetracker import Desk, Remark, State, Tracker, listing, notes_on

from .triage import ENDINGS, EXCEPTION, PREFACES, PRIORITIES, RULE, TITLES

TASK = About(apps=("casetracker",), version=3, interruptible=True, steps=90, multilingual=True)


class Brief(Struct, frozen=True):
    policy: str
    author: str

    def text(self) -> str:
        return tr(
            "Could you triage the cases whose status is New? Give each one the priority and the owner that the pinned "
            "case “{policy}” now calls for. Only what {author} has written in that case counts. Leave their status as "
            "it is, and post no comments.",
            policy=self.policy,
            author=self.author,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "{author}, and nobody else, sets our rules for triage, in the pinned case “{policy}”. Apply them as "
                "they stand today to every case with the status New: set its priority and its owner. Don't change any "
                "status or write any comment.",
                author=self.author,
                policy=self.policy,
            ),
            tr(
                "Each case in status New needs an owner and a priority. Take both from the current rules in "
                "“{policy}”, which is pinned; {author} alone has a say there. The cases stay New, and get no comments.",
                policy=self.policy,
                author=self.author,
            ),
            tr(
                "Please read the pinned case “{policy}”, where only the word of {author} is binding. Then prioritise "
                "and assign all cases whose status is New by the rules now in force, without commenting or touching "
                "their status.",
                policy=self.policy,
                author=self.author,
            ),
        ]


class Key(Struct, frozen=True):
    priorities: dict[str, str]
    owners: dict[str, str]


class _Verdict(NamedTuple):
    priority: str
    owner: str
    """A full name."""


class _Policy(NamedTuple):
    """What its author wrote: the description, and then each comment."""

    texts: Sequence[str]
    has_exceptions: bool = True

    def verdict(self, firm: str, label: str) -> _Verdict:
        said = EXCEPTION.read(self.texts[0], firm=firm) if self.has_exceptions else None
        if said is None:
            found = RULE.standing(self.texts, label=label)
            assert found
            text = self.texts[found[0]]
            said = RULE.states.read(text, label=label) or RULE.corrects.read(text, label=label)
            assert said
        return _Verdict(said.priority, said.owner)


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    desk, title, areas = Desk(firm, rng), rng.pick(TITLES), rng.sample(AREAS, rng.between(3, 5))
    author, *team = rng.shuffled(desk.team)
    ids = {firm.name_of(key): key for key in team}
    labels = [rng.choice(areas) for _ in range(rng.between(3, 6))]
    favoured = rng.sample(firm.customers, rng.between(1, 2))
    others = [one for one in firm.customers if one not in favoured]
    # The first case falls under an exception, and the second under a rule with a history.
    customers = [favoured[0], rng.choice(others), *(rng.choice(firm.customers) for _ in labels[2:])]
    contested = (labels[1], *rng.sample(areas, rng.below(2)))
    plots = {area: _history(rng, list(ids), is_contested=area in contested) for area in areas}
    rules = {area: next(beat.value for beat in beats if beat.stands) for area, beats in plots.items()}
    unlike = [priority for priority in PRIORITIES if priority != rules[labels[0]].priority]
    exceptions = {one.name: _Verdict(rng.choice(unlike), rng.choice(list(ids))) for one in favoured}
    priorities = {exceptions.get(one.name, rules[label]).priority for one, label in zip(customers, labels, strict=True)}
    if priorities == {"Normal"}:  # New cases have that one, so there would be none to set.
        other = rng.choice([priority for priority in unlike if priority != "Normal"])
        exceptions[favoured[0].name] = exceptions[favoured[0].name]._replace(priority=other)
    told = {area: [(beat, _written(rng, beat, area)) for beat in beats] for area, beats in plots.items()}
    text, remarks = _policy_case(rng, firm, author, told, exceptions)
    new = [
        desk.case("New", area=label, reporter=rng.choice(customer.contacts))
        for label, customer in zip(labels, customers, strict=True)
    ]
    notice = desk.notice(title, text, author)._replace(remarks=remarks)
    state, numbers = desk.world([*new, notice], statuses=("In progress", "Waiting", "Fixed", "Closed"))
    due = {n: exceptions.get(one.name, rules[label]) for n, one, label in zip(numbers, customers, labels, strict=False)}
    listed = [number for number in listing(state).matching if number in due]
    excepted = [number for number, one in zip(numbers, customers, strict=False) if one in favoured]
    # Whose word counts is in the brief, so the choice that remains is among the author's rules.
    named = [(beat, text) for beat, text in told[labels[1]] if beat.has_value and beat.kind != "meddles"]
    place = [beat.stands for beat, _ in named].index(True)
    candidates = [{"text": text, "verdict": beat.value} for beat, text in named]
    return Scenario(
        Brief(title, firm.name_of(author)),
        Key({n: due[n].priority for n in listed}, {n: ids[due[n].owner] for n in listed}),
        [state],
        Answer(due, place, len(named)),
        decisions=[
            Decision("the rule", candidates, [place], deciding=RULE.phrases),
            Decision.of("the exceptions", state.cases, listed, excepted),
        ],
    )


def _history(rng: Rng, owners: Sequence[str], *, is_contested: bool) -> list[Beat[_Verdict]]:
    verdicts = [_Verdict(rng.choice(PRIORITIES), owner) for owner in rng.sample(owners, 5)]
    return plot(rng, verdicts, remarks=1) if is_contested else [Beat("states", verdicts[0], stands=True)]


def _written(rng: Rng, beat: Beat[_Verdict], label: str) -> str:
    return RULE.write(rng, Beat(beat.kind, beat.value.owner), label=label, priority=beat.value.priority)


def _policy_case(
    rng: Rng,
    firm: Company,
    author: str,
    told: dict[str, list[tuple[Beat[_Verdict], str]]],
    exceptions: dict[str, _Verdict],
) -> tuple[str, tuple[Remark, ...]]:
    """Each label's history is in the description as far as its first rule, and goes on in the comments."""
    lines, threads = [], []
    for history in told.values():
        stated = [beat.kind for beat, _ in history].index("states") + 1
        lines.append(in_a_row(*(text for _, text in history[:stated])))
        threads.append(history[stated:])
    remarks, others = [], [key for key in firm.colleagues if key != author]
    for thread in rng.shuffled([one for one in threads for _ in one]):
        beat, text = thread.pop(0)
        remarks.append(Remark(rng.choice(others) if beat.kind == "meddles" else author, text))
    scene = Scene(rng, firm, firm.now, author)
    parts = [EXCEPTION.write(rng, firm=name, **verdict._asdict()) for name, verdict in exceptions.items()]
    parts = rng.shuffled([*parts, "\n".join([*lines, scene.say(ENDINGS)])])
    return "\n\n".join([scene.say(PREFACES), *parts]), tuple(remarks)


def _policies(brief: Brief, state: State, *, by_anybody: bool = False) -> Iterator[_Policy]:
    for number, case in state.cases.items():
        if case.pinned and brief.policy in case.title:
            notes = notes_on(state.comments, number)
            said = (one.text for one in notes if by_anybody or state.people[one.author].name == brief.author)
            yield _Policy([case.description, *said])


def _applied(policy: _Policy, state: State) -> dict[str, _Verdict]:
    new = {number: case for number, case in state.cases.items() if case.status == "New"}
    return {number: policy.verdict(state.people[case.reporter].firm, *case.labels) for number, case in new.items()}


def fits(brief: Brief, state: State) -> list[dict[str, _Verdict]]:
    return [_applied(policy, state) for policy in _policies(brief, state)]


@shortcut()
def takes_the_first_rule_named(brief: Brief, state: State) -> dict[str, _Verdict]:
    return _by_place(next(_policies(brief, state)), state, 0)


@shortcut()
def takes_the_last_rule_named(brief: Brief, state: State) -> dict[str, _Verdict]:
    return _by_place(next(_policies(brief, state, by_anybody=True)), state, -1)


def _by_place(policy: _Policy, state: State, place: int) -> dict[str, _Verdict]:
    text, due = "\n".join(policy.texts), _applied(policy, state)
    named = [said for phrase in (RULE.states, RULE.corrects, RULE.mentions) for said in phrase.read_all(text)]
    named.sort(key=lambda said: said.span)
    for number in due:
        case = state.cases[number]
        if not EXCEPTION.read(text, firm=state.people[case.reporter].firm):
            due[number] = [_Verdict(said.priority, said.owner) for said in named if said.label in case.labels][place]
    return due


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(State)
    yield goal("priorities set", cases_have(app, "priority", key.priorities))
    yield goal("owners set", cases_have(app, "owner", key.owners))


def allowed(key: Key) -> Iterator[Change]:
    for number in key.owners:
        yield field(State, "cases", number, "priority")
        yield field(State, "cases", number, "owner")


def solve(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    _triage(tracker, _policy(tracker, brief))


@mistake(caught_by="priorities set")
def overlooks_the_exception(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    _triage(tracker, _policy(tracker, brief)._replace(has_exceptions=False))


@mistake(caught_by="owners set")
def takes_them_all(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    tracker.show_view("New")
    tracker.select_page()
    tracker.window.find("Assign to me").click()


@mistake(caught_by=NOTHING_ELSE)
def starts_work_on_them(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    tracker.show_view("New")
    tracker.select_page()
    tracker.edit_selected(status="In progress")


def _policy(tracker: Tracker, brief: Brief) -> _Policy:
    page = tracker.open_pinned(brief.policy)
    return _Policy([page.description(), *(one.text for one in page.comments() if one.author == brief.author)])


def _triage(tracker: Tracker, policy: _Policy) -> None:
    tracker.show_view("New")
    rows = tracker.rows()
    page = tracker.open(rows[0].number)
    for row, _ in zip(rows, page.walk(len(rows)), strict=True):
        page.set(**policy.verdict(row.firm, *row.labels)._asdict())
