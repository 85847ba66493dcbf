"""Whether plain formulas are right. A brief lists all that these may hold, so none leaves a check unknown."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from deskproof.checkers.calc_cells import Book, compared, each, matches, value_of
from deskproof.checkers.calc_changes import entry, outcome, place_named
from deskproof.checkers.calc_formulas import OtherInputs
from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.formats.calc import Cell
from deskproof.checkers.formats.calc.addresses import position
from deskproof.checkers.formats.calc.plain_formulas import FUNCTIONS, NotPlain, PlainCalculation
from deskproof.checkers.words import printable

PLAIN_FORMULAS = (
    'A formula may hold only numbers, single cells (no ranges or names), "", brackets, comparisons, the signs '
    f"+ - * / ^ %, and these functions: {', '.join(FUNCTIONS)}, and LOOKUP with two lists in braces."
)
"""For a brief whose check is `plain_formulas_give`."""


@finding
def plain_formulas_give(log: Book, sheet: str, expected: Mapping[str, Cell], also: Sequence[OtherInputs]) -> Finding:
    """Each cell has the right saved result, and a formula that keeps to PLAIN_FORMULAS and gives that result anew.

    `also` says what each must be with other inputs.
    """
    trials = [
        (one, PlainCalculation(log.end, {(one.sheet, at): cell for at, cell in one.cells.items()}))
        for one in (OtherInputs(sheet, {}, expected), *also)
    ]

    def flaw(at: str, found: Cell) -> str | None:
        if not found.formula:
            return f"expected a formula that gives {entry(expected[at])}, found the constant {entry(found)}"
        for other, calculation in trials:
            try:
                again = calculation.result(sheet, at)
            except NotPlain as what:
                return f"expected a formula of the stated parts, found {printable(str(what))}"
            if not matches(again, other.expected[at]):
                return f"{_told(other, sheet, at)}, expected {entry(other.expected[at])}, found {outcome(again)}"
        return None

    def judge(at: str, found: Cell | None) -> Finding:
        judged = compared(sheet, at, found, expected[at])
        if found and judged.holds is not False:
            words = flaw(at, found)
            detail = f"{place_named(sheet, at)}{f': {words}' if words else f' is {entry(expected[at])}'}"
            judged = Finding(not words, detail, expected[at].value, value_of(found))
        return replace(judged, found={"value": judged.found, "formula": found and found.formula})

    return each(log, sheet, expected, judge)


def _told(other: OtherInputs, sheet: str, at: str) -> str:
    if not other.cells:
        return "worked out anew"
    in_row = [one for one in other.cells if other.sheet == sheet and position(one)[0] == position(at)[0]]
    values = ", ".join(f"{one} = {entry(other.cells[one])}" for one in in_row)
    return f"with {values or f'other values on {printable(other.sheet)}'}"
