"""What counts as a change to a workbook, and the words for its cells."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from deskproof.checkers.documents import Difference, once
from deskproof.checkers.formats.calc import Cell, Sheet, Workbook
from deskproof.checkers.formats.calc.addresses import position
from deskproof.checkers.formats.calc.display import layout, result
from deskproof.checkers.formats.calc.number_formats import GENERAL, for_text, misleads
from deskproof.checkers.formats.calc.references import dependents
from deskproof.checkers.formats.calc.values import Place
from deskproof.checkers.words import listed, printable, shown

# Calc turns a plain TRUE into this formula when it opens an .xlsx.
_TRUTHS = {"=TRUE()": Cell("bool", True), "=FALSE()": Cell("bool", False)}
_GIVES_A_PERCENTAGE = re.compile(r"%|\b(?:M?IRR|RATE|RRI|EFFECT|NOMINAL)\(")


def differences(start: Workbook, end: Workbook) -> Iterator[Difference]:
    """A formula's result is not compared, since it follows from other cells; nor are fonts, colours and sizes."""
    if end.misnamed and not start.misnamed:
        yield Difference(("format",), "the workbook is still named .xlsx, but was saved in another format")
    heirs = once(lambda: _heirs(start, end))
    for name in start.sheets:
        if name in end.sheets:
            yield from _in_sheet(name, start.sheets[name], end.sheets[name])
            yield from _reformatted(name, start.sheets[name], end.sheets[name], heirs)
        else:
            yield Difference(("sheets", name), f"the sheet {shown(name)} was removed or renamed")
    for name in end.sheets:
        if name not in start.sheets:
            yield Difference(("sheets", name), f"the sheet {shown(name)} was added", added=True)
    before, after = ([name for name in one.sheets if name in two.sheets] for one, two in ((start, end), (end, start)))
    if before != after:
        yield Difference(("order",), f"the order of the sheets changed from {shown(before)} to {shown(after)}")


def retyped(old: Sheet, new: Sheet) -> list[str]:
    """The addresses at which something else has been entered, in order."""
    unlike = _unlike(old.cells, new.cells)
    return [at for at in unlike if _entered(old.cells.get(at)) != _entered(new.cells.get(at))]


def _unlike(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    if old == new:
        return []
    changed = (at for at, value in old.items() if at not in new or new[at] != value)
    return sorted([*changed, *(new.keys() - old.keys())], key=position)


def _in_sheet(name: str, old: Sheet, new: Sheet) -> Iterator[Difference]:
    for at in retyped(old, new):
        before, after = _entered(old.cells.get(at)), _entered(new.cells.get(at))
        words = f"{place_named(name, at)} changed from {entry(before)} to {entry(after)}"
        yield Difference(("cells", name, at), words)
    for at in sorted({at for at, _ in old.comments.items() ^ new.comments.items()}):
        notes = f"from {shown(old.comments.get(at))} to {shown(new.comments.get(at))}"
        yield Difference(("comments", name, at), f"the comment on {place_named(name, at)} changed {notes}")
    for (aspect, was), now in zip(layout(old).items(), layout(new).values(), strict=True):
        if was != now:
            words = f"{printable(name)}: {aspect.replace('_', ' ')} changed from {_value(was)} to {_value(now)}"
            yield Difference(("layout", name, aspect), words)


def _reformatted(name: str, old: Sheet, new: Sheet, heirs: Callable[[], Collection[Place]]) -> Iterator[Difference]:
    """A cell that was typed into differs already, and Calc may have given it a format to suit."""
    for at in _unlike(old.formats, new.formats):
        cell, was, now = new.cells.get(at), old.formats.get(at, GENERAL), new.formats.get(at, GENERAL)
        if cell is None or was is None or now is None or _entered(cell) != _entered(old.cells.get(at)):
            continue
        # Where there is none, Calc gives a date or a truth a format of its own, and a formula that of its inputs.
        if was == GENERAL and cell.type not in ("number", "text"):
            continue
        if was == GENERAL and cell.formula and (not misleads(now) or (name, at) in heirs()):
            continue
        if not shown_alike(cell, was, now):
            words = (
                f"the number format of {place_named(name, at)} changed from {format_named(was)} to {format_named(now)}"
            )
            yield Difference(("cells", name, at, "format"), words)


def shown_alike(cell: Cell, one: str, other: str) -> bool:
    """Calc adds and drops the spaces that pad a number."""
    one, other = (for_text(code) if cell.type == "text" else code for code in (one, other))
    return one.replace(" ", "") == other.replace(" ", "")


def _heirs(start: Workbook, end: Workbook) -> Collection[Place]:
    """The formulas that may get a percentage's format, or its like, from their inputs or from what they work out."""

    def is_source(name: str, at: str, cell: Cell) -> bool:
        if cell.formula and _GIVES_A_PERCENTAGE.search(cell.formula):
            return True
        old = start.sheets.get(name)
        sheet = old if old and cell.formula and _entered(old.cells.get(at)) == _entered(cell) else end.sheets[name]
        return cell.type == "number" and misleads(sheet.formats.get(at) or GENERAL)

    cells = ((name, at, cell) for name, sheet in end.sheets.items() for at, cell in sheet.cells.items())
    return dependents(end, [(name, at) for name, at, cell in cells if is_source(name, at, cell)])


def format_named(code: str) -> str:
    return shown(code) if code else "General"


def _value(aspect: int | Sequence[str]) -> str:
    return shown(aspect) if isinstance(aspect, int) else listed(aspect)


def _entered(cell: Cell | None) -> Cell | None:
    """What was put into it, to the 15 digits that Calc saves."""
    if cell is None:
        return None
    if cell.formula:
        return _TRUTHS.get(cell.formula) or Cell("unknown", None, cell.formula)
    return Cell(cell.type, float(f"{cell.value:.15g}")) if isinstance(cell.value, float) else cell


def entry(cell: Cell | None) -> str:
    if cell is None:
        return "empty"
    return printable(cell.formula[:160]) if cell.formula else result(cell)


def outcome(cell: Cell | None) -> str:
    return f"{result(cell)} ({entry(cell)})" if cell and cell.formula else entry(cell)


def place_named(sheet: str, at: str) -> str:
    return printable(f"{sheet}!{at}")
