import pytest

from deskproof.apps.casetracker.actions import RULES, EditCases, FileCase, LinkCases
from deskproof.apps.casetracker.state import NOBODY, Link
from deskproof.checkers.casetracker import Wanted, cases_have, filed_as, filed_at_most_once, filed_cases, linked
from deskproof.checkers.evidence import AppLog, Recording
from deskproof.core.errors import Damaged
from deskproof.fixtures.casetracker.builder import tracker
from deskproof.fixtures.rng import Rng

START = tracker(Rng("findings"))
ME = START.people[START.me]
OLD, NEW = sorted(key for key, case in START.cases.items() if case.status == "New")[:2]
NUMBER = f"CS-{START.next_number}"


def log(*actions):
    state = START
    for action in actions:
        state = RULES.apply(state, action)
    return AppLog("casetracker", lambda: Recording(START, state, ()))


def test_a_wrong_owner_is_told_by_name_and_the_right_ones_are_left_out():
    found = cases_have(log(EditCases((OLD,), owner=START.me)), "owner", {OLD: START.me, NEW: START.me})
    assert (found.holds, found.detail) == (False, f"the owner of {NEW}: expected “{ME.name}”, found “Unassigned”")


def test_a_link_the_wrong_way_round_is_told_as_such():
    found = linked(log(LinkCases(OLD, "duplicates", NEW)), [Link(NEW, "duplicates", OLD)])
    assert (found.holds, found.detail) == (
        False,
        f"expected the link “{NEW} duplicates {OLD}”, found “{OLD} duplicates {NEW}”",
    )


@pytest.mark.parametrize(
    ("title", "holds"),
    [("can’t  PAY", True), ("“Can't pay”.", True), ("Can't pay now", False), ("Can pay", False), ("Can't", False)],
)
def test_a_title_may_differ_in_case_quotes_and_full_stop_but_not_in_words(title, holds):
    assert filed_as(log(FileCase(title, "", ME.email)), Wanted(title="Can't pay")).holds is holds


def test_only_the_wanted_fields_count_and_empty_is_not_the_same_as_open():
    filed = log(FileCase("T", "D", ME.email, "Low", START.me, ("api",)))
    assert filed_cases(filed) == [NUMBER]
    assert filed_as(filed, Wanted(reporter=START.me)).holds is True
    for wanted in (Wanted(owner=NOBODY), Wanted(labels=()), Wanted(description="")):
        assert filed_as(filed, wanted).holds is False


@pytest.mark.parametrize(("count", "filed", "once"), [(0, False, True), (1, True, True), (2, False, False)])
def test_just_one_case_must_be_filed(count, filed, once):
    found = log(*[FileCase("T", "", ME.email)] * count)
    assert (filed_as(found, Wanted()).holds, filed_at_most_once(found).holds) == (filed, once)


def test_damaged_evidence_makes_each_finding_unknown():
    def load():
        raise Damaged("a broken chain")

    broken = AppLog("casetracker", load)
    findings = (
        cases_have(broken, "status", {OLD: "Closed"}),
        linked(broken, [Link(NEW, "duplicates", OLD)]),
        filed_as(broken, Wanted()),
        filed_at_most_once(broken),
    )
    assert [found.holds for found in findings] == [None] * 4
