"""The variations of Harbour Cases."""

from collections.abc import Iterator

from deskproof.apps.casetracker import actions as do, actions_browsing as look
from deskproof.apps.casetracker.state import COLUMNS, NOBODY, OPEN, PRIORITIES, STATUSES, Link, State
from deskproof.auditing.apps import Touched
from deskproof.checkers.casetracker_figures import figures_in
from deskproof.core.rules import Action
from deskproof.fixtures.rng import Rng


def browsing(state: State, rng: Rng) -> list[Action]:
    cases = tuple(rng.sample(sorted(state.cases), 3))
    return [
        look.FilterCases("order", OPEN, label=rng.choice(state.labels)),
        look.SortCases(rng.choice(COLUMNS), descending=False),
        look.TurnPage(1),
        look.SelectCases(cases),
        look.ShowForm("fields", cases),
        do.EditCases(cases),
        look.ShowLayout("Board"),
        look.ShowCase(cases[0]),
        look.ShowActivity("History"),
        look.ShowForm("new"),
        look.ShowForm(None),
        look.ShowLayout("List"),
        look.FilterCases(),
    ]


def detours(state: State, rng: Rng) -> Iterator[list[Action]]:
    # A timed task judges a case's figures as they stand at each moment, so undoing would not repair a slip there.
    plain = [key for key, case in sorted(state.cases.items()) if not figures_in(case.description)]
    key, other = _free_to_change(state, plain, rng)
    case = state.cases[key]
    label = _spare_label(state, key, rng)
    reporter = state.people[case.reporter].address
    yield [
        do.EditCases((key,), rng.choice(STATUSES), rng.choice(PRIORITIES), state.me, add_labels=(label,)),
        do.EditCases((key,), case.status, case.priority, case.owner, remove_labels=(label,)),
    ]
    yield [
        do.ReviseCase(key, "A slip", "", state.people[state.me].email),
        do.PinCase(key, not case.pinned),
        do.LinkCases(key, "is blocked by", other),
        do.UnlinkCases(Link(other, "blocks", key).key),
        do.PinCase(key, case.pinned),
        do.ReviseCase(key, case.title, case.description, reporter),
    ]


def strays(state: State, touched: Touched, rng: Rng) -> Iterator[list[Action]]:
    key, other = _free_to_change(state, [key for key in sorted(state.cases) if ("cases", key) not in touched], rng)
    case = state.cases[key]
    yield [do.EditCases((key,), status=rng.choice([status for status in STATUSES if status != case.status]))]
    yield [do.EditCases((key,), owner=rng.choice([owner for owner in sorted(state.staff()) if owner != case.owner]))]
    yield [do.EditCases((key,), add_labels=(_spare_label(state, key, rng),))]
    yield [do.LinkCases(key, "duplicates", other)]
    yield [do.PostComment(key, "A slip")]
    yield [do.FileCase("A slip", "", state.people[case.reporter].email)]


def _free_to_change(state: State, keys: list[str], rng: Rng) -> list[str]:
    """Two with no link. A strict tracker also refuses some changes to a case that has no owner."""
    keys = [key for key in keys if not state.strict or state.cases[key].owner != NOBODY]
    ends = {end for link in state.links.values() for end in (link.source, link.target)}
    return rng.sample([key for key in keys if key not in ends], 2)


def _spare_label(state: State, key: str, rng: Rng) -> str:
    return rng.choice([label for label in state.labels if label not in state.cases[key].labels])
