"""A report as JUnit XML: a suite for each group, a case for each trial, and one more for the baseline."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from deskproof.checkers.words import printable
from deskproof.reports import words
from deskproof.reports.baseline import Gate
from deskproof.reports.groups import keyed
from deskproof.reports.rows import Row
from deskproof.reports.summary import Report


def junit_xml(report: Report) -> bytes:
    top = Element("testsuites", name="deskproof")
    unscored = {row.path for row in report.unscored}
    for key, rows in keyed((*report.trials, *report.unscored), report.by):
        suite = add(top, "testsuite", name=words.named(key))
        properties = add(suite, "properties")
        for name, value in key.items():
            add(properties, "property", name=name, value=value)
        taken: set[str] = set()
        for row in rows:
            # CI servers merge cases of one name, and a failure could go under.
            name = f"{name} ({row.path})" if (name := words.trial_name(row)) in taken else name
            taken.add(name)
            (_unscored if row.path in unscored else _trial)(suite, name, row)
    if report.baseline is not None:
        _gate(add(top, "testsuite", name="baseline"), report.baseline)
    return totalled(top)


def totalled(top: Element) -> bytes:
    """The whole file, with the counts and times of its suites."""
    for counted in (top, *top):
        for name, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            counted.set(name, str(len(counted.findall(f".//{tag}"))))
        counted.set("time", f"{sum(float(case.attrib['time']) for case in counted.iter('testcase')):.3f}")
    indent(top)
    written: bytes = tostring(top, "utf-8", xml_declaration=True)
    return written + b"\n"


def _trial(suite: Element, name: str, row: Row) -> None:
    seconds = 0.0 if row.trial is None else row.trial.seconds
    case = add(suite, "testcase", classname=suite.attrib["name"], name=name, time=f"{seconds:.3f}")
    if not row.passed:
        causes = words.causes(row)
        message = ": ".join([words.OUTCOMES[row.outcome], *causes[:1]])
        add(case, "error" if row.outcome == "unknown" else "failure", causes, type=row.outcome, message=message)
    add(case, "system-out", [row.path, *(() if row.trial is None else row.trial.notes)])


def _unscored(suite: Element, name: str, row: Row) -> None:
    case = add(suite, "testcase", classname=suite.attrib["name"], name=name, time="0.000")
    add(case, "error", words.causes(row), type="unscored", message=f"never scored: {row.problem}")
    add(case, "system-out", [row.path])


def _gate(suite: Element, gate: Gate) -> None:
    case = add(suite, "testcase", classname="baseline", name="no drop beyond noise", time="0.000")
    if gate.finding != "no_drop":
        flips = (f"{flip.change}: {words.instance(flip.key)}" for flip in gate.flips)
        tag = "failure" if gate.finding == "drop" else "error"
        add(case, tag, flips, type=gate.finding, message=words.verdict(gate))
    add(case, "system-out", [words.verdict(gate), *gate.notes])


def add(parent: Element, tag: str, lines: Iterable[str] = (), **attributes: str) -> Element:
    """XML cannot hold most control characters, even as references, and `printable` spells out all of them."""
    element = SubElement(parent, tag, {name: printable(value) for name, value in attributes.items()})
    element.text = "\n".join(map(printable, lines)) or None
    return element
