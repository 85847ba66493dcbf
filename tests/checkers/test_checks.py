from datetime import date

import msgspec
import pytest

from deskproof.checkers.checks import Finding, all_of, finding, goal
from deskproof.core.errors import Damaged

YES, NO, UNSURE = Finding(True, "yes"), Finding(False, "no"), Finding(None, "damaged")


@pytest.mark.parametrize(
    ("found", "whole"),
    [
        ([YES, Finding(True, "too")], Finding(True, "yes; too")),
        ([YES, UNSURE, UNSURE], UNSURE),
        ([UNSURE, YES, NO], NO),
    ],
)
def test_one_false_finding_decides_and_an_unsure_one_is_never_true(found, whole):
    assert all_of(*found) == whole


def test_a_finding_cannot_be_taken_for_a_truth_value():
    with pytest.raises(TypeError, match="three outcomes"):
        bool(NO)


@pytest.mark.parametrize("holds", [1, 0, "no", [False]])
def test_only_a_real_truth_value_makes_a_check(holds):
    with pytest.raises(TypeError, match="True, False or None"):
        goal("done", Finding(holds, ""))


def test_damage_makes_a_finding_unknown_and_any_other_error_stays_a_bug():
    @finding
    def look(error):
        raise error

    assert goal("done", look(Damaged("line 3"))).status == "unknown"
    with pytest.raises(KeyError):
        look(KeyError("m12"))


def test_a_check_has_what_was_compared_as_plain_and_bounded_json():
    tags, text = Finding(True, "", {"b", "a"}, ("a", "b")), Finding(False, "", {1: date(2027, 3, 4)}, "x" * 5000)
    assert (goal("one", all_of(YES, tags)).expected, goal("one", all_of(YES, tags)).found) == (["a", "b"], ["a", "b"])
    both = goal("both", all_of(tags, YES, text))
    assert both.expected == [["a", "b"], {"1": "2027-03-04"}]
    assert both.found == [["a", "b"], "x" * 2000 + "…"]
    assert goal("many", Finding(False, "", [], list(range(5000)))).found == list(range(200))


def test_a_check_with_no_data_says_so_in_its_json():
    assert msgspec.to_builtins(goal("plain", YES)).items() >= {("expected", None), ("found", None)}
