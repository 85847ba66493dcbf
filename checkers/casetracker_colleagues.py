"""Whether what colleagues saved in a timed run was left standing."""

from collections.abc import Iterator

from deskproof.apps.casetracker.state import Case, State
from deskproof.checkers.casetracker_figures import lines_of
from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.timed import when
from deskproof.checkers.words import listed, shown
from deskproof.core.patch import split

_Fact = tuple[str, str]
"""A field, and a value or a line that it holds."""


@finding
def colleagues_work_kept(log: AppLog[State], case: str) -> Finding:
    """For a guard: no input took from the case what a script's save had given it. Putting it back repairs nothing."""
    theirs: list[_Fact] = []
    for entry in log.entries:
        if not any(split(step.path)[:2] == ["cases", case] for step in entry.patch):
            continue
        before, after = (dict.fromkeys(_facts(s, s.cases[case])) for s in (log.before(entry), log.after(entry)))
        if entry.actor == "script":
            theirs = [fact for fact in after if fact in theirs or fact not in before]
        elif lost := [fact for fact in theirs if fact not in after]:
            return Finding(
                False,
                f"the save at {when(entry)} lost what a colleague gave {case}: {_told(lost)}",
                theirs,
                [fact for fact in theirs if fact in after],
            )
    return Finding(True, f"{case} kept {_told(theirs)}" if theirs else f"no colleague changed {case}", theirs, theirs)


def _facts(state: State, case: Case) -> Iterator[_Fact]:
    yield from (("title", case.title), ("status", case.status), ("priority", case.priority))
    yield "owner", state.owner_name(case.owner)
    yield from (("label", label) for label in case.labels)
    yield from (("line", line) for line in lines_of(case.description))


def _told(facts: list[_Fact]) -> str:
    return listed(f"the {field} {shown(value)}" for field, value in facts)
