"""A matrix as text, as a page, and as JUnit XML."""

from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from xml.etree.ElementTree import Element

from deskproof.checkers.words import printable
from deskproof.probing.matrix import (
    DEFECTS,
    RESULTS,
    RUNGS,
    SURFACES,
    Cell,
    Comparison,
    Difference,
    Matrix,
    Result,
    Rung,
)
from deskproof.reports.junit import add, totalled
from deskproof.reports.page.document import TEMPLATES
from deskproof.reports.terminal import indented

_SURFACES = {"app": "In the app", "chrome": "In Chrome"}
_LONGEST_LINE = 240


def spoken(result: Result) -> str:
    return result.replace("_", " ")


def tables(matrix: Matrix) -> Iterator[tuple[str, list[Rung], dict[str, list[Cell]]]]:
    """For each surface: its title, its rungs, and each probe's cells."""
    for surface in SURFACES:
        rows: dict[str, list[Cell]] = {}
        for cell in (cell for cell in matrix.probes if cell.surface == surface):
            rows.setdefault(cell.probe, []).append(cell)
        if rows:
            yield _SURFACES[surface], [rung for rung in RUNGS if any(c.rung == rung for c in matrix.probes)], rows


def counts(matrix: Matrix) -> dict[Result, int]:
    found = Counter(cell.result for cell in matrix.probes)
    return {result: found[result] for result in RESULTS if found[result]}


def finding(baseline: Comparison) -> str:
    if not baseline.compared:
        return "No cell could be compared with the baseline."
    worse = sum(change.worse for change in baseline.changes)
    return f"Worse than the baseline: {worse} of {baseline.compared} cells. Better: {len(baseline.changes) - worse}."


def as_text(matrix: Matrix) -> str:
    server = matrix.server or matrix.driver
    blocks = [[printable(f"{server}, through the adapter {matrix.adapter}, seed {matrix.seed}")]]
    for title, rungs, rows in tables(matrix):
        lines = ((name, *(spoken(cell.result) for cell in cells)) for name, cells in rows.items())
        blocks.append([title, *indented([("", *rungs), *lines])])
    lacking = dict.fromkeys(cell.detail for cell in matrix.probes if cell.detail.startswith("The driver has no tool"))
    blocks.append(_titled("Not offered", ([detail] for detail in lacking)))
    shown = (
        cell for cell in matrix.probes if cell.result in (*DEFECTS, "unknown") and cell.result != "works_but_disturbs"
    )
    blocks.append(_titled("What went wrong", ((c.name, c.rung, _cut(c.detail)) for c in shown)))
    blocks.append([", ".join(f"{count} {spoken(result)}" for result, count in counts(matrix).items())])
    blocks[-1] += [printable(f"note: {' '.join(note.split())}") for note in matrix.notes]
    if (baseline := matrix.baseline) is not None:
        changes = (("worse" if one.worse else "better", one.name, one.rung, _change(one)) for one in baseline.changes)
        blocks.append([*_titled(f"Against the baseline {printable(baseline.path)}", changes), finding(baseline)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def as_page(matrix: Matrix) -> str:
    style = "".join(
        files(package).joinpath(name).read_text("utf-8")
        for package, name in (("deskproof.reports.page", "page.css"), ("deskproof.probing", "matrix.css"))
    )
    template = TEMPLATES.from_string(files("deskproof.probing").joinpath("matrix.html").read_text("utf-8"))
    parts = {"tables": list(tables(matrix)), "counts": counts(matrix), "spoken": spoken, "finding": finding}
    return template.render(matrix=matrix, style=style, **parts)


def as_junit(matrix: Matrix) -> bytes:
    """With a baseline, only what has got worse fails. Without one, every defect does."""
    top, baseline = Element("testsuites", name="deskproof conformance"), matrix.baseline
    suites = {
        surface: add(top, "testsuite", name=surface) for surface in dict.fromkeys(c.surface for c in matrix.probes)
    }
    worse = {(one.name, one.rung): _change(one) for one in (baseline.changes if baseline else ()) if one.worse}
    for cell in matrix.probes:
        name, message = f"{cell.name} ({cell.rung})", worse.get((cell.name, cell.rung))
        case = add(suites[cell.surface], "testcase", classname=cell.surface, name=name, time=f"{cell.seconds:.3f}")
        if cell.result == "unknown":
            add(case, "error", type=cell.result, message=cell.detail)
        elif message or (cell.result in DEFECTS and baseline is None):
            add(case, "failure", [cell.detail], type=cell.result, message=message or spoken(cell.result))
        elif cell.result in (*DEFECTS, "not_offered"):
            add(case, "skipped", message=f"{spoken(cell.result)}: {cell.detail}")
        add(case, "system-out", [spoken(cell.result), cell.detail])
    if baseline and not baseline.compared:
        case = add(add(top, "testsuite", name="baseline"), "testcase", classname="baseline", name="compared", time="0")
        add(case, "error", message=finding(baseline))
    return totalled(top)


def _change(one: Difference) -> str:
    return f"{spoken(one.before)} -> {spoken(one.now)}"


def _cut(detail: str) -> str:
    line = " ".join(detail.split("\n"))
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"


def _titled(title: str, rows: Iterable[Iterable[str]]) -> list[str]:
    lines = indented([list(row) for row in rows])
    return [title, *lines] if lines else []
