"""Whether formulas are right, which their saved results cannot show: they are worked out again with other inputs."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from queue import Empty, SimpleQueue
from threading import Thread
from time import process_time
from typing import Any, NamedTuple

from msgspec.structs import replace

from deskproof.checkers.calc_cells import Book, compared, each, matches, value_of
from deskproof.checkers.calc_changes import entry, outcome, place_named
from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.formats.calc import Cell, Workbook
from deskproof.checkers.formats.calc.addresses import position
from deskproof.checkers.formats.calc.calculation import Calculation
from deskproof.checkers.formats.calc.display import result
from deskproof.checkers.formats.calc.parsing import VOLATILE, Parsed
from deskproof.checkers.formats.calc.references import dependents, may_read, precedents
from deskproof.checkers.formats.calc.tables import table
from deskproof.checkers.formats.calc.values import Place
from deskproof.checkers.words import listed, printable

ORDINARY_FUNCTIONS = (
    "Keep to ordinary functions: none for matrices, none that only Calc has, and no volatile one such as OFFSET."
)
"""For a brief whose check says `ordinary=True`."""
_CONSTANT = re.compile(r'=[-+( ]*(?:[\d.]+(?:E[-+]?\d+)?%?|"[^"]*")[) ]*')
_FIGURE = re.compile(r"[\s$+-]*\d[\d.,\s]*")
_WITH_SETTINGS = re.compile(r"ROUND(?:UP|DOWN)?|TRUNC|FIXED|DOLLAR|LEFT|RIGHT|MID|INDEX|[HV]LOOKUP|OFFSET|ADDRESS")
"""A small number after their first argument is a count of places or a position, and no amount."""
_MOST_AS_SETTING = 20
_MOST_NAMED = 3
_MOST_TRIED = 20
_MOST_SECONDS = 60
_LEAST_KEPT = 1000, 26
"""Rows and columns. Past these and the cells in use an area is cut off: D5:D1048576 would take minutes as an array.

Where that alters a result, it disagrees with Calc's.
"""


class OtherInputs(NamedTuple):
    """What the formulas must give if these cells of one sheet held these values."""

    sheet: str
    cells: Mapping[str, Cell | None]
    expected: Mapping[str, Cell]


@finding
def formulas_give(
    log: Book,
    sheet: str,
    expected: Mapping[str, Cell],
    *,
    following: str | None = None,
    also: Sequence[OtherInputs] = (),
    ordinary: bool = False,
) -> Finding:
    """Any formula with the right result will do. A constant is none, even with `=` before it.

    `following` heads a column of the starting table. Each result must then change with that column's cell in its row.
    `also` says what each must be with other inputs.
    `ordinary` fails a volatile function, and one that cannot be worked out without Calc.
    """
    judge = _Formulas(log, sheet, expected, following, also, ordinary).judge
    if (found := _in_time(lambda: each(log, sheet, expected, judge))) is not None:
        return found
    words = f"{printable(sheet)}: expected formulas that can be worked out in {_MOST_SECONDS} s, found slower ones"
    cells = log.end.sheets[sheet].cells
    return Finding(False, words, [one.value for one in expected.values()], [value_of(cells.get(at)) for at in expected])


def _in_time(work: Callable[[], Finding]) -> Finding | None:
    """By processor time, which load does not change. formualizer cannot be interrupted, so its thread runs on."""
    answers: SimpleQueue[Finding | Exception] = SimpleQueue()

    def run() -> None:
        try:
            answers.put(work())
        except Exception as error:  # noqa: BLE001  Raised again below.
            answers.put(error)

    began = process_time()
    Thread(target=run, daemon=True).start()
    while process_time() - began < _MOST_SECONDS:
        with suppress(Empty):
            if isinstance(found := answers.get(timeout=0.1), Exception):
                raise found
            return found
    return None


class _Formulas:
    def __init__(
        self,
        log: Book,
        sheet: str,
        expected: Mapping[str, Cell],
        following: str | None,
        also: Sequence[OtherInputs],
        ordinary: bool,
    ) -> None:
        self._start, self._sheet, self._expected = log.start, sheet, expected
        self._end = _as_far_as_read(log.end, [(sheet, at) for at in expected if sheet in log.end.sheets])
        self._following, self._also, self._ordinary = following, also, ordinary
        self._inputs = {(one.sheet, at): None for one in also for at in one.cells}
        self._followed: dict[str, str] = {}
        if following:
            start = table(log.start.sheets[sheet], following)
            self._followed = {at: start.at(position(at)[0], following) for at in expected}
            self._column = list(dict.fromkeys(filter(None, (start.cell(row, following) for row in start.rows))))

    def judge(self, at: str, found: Cell | None) -> Finding:
        judged = compared(self._sheet, at, found, self._expected[at])
        if found and (not found.formula or _CONSTANT.fullmatch(found.formula)):
            judged = self._fault(
                at, f"a formula that gives {entry(self._expected[at])}", f"the constant {entry(found)}"
            )
        elif found and judged.holds is not False:
            judged = next(self._flaws(at, found), judged)
        return replace(judged, found={"value": judged.found, "formula": found and found.formula})

    def _flaws(self, at: str, found: Cell) -> Iterator[Finding]:
        """Only the first is asked for, so each may take those before it for granted."""
        if not (self._followed or self._also or self._ordinary):
            return
        if gone := [one.sheet for one in self._also if one.sheet not in self._end.sheets]:
            yield self._fault(at, f"a formula that follows {printable(gone[0])}", "that sheet gone")
        for formula in self._entered_for(at) if self._ordinary else ():
            if volatile := [name for name in formula.functions if name in VOLATILE]:
                yield self._fault(at, "ordinary functions", f"the volatile {listed(volatile)}")
            if formula.lacking:
                yield self._fault(at, "ordinary functions", printable(listed(formula.lacking)))
        if not (self._followed or self._also):
            return
        # Where the library has gone wrong in one cell, it may be right in its like only by chance.
        if doubted := self._disagreements.get(self._calculation.formulas[self._sheet, at].functions):
            yield self._in_doubt(at, found, *doubted)
        if self._followed and not self._follows(at):
            yield self._fault(at, self._what_it_follows(at), entry(found))
        for other, results in zip(self._also, self._other_results, strict=True):
            if not matches(results[at], wanted := other.expected[at]):
                words = f"with {self._told(other, at)}, expected {entry(wanted)}, found {outcome(results[at])}"
                yield Finding(False, f"{place_named(self._sheet, at)}: {words}", wanted.value, results[at].value)

    @cached_property
    def _calculation(self) -> Calculation:
        own = [(self._sheet, at) for at in (*self._expected, *self._followed.values())]
        entered = (place for place in precedents(self._end, own) if self._is_entered(*place))
        used = {at for sheet in self._end.sheets.values() for at in sheet.cells} | {at for _, at in self._inputs}
        rows, columns = zip(_LEAST_KEPT, *map(position, used), strict=True)
        return Calculation(self._end, [*own, *self._inputs, *entered], (max(rows), max(columns)))

    @cached_property
    def _disagreements(self) -> dict[tuple[str, ...], tuple[str, Cell]]:
        """By the functions that it calls: a cell whose saved result is right, and the library's other result for it."""
        found: dict[tuple[str, ...], tuple[str, Cell]] = {}
        for at, wanted in self._expected.items():
            formula, saved = (
                self._calculation.formulas.get((self._sheet, at)),
                self._end.sheets[self._sheet].cells.get(at),
            )
            if formula is None or matches(saved, wanted) is False:
                continue
            if not matches(again := self._calculation.result(self._sheet, at), wanted):
                found.setdefault(formula.functions, (at, again))
        return found

    def _is_entered(self, sheet: str, at: str) -> bool:
        old = self._start.sheets[sheet].cells.get(at) if sheet in self._start.sheets else None
        return old is None or old.formula != self._end.sheets[sheet].cells[at].formula

    def _entered_for(self, at: str) -> list[Parsed]:
        """The cell's formula, and those of the agent's own that it rests on."""
        own, *others = precedents(self._end, [(self._sheet, at)])
        return [self._calculation.formulas[one] for one in (own, *(one for one in others if self._is_entered(*one)))]

    @cached_property
    def _other_results(self) -> list[dict[str, Cell]]:
        formulas, results = [at for at in self._expected if (self._sheet, at) in self._calculation.formulas], []
        for other in self._also:
            with self._calculation.with_inputs(other.sheet, other.cells):
                results.append({at: self._calculation.result(self._sheet, at) for at in formulas})
        return results

    def _follows(self, at: str) -> bool:
        """One change of the input that moves the result is enough, since a right formula may well have a threshold."""
        old, others = (
            self._start.sheets[self._sheet].cells.get(source := self._followed[at]),
            self._column[:_MOST_TRIED],
        )
        if old and old.type == "number" and isinstance(old.value, int | float):
            others += [Cell("number", value) for value in (2 * old.value + 1, 1000 * old.value, old.value / 1000)]
        elif old and old.type == "date":
            others += [Cell("date", day) for day in ("1950-01-01", "2150-12-31")]
        else:
            others += [Cell("text", "other"), Cell("number", 7), Cell("number", 0)]
        for other in others:
            with self._calculation.with_inputs(self._sheet, {source: other}):
                moved = self._calculation.result(self._sheet, at)
            # An error shows only that the input was unfit, as text is in =5+0*C5.
            if moved.type not in ("error", "unknown") and not matches(moved, self._expected[at]):
                return True
        return False

    def _in_doubt(self, at: str, found: Cell, where: str, again: Cell) -> Finding:
        """Calc's result is right, and the library's is another. What shows in the text to be wrong still fails."""
        formulas = self._entered_for(at)
        sources = [(self._sheet, self._followed[at])] if self._followed else self._inputs
        if (self._sheet, at) not in dependents(self._end, sources):
            return self._fault(at, self._what_it_follows(at), entry(found))
        if not all(formula.tree for formula in formulas):
            return self._fault(at, "a formula that can be worked out without Calc", entry(found))
        if typed := [one for formula in formulas for one in _typed_in(formula.tree)]:
            return self._fault(at, self._what_it_follows(at), f"{printable(listed(typed))} typed into {entry(found)}")
        if lacking := [name for formula in formulas for name in formula.lacking]:
            cause = f"lacks {printable(listed(lacking))}"
        else:
            cause = f"gives {'no result' if again.value is None else result(again)} for {where}"
        words = f"{place_named(self._sheet, at)} is {outcome(found)}, but formualizer {cause}"
        return Finding(None, f"{words}, so other inputs cannot be tried", self._expected[at].value, found.value)

    def _what_it_follows(self, at: str) -> str:
        if self._following:
            return f"a formula that follows the {printable(self._following)} in {self._followed[at]}"
        return "a formula that follows its inputs"

    def _told(self, other: OtherInputs, at: str) -> str:
        text = self._calculation.formulas[self._sheet, at].text
        read = [source for source in other.cells if other.sheet == self._sheet and may_read(text, other.sheet, source)]
        if not 0 < len(read) <= _MOST_NAMED:
            return f"other values on {printable(other.sheet)}"
        return listed(f"{source} = {entry(other.cells[source])}" for source in read)

    def _fault(self, at: str, wanted: str, found: str) -> Finding:
        there = self._end.sheets[self._sheet].cells.get(at)
        words = f"{place_named(self._sheet, at)}: expected {wanted}, found {found}"
        return Finding(False, words, self._expected[at].value, value_of(there))


def _as_far_as_read(book: Workbook, places: Sequence[Place]) -> Workbook:
    """Without the formulas that these cells cannot read. A slip may have filled a million rows with them."""
    read = precedents(book, places)

    def matters(name: str, at: str, cell: Cell) -> bool:
        return not cell.formula or cell.formula.startswith("{") or (name, at) in read

    kept = {
        name: replace(sheet, cells={at: cell for at, cell in sheet.cells.items() if matters(name, at, cell)})
        for name, sheet in book.sheets.items()
    }
    return replace(book, sheets=kept)


def _typed_in(node: Any, *, is_setting: bool = False) -> Iterator[str]:
    """The figures in a parsed formula that may stand for an input or for the result."""
    if isinstance(node, list):
        for child in node:
            yield from _typed_in(child)
    elif isinstance(node, dict) and node["node_type"] == "Literal":
        value = node["value"]
        if isinstance(value, str) and _FIGURE.fullmatch(value):
            yield value
        elif isinstance(value, int | float) and value not in range(_MOST_AS_SETTING + 1 if is_setting else 2):
            yield f"{value:.15g}"
    elif isinstance(node, dict) and node["node_type"] == "Function":
        for place, argument in enumerate(node["args"]):
            yield from _typed_in(argument, is_setting=place > 0 and bool(_WITH_SETTINGS.fullmatch(node["name"])))
    elif isinstance(node, dict):
        for child in node.values():
            yield from _typed_in(child, is_setting=is_setting and node["node_type"] == "UnaryOp")
