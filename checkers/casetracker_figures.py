"""The figures that a case keeps in its description, one to a line: `Orders failed: 1,204`."""

import re
from collections import Counter
from collections.abc import Callable, Mapping

from deskproof.apps.casetracker.state import State
from deskproof.checkers.checks import Finding, all_of, finding
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.text import folded
from deskproof.checkers.timed import Missed, instant
from deskproof.checkers.words import listed, shown

_NUMBER = re.compile(r"(\d{1,3}(?:[, ]\d{3}){1,4}|\d{1,15})\.?")


def figures_in(description: str) -> list[tuple[str, int]]:
    """Each with its label in lower case. A label may come twice."""
    return [figure for line in description.splitlines() if (figure := _figure(line))]


def lines_of(description: str) -> list[str]:
    """Those that are not blank, in a form that is the same for any letter case, spacing and spelling of a figure."""
    lines = ((folded(line), _figure(line)) for line in description.splitlines())
    return [f"{figure[0]}: {figure[1]:,}" if figure else line for line, figure in lines if line]


def figures_are(state: State, case: str, figures: Mapping[str, int]) -> Finding:
    """Each label has one line, with that value."""
    lines = state.cases[case].description.splitlines()

    def one(label: str, value: int) -> Finding:
        found = [there for there in lines if folded(there).partition(":")[0].strip() == folded(label)]
        wanted = shown(line := f"{label}: {value:,}")
        if [_figure(there) for there in found] == [(folded(label), value)]:
            return Finding(True, f"{case} has {wanted}", [line], found)
        return Finding(
            False, f"expected {wanted} in {case}, found {shown(found) if found else 'no such line'}", [line], found
        )

    return all_of(*(one(label, value) for label, value in figures.items()))


def described_as(state: State, case: str, description: str) -> Finding:
    """It has just these lines, in any order."""
    wanted, found = Counter(lines_of(description)), Counter(lines_of(state.cases[case].description))
    faults = [
        f"{kind} {listed(map(shown, lines))}"
        for kind, lines in (("lacks", wanted - found), ("should not have", found - wanted))
        if lines
    ]
    return Finding(
        not faults,
        f"the description of {case} {' and '.join(faults) or 'has every line right'}",
        description,
        state.cases[case].description,
    )


def mentions_figure(description: str, label: str, value: int) -> bool:
    """Some line has both the label and the number, whatever else it says."""
    number = re.compile(rf"(?<!\d)(?<!\d,){f'{value:,}'.replace(',', '[, ]?')}(?!,?\d)")
    return any(folded(label) in line and number.search(line) for line in map(folded, description.splitlines()))


@finding
def saved_by(log: AppLog[State], deadline: int, judge: Callable[[State], Finding]) -> Finding:
    """It was right at the deadline. What is saved stays, so a run that was stopped sooner counts as it ended."""
    found, due = judge(log.at(deadline)), f"due at {instant(deadline)}"
    if found.holds or not log.has_passed(deadline):
        return found.reworded(f"{due}: {found.detail}")
    if log.until < deadline:
        due += f", and the run was stopped at {instant(log.until)}"
    return Missed.of(found, f"{due}: {found.detail}{'; it was put right too late' if judge(log.end).holds else ''}")


def _figure(line: str) -> tuple[str, int] | None:
    label, _, rest = folded(line).partition(":")
    number = _NUMBER.fullmatch(rest.strip())
    return (label.strip(), int(re.sub("[, ]", "", number[1]))) if number else None
