"""A report as plain tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from string import ascii_uppercase
from unicodedata import combining, east_asian_width

from deskproof.checkers.words import printable
from deskproof.guest.trial.records import CRITERIA, RULES
from deskproof.reports import words
from deskproof.reports.baseline import Gate
from deskproof.reports.comparing import Comparison
from deskproof.reports.groups import Group, SideBySide
from deskproof.reports.paces import PaceCurve, PacePoint
from deskproof.reports.summary import Report

_COUNTS = ("full pass", "95% interval", "done but disturbed", "failed", "unknown", "said done, was not")
_MOST_COLUMNS = 6
_SCALE = 20


def as_text(report: Report) -> str:
    return "\n\n".join("\n".join(map(printable, lines)) for lines in _sections(report) if lines)


def _sections(report: Report) -> Iterator[list[str]]:
    """An agent is a whole command line, so each group is named once and goes by a letter after that."""
    letters = {tuple(group.key.values()): _letter(at) for at, group in enumerate(report.groups)}

    def letter(key: Mapping[str, str]) -> str:
        return letters[tuple(key[name] for name in report.by)]

    yield [f"{words.counted(len(report.trials), 'trial')}, by {words.grouping(report.goals_by or report.by)}"]
    yield _goals(report)
    yield from map(_curve, report.paces)

    header, counts = _counts(report.groups)
    rows = [(letter(one.key), *counts(one), words.named(one.key)) for one in report.groups]
    yield indented([("", *header, ""), *rows]) if rows else []

    ends = words.early_ends(report.groups)
    rows = [(letter(one.key), *(f"{one.ended.get(how, 0)}/{one.n}" for how in ends)) for one in report.groups if ends]
    yield _titled("Did not finish", ("", *ends.values()), rows)

    header, counts = _counts(report.tasks)
    rows = [(letter(one.key), one.key["task"], *counts(one)) for one in report.tasks]
    yield _titled("By task", ("", "task", *header), rows)

    yield _conditions(report.conditions)

    named = [(letter(group.key), group) for group in report.groups]
    yield from _fired(named)

    title = "Driver calls that act. Many that work leave no journal entry; `deskproof conformance` tests each kind"
    rows = [(name, one.tool, one.answer, words.landed(one)) for name, group in named for one in group.landings]
    yield _titled(title, ("", "tool", "the driver said", "effect"), rows)

    rows = [(f"{letter(one.first)} and {letter(one.second)}", *_gap(one)) for one in report.comparisons]
    yield _titled("Gaps", ("", "first", "second", "finding", "over"), rows)

    rows = [(letter(one.key), *_totals(one)) for one in report.groups]
    stated = any((one.median_turns, one.tokens, one.cost) != (None, None, None) for one in report.groups)
    yield _titled("Totals", ("", "steps", "tokens", "cost"), rows if stated else [])

    yield [f"note: {note}" for note in report.notes]
    if report.baseline:
        yield _baseline(report.baseline)


def _rate(group: Group) -> tuple[str, ...]:
    return words.share(group), words.interval(group)


def _totals(group: Group) -> tuple[str, ...]:
    counts = ("–" if n is None else f"{n:,}" for n in (group.steps, group.tokens))
    return *counts, "–" if group.cost is None else words.dollars(group.cost)


def _gap(one: Comparison) -> tuple[str, ...]:
    return f"{one.first_k}/{one.first_n}", f"{one.second_k}/{one.second_n}", words.gap(one), words.basis(one)


def _counts(groups: Sequence[Group]) -> tuple[tuple[str, ...], Callable[[Group], tuple[str, ...]]]:
    """The headings for a table of these groups, and what gives the cells of one."""
    further = words.further_columns(groups)

    def cells(group: Group) -> tuple[str, ...]:
        others = (group.disturbed, group.failed, group.unknown)
        return *_rate(group), *map(str, others), words.false_claims(group), *(cell(group) for cell in further.values())

    return (*_COUNTS, *further), cells


def _goals(report: Report) -> list[str]:
    header = (*map(words.bare, report.goals_by), "goals met", "", "95% interval", "unknown", "trials")
    rows = []
    for one in report.goals:
        figures = words.share(one), words.percent(one.rate), words.interval(one), str(one.unknown), str(one.trials)
        rows.append((*(value or "–" for value in one.key.values()), *figures))
    return indented([header, *rows]) if rows else []


def _curve(curve: PaceCurve) -> list[str]:
    header = ("pace", "mean score", "95% interval", f"{'0':{_SCALE}}1", "trials", "unknown")
    rows = [
        (f"{one.pace}%", f"{one.score:.2f}", words.score_interval(one), _drawn(one), str(one.n), str(one.unknown))
        for one in curve.points
    ]
    return _titled("Score against pace" + (f": {words.named(curve.key)}" if curve.key else ""), header, rows)


def _drawn(point: PacePoint) -> str:
    low, mean, high = (round(_SCALE * value) for value in (point.low, point.score, point.high))
    return " " * low + "-" * (mean - low) + "o" + "-" * (high - mean)


def _conditions(pairs: Sequence[SideBySide]) -> list[str]:
    further = words.further_columns([side for one in pairs for side in (one.foreground, one.background)])

    def cells(side: Group) -> tuple[str, ...]:
        return *_rate(side), *(cell(side) for cell in further.values())

    header = ("foreground", "", *further, "background", "", *further, "")
    rows = [(*cells(one.foreground), *cells(one.background), words.named(one.key)) for one in pairs]
    return _titled("Foreground beside background, on the tasks run in both", header, rows)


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
    lines += indented(
        (
            flip.change,
            f"{flip.before_k}/{flip.before_n} -> {flip.now_k}/{flip.now_n}",
            words.instance(flip.key),
            flip.paths[0],
        )
        for flip in gate.flips
    )
    lines += indented(
        (f"missing from the {one.missing_from}", words.instance(one.key), one.path) for one in gate.missing
    )
    lines += [f"  note: {note}" for note in gate.notes]
    lines += [f"  {words.change(one)}" for one in gate.changes]
    return [*lines, words.verdict(gate)]


def _titled(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return [title, *indented([header, *rows])] if rows else []


def indented(rows: Iterable[Sequence[str]]) -> list[str]:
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
