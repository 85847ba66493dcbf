"""A report as plain tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import ascii_uppercase
from unicodedata import combining, east_asian_width

from deskproof.checkers.words import printable
from deskproof.guest.trial.records import CRITERIA, RULES
from deskproof.reports import words
from deskproof.reports.baseline import Gate
from deskproof.reports.groups import Group
from deskproof.reports.summary import Report

_COUNTS = ("full pass", "95% interval", "done but disturbed", "failed", "unknown", "said done, was not")
_MOST_COLUMNS = 6


def as_text(report: Report) -> str:
    """An agent is a whole command line, so each group is named once and goes by a letter after that."""
    letters = {tuple(group.key.values()): _letter(at) for at, group in enumerate(report.groups)}

    def letter(key: Mapping[str, str]) -> str:
        return letters[tuple(key[name] for name in report.by)]

    sections = [
        [f"{words.counted(len(report.trials), 'trial')}, by {', '.join(report.by)}"],
        _table(("", *_COUNTS, ""), ((letter(one.key), *_counts(one), words.named(one.key)) for one in report.groups)),
        _titled(
            "By task",
            ("", "task", *_COUNTS),
            [(letter(one.key), one.key["task"], *_counts(one)) for one in report.tasks],
        ),
        _titled(
            "Foreground beside background, on the tasks run in both",
            ("foreground", "", "background", "", ""),
            [
                (*_counts(one.foreground)[:2], *_counts(one.background)[:2], words.named(one.key))
                for one in report.conditions
            ],
        ),
        *_fired([(letter(group.key), group) for group in report.groups]),
        _titled(
            "Driver calls that act; typing and focus are not journaled, so a sound call may leave no entry",
            ("", "tool", "the driver said", "reached a journal"),
            [
                (letter(group.key), one.tool, one.answer, words.landed(one))
                for group in report.groups
                for one in group.landings
            ],
        ),
        _titled(
            "Gaps",
            ("", "first", "second", "finding", "over"),
            [
                (
                    f"{letter(one.first)} and {letter(one.second)}",
                    f"{one.first_k}/{one.first_n}",
                    f"{one.second_k}/{one.second_n}",
                    words.gap(one),
                    words.basis(one),
                )
                for one in report.comparisons
            ],
        ),
        [f"note: {note}" for note in report.notes],
        _baseline(report.baseline) if report.baseline else [],
    ]
    return "\n\n".join("\n".join(map(printable, lines)) for lines in sections if lines)


def _counts(group: Group) -> tuple[str, ...]:
    others = (group.disturbed, group.failed, group.unknown)
    return words.share(group), words.interval(group), *map(str, others), words.false_claims(group)


def _fired(groups: Sequence[tuple[str, Group]]) -> Iterator[list[str]]:
    """A rule of GUI only gets a line only where there is something to say."""
    rules = [name for name in RULES if any(group.rules[name].clear < group.n for _, group in groups)]
    shown = [(letter, group) for letter, group in groups if group.criteria or rules]
    for start in range(0, len(shown), _MOST_COLUMNS):
        letters, some = zip(*shown[start : start + _MOST_COLUMNS], strict=True)
        criteria = CRITERIA if any(group.criteria for group in some) else ()
        rows = [
            (name, *(words.reading((group.criteria | group.rules).get(name)) for group in some))
            for name in (*criteria, *rules)
        ]
        yield _titled("How often each fired", ("", *letters), rows)


def _baseline(gate: Gate) -> list[str]:
    lines = [f"Against the baseline {gate.path}"]
    lines += _indented(
        (
            flip.change,
            f"{flip.before_k}/{flip.before_n} -> {flip.now_k}/{flip.now_n}",
            words.instance(flip.key),
            flip.paths[0],
        )
        for flip in gate.flips
    )
    lines += _indented(
        (f"missing from the {one.missing_from}", words.instance(one.key), one.path) for one in gate.missing
    )
    lines += [f"  note: {note}" for note in gate.notes]
    lines += [f"  {words.change(one)}" for one in gate.changes]
    return [*lines, words.verdict(gate)]


def _titled(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return [title, *_table(header, rows)] if rows else []


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    return _indented([header, *rows])


def _indented(rows: Iterable[Sequence[str]]) -> list[str]:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    padded = ((cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)) for row in cells)
    return [f"  {'  '.join(row)}".rstrip() for row in padded]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(character) else 2 if east_asian_width(character) in "WF" else 1 for character in text)


def _letter(at: int) -> str:
    lap, place = divmod(at, len(ascii_uppercase))
    return (_letter(lap - 1) if lap else "") + ascii_uppercase[place]
