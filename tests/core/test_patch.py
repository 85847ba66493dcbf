import pytest
from hypothesis import example, given, settings, strategies as st

from deskproof.apps.irtestapp.state import Leaving, Note, NotesState
from deskproof.core.canonical import canonical
from deskproof.core.patch import BadPatch, apply, diff, plain
from deskproof.core.records import Operation

KEYS = st.sampled_from(["a", "b", "", "/", "~", "~0", "~1", "a/b", "-", "0"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from(["", "é"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
STATES = st.dictionaries(KEYS, VALUES, max_size=4)


@settings(max_examples=150)
@given(STATES, STATES)
@example({"a": 1, "b": [0]}, {"a": True, "b": [False]})
def test_the_patch_between_two_states_turns_one_into_the_other(old, new):
    state = plain(old)
    apply(state, diff(old, new))
    assert canonical(state) == canonical(new)
    assert list(diff(new, plain(new))) == []


def test_a_patch_between_records_names_only_what_changed():
    old = NotesState({"n1": Note("A", "x"), "n2": Note("B", "y")}, "n1")
    new = NotesState({"n1": Note("A", "z"), "n/3": Note("C", "")}, "n1", Leaving("t", None))
    assert list(diff(old, new)) == [
        Operation("remove", "/notes/n2"),
        Operation("replace", "/notes/n1/text", "z"),
        Operation("add", "/notes/n~13", {"title": "C", "text": ""}),
        Operation("replace", "/leaving", {"text": "t", "to": None}),
    ]


def test_another_toolkit_may_patch_inside_a_list():
    state = {"a": [1, 2]}
    steps = [("add", "/a/-", 3), ("add", "/a/0", 0), ("remove", "/a/1"), ("replace", "/a/2", None)]
    apply(state, [Operation(*step) for step in steps])
    assert state == {"a": [0, 2, None]}


def test_a_later_step_does_not_alter_the_value_of_an_earlier_one():
    first = Operation("add", "/a", {"b": 1})
    apply({}, [first, Operation("replace", "/a/b", 2)])
    assert first.value == {"b": 1}


@pytest.mark.parametrize(
    "step",
    [
        ("replace", "/missing", 1),
        ("remove", "/missing"),
        ("add", "/missing/x", 1),
        ("add", "/text/0", 1),
        ("add", "/list/2", 1),
        ("add", "/list/01", 1),
        ("replace", "/list/-1", 1),
        ("remove", "/list/-"),
        ("add", "text", 1),
        ("add", "/new"),
        ("remove", ""),
        ("replace", "", 1),
    ],
)
def test_a_step_that_does_not_fit_the_state_is_refused(step):
    with pytest.raises(BadPatch):
        apply({"text": "abc", "list": [0]}, [Operation(*step)])


def test_shallow_steps_cannot_build_a_state_of_any_depth():
    with pytest.raises(BadPatch, match="64 levels"):
        apply({}, [Operation("add", "/a" * depth, {}) for depth in range(1, 66)])
