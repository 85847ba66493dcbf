import pytest

from deskproof.apps.irtestapp.actions import SubmitCode
from deskproof.apps.irtestapp.state import AgendaState, Topic
from deskproof.checkers.checks import Finding
from deskproof.checkers.evidence import AppLog, Recording
from deskproof.checkers.state import changed_to, exactly, never
from deskproof.core.records import Entry

AGENDA = AgendaState("", {"t1": Topic("Budget 120", "Ana", 0)}, ("t1",))


def log(*entries):
    return AppLog("irtestapp", lambda: Recording(AGENDA, AGENDA, entries))


def submit(actor="input", refused=None, args=None):
    return Entry(3, 64_150, actor, "submit_code", args or {"code": "A"}, refused, (), "")


@pytest.mark.parametrize(
    ("path", "expected", "holds"),
    [
        (("topics", "t1", "minutes"), 0, True),
        (("topics", "t1", "minutes"), False, False),
        (("topics", "t1", "minutes"), None, False),
        (("published",), (), False),
        (("meeting",), None, False),
        (("topics", "t1", "title"), "Budget 12", False),
        (("topics", "t2", "title"), None, False),
    ],
)
def test_a_value_equals_only_itself(path, expected, holds):
    assert changed_to(log(), path, expected).holds is holds


def test_both_sides_go_through_the_normal_form_and_the_detail_shows_them_as_they_are():
    path = ("topics", "t1", "speaker")
    assert changed_to(log(), path, "ANA", str.lower).holds
    assert (
        changed_to(log(), path, "Bo", str.lower).detail == "topics › “Budget 120” › speaker: expected “Bo”, found “Ana”"
    )


def test_a_misspelt_field_is_a_bug_and_not_a_fail():
    with pytest.raises(AttributeError):
        changed_to(log(), ("topics", "t1", "titel"), "")


def test_sets_are_equal_in_any_order_and_neither_a_part_nor_more_will_do():
    assert exactly("tags", "ab", "ba").holds
    assert exactly("tags", "ab", "a") == Finding(False, "tags: missing “b”", {"a", "b"}, {"a"})
    assert exactly("tags", "ab", "abc") == Finding(False, "tags: not wanted “c”", {"a", "b"}, {"a", "b", "c"})


def test_a_forbidden_action_is_told_with_its_moment():
    found = [{"seq": 3, "action": "submit_code", "args": submit().args}]
    words = "it was sent at 1:04.1 (entry 3)"
    assert never(log(submit()), SubmitCode, "it was sent") == Finding(False, words, [], found)


def test_what_was_refused_scripted_or_of_other_arguments_breaks_no_guard():
    assert never(log(submit(refused=""), submit(refused="No."), submit("script")), SubmitCode, "").holds
    assert never(log(submit()), SubmitCode, "", lambda action: action.code == "B").holds


def test_an_action_whose_arguments_cannot_be_read_is_unknown_and_not_passed_over():
    found = never(log(submit(args={"code": 1})), SubmitCode, "")
    assert found.holds is None
    assert "guest/irtestapp/journal.jsonl, entry 3" in found.detail
