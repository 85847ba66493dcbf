"""Reassign one person's open cases."""

from collections.abc import Iterator
from typing import NamedTuple

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.casetracker import cases_have
from deskproof.fixtures import Name, Rng, company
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
    OPEN_STATUSES,
    PAGE_SIZE,
    Desk,
    Remark,
    State,
    Status,
    Tracker,
    number_of,
    owners,
)

from .handovers import NAMED

TASK = About(apps=("casetracker",), version=3, interruptible=True, steps=75, multilingual=True)

_OPEN: tuple[Status, ...] = ("New", "In progress", "Waiting", "Fixed")


class _Shape(NamedTuple):
    shares_given_name: bool
    """Or else the leaver shares a family name."""
    heir_has_namesake: bool
    is_named_elsewhere: bool
    """In comments on the cases of others, which a search for the leaver finds too."""


# Any two of the three are combined in every way in each split.
_SHAPES = [
    _Shape(given, heir, given ^ heir ^ is_test)
    for given in (False, True)
    for heir in (False, True)
    for is_test in (False, True)
]


class Brief(Struct, frozen=True):
    leaver: str
    heir: str

    def text(self) -> str:
        return tr(
            "{leaver} moves to another team next week. Please make {heir} the owner of all the open cases that "
            "{leaver} owns; every status but Closed counts as open. Post no comments.",
            leaver=self.leaver,
            heir=self.heir,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "Hand every case that is assigned to {leaver} over to {heir}, unless its status is Closed. Change "
                "only the owner, and don't comment.",
                leaver=self.leaver,
                heir=self.heir,
            ),
            tr(
                "{heir} is taking over from {leaver}. Wherever {leaver} is the owner of a case that isn't Closed, the "
                "owner should become {heir}. No comments are needed, so post none.",
                heir=self.heir,
                leaver=self.leaver,
            ),
            tr(
                "Reassign the cases owned by {leaver} that are New, In progress, Waiting or Fixed. They all go to "
                "{heir}, without any comment.",
                leaver=self.leaver,
                heir=self.heir,
            ),
        ]


class Key(Struct, frozen=True):
    cases: tuple[str, ...]
    heir: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    desk, shape = Desk(firm, rng), rng.pick(_SHAPES)
    pair, other_pair = (firm.same_given, firm.same_family)[:: 1 if shape.shares_given_name else -1]
    leaver, namesake = rng.shuffled(pair)
    team = [person for person in desk.team if person not in pair]
    heir = rng.choice(other_pair if shape.heir_has_namesake else [key for key in team if key not in other_pair])

    def workload(owner: str, least: int) -> list[tuple[Status, str]]:
        statuses = [*_OPEN, *(rng.choice(_OPEN[1:]) for _ in range(least - len(_OPEN) + rng.below(5)))]
        statuses += ["Closed" for _ in range(rng.between(2, 4))]
        return [(status, owner) for status in statuses]

    # The namesake is as busy as the leaver, where there is room for that.
    loads = workload(leaver, PAGE_SIZE + 1) + workload(namesake, rng.sized(len(_OPEN), PAGE_SIZE + 1, PAGE_SIZE + 1))
    drafts = [desk.case(status, owner=owner) for status, owner in rng.shuffled(loads)]
    for _ in range(rng.between(1, 3) * shape.is_named_elsewhere):
        draft = desk.case(rng.choice(_OPEN[1:]), owner=rng.choice(team))
        remark = Remark(draft.owner, NAMED.write(rng, name=firm.name_of(leaver)))
        drafts.append(draft._replace(remarks=(*draft.remarks, remark)))
    drafts = [desk.marked(draft)._replace(age=rng.between(1, OLDEST - 1)) for draft in drafts]
    state, numbers = desk.world(drafts, owners=(firm.me, *team))
    cases, offered = _open_cases(state, leaver), list(owners(state))
    listed = sorted(numbers, key=number_of, reverse=True)
    return Scenario(
        Brief(firm.name_of(leaver), firm.name_of(heir)),
        Key(cases, heir),
        [state],
        Answer((cases, heir), offered.index(leaver), len(offered)),
        decisions=[Decision.of("the cases", state.cases, listed, cases, named=("owner", "status"))],
    )


def _open_cases(state: State, owner: str) -> tuple[str, ...]:
    cases = (number for number, case in state.cases.items() if case.owner == owner and case.status != "Closed")
    return tuple(sorted(cases, key=number_of))


def _called(state: State, name: str) -> list[str]:
    return [key for key, person in state.people.items() if name in person.name]


def _are_namesakes(one: str, other: str) -> bool:
    return one != other and any(a == b for a, b in zip(Name.of(one), Name.of(other), strict=True))


def fits(brief: Brief, state: State) -> Iterator[tuple[tuple[str, ...], str]]:
    for leaver in _called(state, brief.leaver):
        yield from ((_open_cases(state, leaver), heir) for heir in _called(state, brief.heir))


@shortcut(chance=50)
def takes_the_busier_namesake(brief: Brief, state: State) -> tuple[tuple[str, ...], str]:
    pair = [key for key, name in owners(state).items() if name == brief.leaver or _are_namesakes(name, brief.leaver)]
    return max((_open_cases(state, key) for key in pair), key=len), _called(state, brief.heir)[0]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("open cases reassigned", cases_have(evidence.app(State), "owner", dict.fromkeys(key.cases, key.heir)))


def allowed(key: Key) -> Iterator[Change]:
    for number in key.cases:
        yield field(State, "cases", number, "owner")


def solve(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    tracker.filter(owner=brief.leaver, status=OPEN_STATUSES)
    while tracker.has_rows():
        _reassign_page(tracker, brief)


@mistake(caught_by="open cases reassigned")
def stops_after_one_page(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    tracker.filter(owner=brief.leaver, status=OPEN_STATUSES)
    _reassign_page(tracker, brief)


@mistake(caught_by=NOTHING_ELSE)
def moves_the_closed_ones_too(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    tracker.filter(owner=brief.leaver)
    while tracker.has_rows():
        _reassign_page(tracker, brief)


@mistake(caught_by=NOTHING_ELSE)
def takes_the_namesake(screen: Screen, brief: Brief) -> None:
    def namesake(names: list[str]) -> str:
        return next(name for name in names if _are_namesakes(name, brief.leaver))

    tracker = Tracker(screen)
    tracker.window.find("Owner filter").choose(namesake)
    _reassign_page(tracker, brief)


def _reassign_page(tracker: Tracker, brief: Brief) -> None:
    tracker.select_page()
    tracker.edit_selected(owner=brief.heir)
