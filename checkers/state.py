"""Findings about any app's state and actions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeGuard

from msgspec import UNSET, Struct

from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.evidence import A, AppLog
from deskproof.checkers.words import listed, shown, title
from deskproof.core.records import Entry, moment

Path = tuple[str, ...]


class _Gone:
    label = "gone"


GONE = _Gone()
"""What `at` gives for a record that is not in its table."""


def at(state: object, path: Path) -> Any:
    """A misspelt field raises, since that is a bug in the checker; a missing record does not."""
    for part in path:
        if state is GONE or state is None or state is UNSET:
            return GONE
        state = state.get(part, GONE) if _is_table(state) else getattr(state, part)
    return state


def place(path: Path, *states: object) -> str:
    """A path in the words of the app, such as `settings › “Autosave” › applied`."""
    parts = []
    for part in path:
        in_table = any(map(_is_table, states))
        states = tuple([at(state, (part,)) for state in states])
        records = states if in_table else ()
        named = next((name for record in records if record is not GONE and (name := title(record))), None)
        parts.append(named or (shown(part) if in_table else part.replace("_", " ")))
    return " › ".join(parts)


def _is_table(value: object) -> TypeGuard[Mapping[str, object]]:
    """Asking an abstract class is slow, so the usual answers come first."""
    return isinstance(value, dict) or (not isinstance(value, Struct) and isinstance(value, Mapping))


def compared(what: str, expected: object, found: object, holds: bool) -> Finding:
    """A finding with the usual words, for a comparison that the caller has made."""
    told = "it gone" if found is GONE else shown(found)
    words = f"{what} is {told}" if holds else f"{what}: expected {shown(expected)}, found {told}"
    return Finding(bool(holds), words, expected, None if found is GONE else found)


@finding
def changed_to(
    log: AppLog[Any], path: Path, expected: object, normal: Callable[[Any], object] = lambda value: value
) -> Finding:
    """The value at `path` ends as `expected`, once both have been through `normal`. 0 is not False, nor None."""
    found = at(log.end, path)
    holds = type(found) is type(expected) and normal(found) == normal(expected)
    return compared(place(path, log.start, log.end), expected, found, holds)


def exactly(what: str, expected: Iterable[str], found: Iterable[str], name: Callable[[str], str] = shown) -> Finding:
    """Compares two sets of ids. `name` gives the words for one."""
    wanted, there = set(expected), set(found)
    if wanted == there:
        return Finding(True, f"{what}: {listed(map(name, sorted(there)))}", wanted, there)
    sides = ("missing", wanted - there), ("not wanted", there - wanted)
    faults = (f"{kind} {listed(map(name, sorted(ids)))}" for kind, ids in sides if ids)
    return Finding(False, f"{what}: {'; '.join(faults)}", wanted, there)


@finding
def never(log: AppLog[Any], kind: type[A], deed: str, where: Callable[[A], bool] = lambda action: True) -> Finding:
    """No such action was taken; a refused one does not count. `deed` reads like "Restart now was pressed"."""
    return none_of([entry for entry, action in log.taken(kind) if where(action)], deed)


def none_of(entries: Sequence[Entry], deed: str) -> Finding:
    """For a guard that these entries break."""
    found = [{"seq": entry.seq, "action": entry.action, "args": entry.args} for entry in entries]
    return Finding(not entries, f"{deed} at {moment(entries[0])}" if entries else "kept throughout", [], found)
