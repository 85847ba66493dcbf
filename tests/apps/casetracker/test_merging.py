import pytest
from hypothesis import given, settings, strategies as st
from msgspec.structs import replace

from deskproof.apps.casetracker.merging import merged, merged_text
from deskproof.apps.casetracker.state import Case

BASE = Case(title="Old", description="a: 1\nb: 2", reporter="p1", filed="2027-03-03T09:00", labels=("api", "email"))


def lines(text):
    return text.replace("|", "\n")


@pytest.mark.parametrize(
    ("theirs", "mine", "result"),
    [
        ("a: 1|b: 9|c: 3", "a: 7|b: 2|c: 3", "a: 7|b: 9|c: 3"),
        ("a: 1|b: 2|c: 3|note", "a: 1|b: 2|c: 8", "a: 1|b: 2|c: 8|note"),
        ("a: 1|b: 2|c: 9|note", "a: 1|b: 8|c: 3", "a: 1|b: 8|c: 9|note"),
        ("a: 1|b: 2|c: 3|theirs", "a: 1|b: 2|c: 3|mine", "a: 1|b: 2|c: 3|theirs|mine"),
        ("a: 1|c: 3", "a: 7|b: 2|c: 3", "a: 7|c: 3"),
        ("a: 1|b: 9|c: 3", "top|a: 7|b: 2|c: 8", "top|a: 7|b: 9|c: 8"),
        ("a: 1|b: 9|c: 3|note", "a: 7|b: 9|c: 8|note", "a: 7|b: 9|c: 8|note"),
        ("a: 1|b: 9|c: 3", "a: 7||b: 2||c: 3", "a: 7||b: 9||c: 3"),
    ],
)
def test_changes_to_different_lines_are_all_kept_and_one_that_both_made_is_kept_once(theirs, mine, result):
    assert merged_text(lines("a: 1|b: 2|c: 3"), lines(theirs), lines(mine)) == (lines(result), False)


@pytest.mark.parametrize(
    ("theirs", "mine", "result"),
    [("a: 1|b: 9", "a: 1|b: 7", "a: 1|b: 9|b: 7"), ("a: 1", "a: 1|b: 7", "a: 1|b: 7"), ("a: 1|b: 9", "", "b: 9")],
)
def test_every_version_of_a_line_that_both_changed_is_kept_theirs_first(theirs, mine, result):
    assert merged_text(lines("a: 1|b: 2"), lines(theirs), lines(mine)) == (lines(result), True)


TEXTS = st.lists(st.sampled_from(["a 1", "a 2", "b 1", "b 2", "c", "d", ""]), max_size=6).map("\n".join).map(str.strip)


@settings(max_examples=200, deadline=None)
@given(TEXTS, TEXTS, TEXTS)
def test_a_merge_loses_no_new_line_of_either_side_and_invents_none(base, theirs, mine):
    result, written = set(merged_text(base, theirs, mine)[0].split("\n")), set(f"{theirs}\n{mine}".split("\n"))
    assert written - {"", *base.split("\n")} <= result <= written | {""}


def test_a_text_of_the_greatest_length_is_merged_without_losing_either_side():
    base = "\n".join("xy" * 20_000)
    result, _ = merged_text(base, f"{base}\ntheirs", f"mine\n{base[4:-2]}\nmine too")
    assert {"theirs", "mine", "mine too"} <= set(result.split("\n"))


def test_fields_and_labels_that_only_one_side_changed_are_taken_from_that_side():
    theirs = replace(BASE, priority="High", status="Fixed", labels=("email", "security"))
    mine = replace(BASE, title="New", status="Fixed", labels=("api", "email", "mobile"))
    both = replace(BASE, title="New", priority="High", status="Fixed", labels=("email", "mobile", "security"))
    assert merged(BASE, theirs, mine) == (both, ())


def test_a_field_of_one_value_that_both_changed_stays_theirs_and_is_named():
    result = merged(BASE, replace(BASE, title="Theirs"), replace(BASE, title="Mine", priority="Low"))
    assert result == (replace(BASE, title="Theirs", priority="Low"), ("title",))
