import pytest

from deskproof.checkers.changes import nothing_else
from deskproof.checkers.checks import Finding
from deskproof.checkers.documents import Copy, Destroyed, DocumentLog, Saved
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.lessons import followed
from deskproof.core.errors import Damaged
from deskproof.tasks.catalog import find_task

GONE, LATE = Destroyed("It was gone."), Damaged("The timekeeper was held up.")


def has(letter):
    return lambda log: Finding(letter in log.end, f"{letter} in {log.end!r}")


@pytest.mark.parametrize(
    ("first", "last", "end", "stopped", "status", "points"),
    [
        ("a", "ab", "ab", True, "pass", 3),
        ("b", "ab", "ab", True, "pass", 2),
        ("ax", "ab", "ab", True, "pass", 2),
        (GONE, "ab", "ab", True, "pass", 2),
        (LATE, "ab", "ab", True, "pass", 2),
        (None, None, "ab", True, "pass", 3),
        ("-", None, "ab", True, "pass", 2),
        (None, None, "-", True, "fail", 0),
        ("ab", "a", "ab", True, "fail", 2),
        ("abx", "abx", "abx", True, "fail", 0),
        ("ab", GONE, "ab", True, "fail", 1),
        ("ab", LATE, "ab", True, "unknown", 0),
        ("ab", None, "ab", False, "unknown", 0),
    ],
)
def test_the_last_pickup_decides_and_the_first_only_earns(first, last, end, stopped, status, points):
    copies = [Copy(1000, damage=one) if isinstance(one, Damaged) else Copy(1000, one) for one in (first, last)]
    log = DocumentLog("calc", lambda: Saved("-", end, pickups=tuple(copies), stopped=stopped))
    check = followed(log, {"a": has("a"), "b": has("b")}, early=["a"], tidy=lambda one: Finding("x" not in one.end, ""))
    assert (check.status, check.points, check.out_of) == (status, points, 3)


def test_only_a_draft_may_hold_other_changes():
    start, other = (find_task("CALC-01").generate(seed, b"", {}).worlds[0].value for seed in (0, 1))

    def status(first, last, drafts):
        saved = Saved(start, start, pickups=(Copy(1000, first), Copy(2000, last)))
        return nothing_else(Evidence({"calc": lambda: saved}, 1), [], drafts=drafts).status

    assert [status(other, start, 1), status(start, other, 1), status(other, start, 0)] == ["pass", "fail", "fail"]
