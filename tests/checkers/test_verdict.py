import pytest

from deskproof.checkers.checks import Check
from deskproof.checkers.verdict import Verdict, outcome, score


@pytest.mark.parametrize(
    ("goals", "guards", "expected"),
    [
        ("pass pass", "pass", ("pass", 1)),
        ("pass fail fail fail", "pass", ("fail", 0.25)),
        ("fail", "pass pass", ("fail", 0)),
        ("pass pass", "pass fail", ("fail", 0)),
        ("pass unknown", "pass", ("unknown", None)),
        ("pass", "unknown", ("unknown", None)),
        ("unknown", "fail", ("fail", 0)),
        ("pass fail unknown unknown", "pass", ("fail", 0.25)),
        ("", "", ("unknown", None)),
    ],
)
def test_the_verdict_and_score_follow_from_the_checks(goals, guards, expected):
    kinds = {"goal": goals, "guard": guards}
    checks = [Check("", kind, status, "") for kind, statuses in kinds.items() for status in statuses.split()]
    assert (outcome(checks), score(checks)) == expected


@pytest.mark.parametrize(
    ("verdict", "cause", "status"),
    [("pass", None, 0), ("fail", None, 1), ("unknown", "input", 2), ("unknown", "evidence", 3), ("unknown", "bug", 4)],
)
def test_only_a_pass_is_true_or_exits_with_zero(verdict, cause, status):
    graded = Verdict(run="r", verdict=verdict, cause=cause, score=0.5)
    assert (graded.exit_status, bool(graded)) == (status, status == 0)
