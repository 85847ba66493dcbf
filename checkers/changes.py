"""The guard that every task has: nothing changed but what the task allows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import filterfalse
from typing import Any, Literal, NamedTuple, cast
from weakref import WeakKeyDictionary

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import astuple, fields, replace

from deskproof.checkers.checks import Check, Finding, all_of, finding, guard
from deskproof.checkers.documents import DocumentLog, once
from deskproof.checkers.evidence import AppLog, Evidence, OfApp
from deskproof.checkers.state import GONE, Path, place
from deskproof.checkers.words import listed, shown
from deskproof.core import patch
from deskproof.core.catalog import program_spec
from deskproof.core.office import OfficeState
from deskproof.core.patch import split
from deskproof.core.records import Entry, clock_face, moment
from deskproof.core.state import AppState

NOTHING_ELSE = "nothing else changed"
"""The name of the guard that every task has, for a mistake's `caught_by`."""


class Change(NamedTuple):
    """Something that a task's `allowed` yields. `field`, `added` and `watched` make one."""

    app: str
    kind: Literal["field", "added", "watched"]
    path: Path
    most: int = 0


_Fault = tuple[Path, str]
"""A place that changed, and the words for that."""
_Difference = tuple[Path, object, object]
"""A place, as it was and as it is."""
_SCRIPTED: WeakKeyDictionary[AppLog[Any], tuple[int, tuple[Any, list[_Difference]]]] = WeakKeyDictionary()
"""What `_without_input` last gave, and from how many entries. A live run is judged often between two events."""


def field(state: type[OfApp], *path: str) -> Change:
    """What is at this path, or below it, may change. `*` stands for any id."""
    return _change(state, "field", path)


def added(state: type[OfApp], *table: str, most: int = 1) -> Change:
    """The table may gain this many records, which are then free to change."""
    return _change(state, "added", table, most)


def watched(state: type[AppState], *path: str) -> Change:
    """Counts as a change in this task, though the app calls it browsing or bookkeeping."""
    return _change(state, "watched", path)


def _change(state: type[OfApp], kind: Literal["field", "added", "watched"], path: Path, most: int = 0) -> Change:
    if not path or (issubclass(state, AppState) and path[0] not in state.__struct_fields__):
        raise ValueError(f"{state.__name__} has no field {path[:1]}")
    return Change(state.app, kind, path, most)


def nothing_else(evidence: Evidence, allowed: Iterable[Change], *, drafts: int = 0) -> Check:
    """So many of the first pickups are `drafts`, which may hold anything."""
    changes = list(allowed)
    parts = [
        *(_only(log, [c for c in changes if c.app == app]) for app, log in evidence.logs.items()),
        *(_only_in_each(log, [c for c in changes if c.app == app], drafts) for app, log in evidence.documents.items()),
    ]
    whole = all_of(*parts)
    paths = [path for part in parts if isinstance(part.found, list) for path in part.found]
    words = "no other difference from the start" if whole.holds else whole.detail
    return guard(NOTHING_ELSE, Finding(whole.holds, words, [], None if whole.holds is None else paths))


def is_incidental(state: AppState, path: Path) -> bool:
    """Browsing, bookkeeping, or the state of an interruption, which has a guard of its own."""
    return within_any(path, _incidental(type(state)))


def may_count(state: AppState, path: Path, allowed: Iterable[Change]) -> bool:
    """Whether a change at this place is one that a goal or a guard may be about."""
    if not is_incidental(state, path) or path[0] == "interruption":
        return True
    named = (change.path for change in allowed if change.app == state.app and change.kind == "watched")
    return any(_within(path, pattern[: len(path)]) for pattern in named)


@cache
def _incidental(kind: type[AppState]) -> list[Path]:
    shared = ("interruption", "failing", "failure") if issubclass(kind, OfficeState) else ("interruption",)
    return [tuple(pattern.split("/")) for pattern in (*shared, *kind.browsing, *kind.bookkeeping)]


@finding
def _only(log: AppLog[Any], allowed: Sequence[Change]) -> Finding:
    def covers(kind: str, path: Path) -> bool:
        return within_any(path, patterns[kind])

    patterns: dict[str, list[Path]] = {"field": [], "added": [], "watched": []}
    for change in allowed:
        patterns[change.kind].append(change.path)
    faults: list[_Fault] = []
    since = once(lambda: _last_inputs(log.entries))
    additions: dict[Path, list[Path]] = {}
    baseline = start = log.start
    differences: dict[Path, tuple[object, object]] = {}
    if log.timed:
        baseline, overtaken = _without_input(log)
        differences = {path: (before, after) for path, before, after in overtaken}
    differences |= {path: (before, after) for path, before, after in _differences(baseline, log.end, ())}
    for path, (before, after) in differences.items():
        if (is_incidental(start, path) and not covers("watched", path)) or covers("field", path):
            continue
        if before is GONE:
            additions.setdefault(path[:-1], []).append(path)
        else:
            outcome = "was removed" if after is GONE else f"changed from {_told(before, log)} to {_told(after, log)}"
            faults.append((path, f"{place(path, baseline, log.end)} {outcome}{_when(since(), path)}"))
    undone: dict[Path, list[_Fault]] = {
        (table,): list(_taken_back(log, table)) for table in start.lasting if not covers("field", (table,))
    }
    new: dict[Path, list[_Fault]] = {}
    for table in additions | undone:
        paths, gone = additions.get(table, []), undone.get(table, [])
        if (count := len(paths) + len(gone)) and count > _most(table, allowed):  # Only a fault needs its words.
            new[table] = [(one, f"{place(one, baseline, log.end)} was added{_when(since(), one)}") for one in paths]
            new[table] += gone
    return _judged(log.app, faults, new, allowed)


@finding
def _only_in_each(log: DocumentLog[Any], allowed: Sequence[Change], drafts: int) -> Finding:
    """A copy that was picked up has gone out, so undoing a change afterwards does not mend it."""
    found = [_only_in(log, allowed)]
    for number, copy in enumerate(log.saved().pickups[drafts:], drafts + 1):
        if copy.value is not None and found[-1].holds:
            one = _only_in(log.as_picked_up(number), allowed)
            found.append(one.reworded(f"in the copy of {clock_face(copy.at)}, {one.detail}"))
    return found[-1]


def _only_in(log: DocumentLog[Any], allowed: Sequence[Change]) -> Finding:
    faults: list[_Fault] = []
    new: dict[Path, list[_Fault]] = {}
    # Sorting a table allows thousands of cells, so a plain path is looked up and not searched for.
    plain = {change.path for change in allowed if change.kind == "field"}
    patterns = [path for path in plain if "*" in path]
    for difference in program_spec(log.app).comparison.load()(log.start, log.end):
        path = difference.path
        if any(path[:end] in plain for end in range(len(path) + 1)) or within_any(path, patterns):
            continue
        if difference.added:
            new.setdefault(difference.path[:-1], []).append((difference.path, difference.words))
        else:
            faults.append((difference.path, difference.words))
    return _judged(log.app, faults, new, allowed)


def _judged(app: str, faults: list[_Fault], new: dict[Path, list[_Fault]], allowed: Sequence[Change]) -> Finding:
    """`new` holds the additions, by table. What is found is the paths of the faults, each from the app's name on."""
    paths, words = [path for path, _ in faults], [told for _, told in faults]
    for table, additions in new.items():
        if len(additions) > (most := _most(table, allowed)):
            paths += (path for path, _ in additions)
            words.append(listed(told for _, told in additions) + (f", where the task adds {most}" if most else ""))
    return Finding(not words, listed(words, "; "), [], [(app, *path) for path in paths])


def _most(table: Path, allowed: Sequence[Change]) -> int:
    return sum(c.most for c in allowed if c.kind == "added" and len(c.path) == len(table) and _within(table, c.path))


def _told(value: object, log: AppLog[Any]) -> str:
    """A person goes by name, and not by id."""
    people = getattr(log.start, "people", {})
    values = value if isinstance(value, tuple) else (value,)
    return shown([people.get(one, one) if isinstance(one, str) else one for one in values])


def _without_input(log: AppLog[Any]) -> tuple[Any, list[_Difference]]:
    """The state as the script alone would have left it, and what input had changed where the script then wrote.

    A list is patched as a whole, so the script's new one may carry input's change along, and must not excuse it.
    """
    count = max((at for at, entry in enumerate(log.entries, 1) if entry.actor == "script" and entry.patch), default=0)
    if not count:
        return log.start, []
    if log not in _SCRIPTED or _SCRIPTED[log][0] != count:
        _SCRIPTED[log] = count, _scripted(log, log.entries[:count])
    return _SCRIPTED[log][1]


def _scripted(log: AppLog[Any], entries: Sequence[Entry]) -> tuple[Any, list[_Difference]]:
    """Only what the script writes to is followed, since copying a whole state is slow: of a table, just the records."""
    pointers = {step.path for entry in entries for step in entry.patch}
    paths = {pointer: tuple(split(pointer)) or ("",) for pointer in pointers}
    written = {paths[step.path][:2] for entry in entries if entry.actor == "script" for step in entry.patch}
    start = {path[0]: getattr(log.start, path[0], UNSET) for path in written}
    whole = {path[0] for path in paths.values() if len(path) == 1}
    others = {name: dict(table) for name, table in start.items() if isinstance(table, dict) and name not in whole}
    for name, rest in others.items():
        start[name] = {path[1]: rest.pop(path[1]) for path in written if path[0] == name and path[1] in rest}
    stored = msgspec.json.encode({field: value for field, value in start.items() if value is not UNSET})
    alone, actual = msgspec.json.decode(stored), msgspec.json.decode(stored)
    overtaken: list[_Difference] = []
    followed = {
        pointer for pointer, path in paths.items() if (path[:2] in written if path[0] in others else path[0] in start)
    }
    steps = [(entry, step) for entry in entries for step in entry.patch if step.path in followed]
    for entry, step in steps:
        if entry.actor == "script":
            # What is done to a record that input added is part of that addition.
            if (before := _at(alone, path := paths[step.path])) is not GONE:
                for where, *sides in _differences(before, _at(actual, path), path):
                    old, new = (tuple(side) if isinstance(side, list) else side for side in sides)
                    overtaken.append((where, old, new))
            with suppress(patch.BadPatch):
                patch.apply(alone, [step])
        patch.apply(actual, [step])
    try:
        kinds = _field_types(cast(type, type(log.start)))
        after: dict[str, Any] = {
            name: msgspec.convert(alone[name], kinds[name]) if name in alone else UNSET
            for name in start.keys() & kinds.keys()
        }
        after |= {name: rest | after[name] for name, rest in others.items()}
        return replace(log.start, **after), overtaken
    except msgspec.ValidationError as error:
        raise log.damage(f"the script's patches give no state: {error}") from None


@cache
def _field_types(kind: Any) -> dict[str, Any]:
    return {one.name: one.type for one in fields(kind)}


def _at(value: object, path: Path) -> object:
    for part in path:
        value = value.get(part, GONE) if isinstance(value, dict) else GONE
    return value


def _differences(old: object, new: object, path: Path) -> Iterator[_Difference]:
    if isinstance(old, Struct) and type(old) is type(new):
        pairs = zip(old.__struct_fields__, astuple(old), astuple(new), strict=True)
        changed = [(name, a, b) for name, a, b in pairs if a is not b and (type(a) is dict or a != b)]
    elif isinstance(old, dict) and isinstance(new, dict):
        names = [name for name, value in old.items() if (now := new.get(name, GONE)) is not value and now != value]
        changed = [
            (name, old.get(name, GONE), new.get(name, GONE))
            for name in sorted([*names, *filterfalse(old.__contains__, new)])
        ]
    else:
        if old != new:
            yield path, old, new
        return
    for name, before, after in changed:
        if before is msgspec.UNSET and isinstance(after, dict):  # A table that is stored only once it has a record.
            yield from _differences({}, after, (*path, name))
        elif isinstance(before, (Struct, dict)):
            yield from _differences(before, after, (*path, name))
        else:
            yield (*path, name), before, after


def _taken_back(log: AppLog[Any], table: str) -> Iterator[_Fault]:
    """Records that were added and later removed. An id may be used again, so each addition counts."""
    standing: dict[str, Entry] = {}
    for entry in log.entries:
        for step in entry.patch:
            if step.op != "replace" and len(path := split(step.path)) == 2 and path[0] == table:
                if step.op == "add" and entry.actor == "input":
                    standing[path[1]] = entry
                elif step.op == "remove" and path[1] in standing:
                    since = moment(standing.pop(path[1]))
                    yield tuple(path), f"one of {table} was added at {since}, which removing does not undo"


def _last_inputs(entries: Sequence[Entry]) -> dict[Path, Entry]:
    """For each path that input patched, the last entry that did."""
    return {tuple(split(step.path)): entry for entry in entries if entry.actor == "input" for step in entry.patch}


def _when(last_inputs: Mapping[Path, Entry], path: Path) -> str:
    entries = [last_inputs[above] for end in range(len(path) + 1) if (above := path[:end]) in last_inputs]
    return f" at {moment(max(entries, key=lambda entry: entry.seq))}" if entries else ""


def _within(path: Sequence[str], pattern: Sequence[str]) -> bool:
    return len(path) >= len(pattern) and all(want in ("*", part) for part, want in zip(path, pattern, strict=False))


def within_any(path: Path, patterns: Iterable[Path]) -> bool:
    """Most patterns are settled by their first part, or have no `*`."""
    first = (*path[:1], "*")
    for pattern in patterns:
        if pattern[0] in first and (path[: len(pattern)] == pattern or ("*" in pattern and _within(path, pattern))):
            return True
    return False
