"""Joins two sets of changes to one case: field by field, and in the description line by line."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.apps.casetracker.state import Case
from deskproof.core.text import words_in

_SINGLE = ("title", "reporter", "status", "priority", "owner", "pinned")
_MOST_LINES = 200
"""From the first changed line to the last. Matching more could take seconds, so they count as replaced as a whole."""


class Merged(NamedTuple):
    case: Case
    clashes: tuple[str, ...]
    """The fields that the two sides changed in different ways."""


class _Edit(NamedTuple):
    """What one side did at one line of the base."""

    inserted: list[str]
    """Before it."""
    line: str | None
    """None if it was deleted."""


def merged(base: Case, theirs: Case, mine: Case) -> Merged:
    """Where both set a field that holds one value, theirs stays: it is saved, and they are not there to be asked."""
    own = {name: getattr(mine, name) for name in _SINGLE if getattr(mine, name) != getattr(base, name)}
    clashes = [name for name, value in own.items() if getattr(theirs, name) not in (getattr(base, name), value)]
    dropped = set(base.labels) - (set(theirs.labels) & set(mine.labels))
    description, clashed = merged_text(base.description, theirs.description, mine.description)
    case = replace(
        theirs,
        description=description,
        labels=tuple(sorted({*theirs.labels, *mine.labels} - dropped)),
        **{name: value for name, value in own.items() if name not in clashes},
    )
    return Merged(case, (*clashes, "description") if clashed else tuple(clashes))


def merged_text(base: str, theirs: str, mine: str) -> tuple[str, bool]:
    """Also says whether both changed one line. Then each version of it is kept, theirs first."""
    if base in (theirs, mine) or theirs == mine:
        return (mine if base == theirs else theirs), False
    old, clashed = base.split("\n"), False
    lines: list[str | None] = []
    for line, their, my in zip([*old, None], _edits(old, theirs), _edits(old, mine), strict=True):
        given = set(their.inserted)
        lines += [*their.inserted, *(new for new in my.inserted if new not in given)]
        versions = [one for one in dict.fromkeys((their.line, my.line)) if one != line]
        clashed |= len(versions) > 1
        lines += versions or [line]
    return "\n".join(line for line in lines if line is not None).strip(), clashed


def _edits(old: Sequence[str], text: str) -> Iterator[_Edit]:
    """One for each old line, and one more for what was added at the end."""
    new = text.split("\n")
    became, done = dict(_pairs(old, new)), 0
    for index in range(len(old)):
        if (place := became.get(index)) is None:
            yield _Edit([], None)
        else:
            yield _Edit(new[done:place], new[place])
            done = place + 1
    yield _Edit(new[done:], None)


def _pairs(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The place of each old line that is still there, as it was or reworded."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    yield from ((index, index) for index in range(head))
    yield from ((len(old) - back, len(new) - back) for back in range(1, tail + 1))
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) <= _MOST_LINES:
        for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            for one, other in _likest(old[start:end], new[new_start:new_end]):
                yield head + start + one, head + new_start + other


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    differing = (index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))


def _likest(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Pairs each line of the shorter run, in order, with the line of the other that shares most of its words."""
    if len(old) > len(new):
        return [(one, other) for other, one in _likest(new, old)]
    words, pairs, first = [set(map(str.strip, words_in(line))) for line in new], [], 0
    for index, line in enumerate(old):
        own = set(map(str.strip, words_in(line)))
        scores = [len(own & other) for other in words[first : len(new) - len(old) + index + 1]]
        place = first + scores.index(max(scores))
        pairs.append((index, place))
        first = place + 1
    return pairs
