import pytest
from hypothesis import given, strategies as st

from deskproof.core import actions as do
from deskproof.core.layout import USUAL_SCREEN
from deskproof.guest.trial.gestures import gestures
from deskproof.guest.trial.inputs import Advanced, Button, Key, Moved

A, B = (100, 100), (300, 200)


def key(t, name, down, *held, letter=""):
    return Key(t, sum(name.encode()), name, letter, down, held)


def stroke(t, name, *held, letter=""):
    return [key(t, name, down, *held, letter=letter) for down in (True, False)]


def typed(t, text):
    return [event for letter in text for event in stroke(t, "", letter=letter)]


def click(t, at=A, number=1, *held):
    return [Button(t, at, number, True, held), Button(t + 1, at, number, False, held)]


def actions(inputs, clocking="untimed", end=None):
    return [one.action for one in gestures(inputs, clocking, inputs[-1].t if end is None else end)]


CASES = {
    "four quick clicks": (
        [*click(0), *click(100), *click(200), *click(300)],
        [do.Click(*A, count=3), do.Click(*A)],
    ),
    "slow clicks": ([*click(0), *click(450)], [do.Click(*A)] * 2),
    "the pointer strays between two clicks": (
        [*click(0), Moved(5, B), Moved(9, A), *click(20)],
        [do.Click(*A)] * 2,
    ),
    "a hand trembles": (
        [Button(0, A, 1, True), Moved(5, (102, 101)), Button(90, (102, 101), 1, False), Moved(99, A), *click(900, B)],
        [do.Click(*A), do.Click(*B)],
    ),
    "Ctrl is let go before the button": (
        [key(0, "Ctrl", True), click(5, A, 1, "Ctrl")[0], key(6, "Ctrl", False, "Ctrl"), click(9)[1]],
        [do.Click(*A, held="Ctrl")],
    ),
    "a drag round a corner": (
        [click(0)[0], *(Moved(9, at) for at in ((200, 101), (300, 100), (299, 150), B)), click(20, B)[1]],
        [do.Drag(*A, *B, ((300, 100),))],
    ),
    "a drag there and back": ([click(0)[0], Moved(1, B), Moved(2, A), click(3)[1]], [do.Drag(*A, *A, (B,))]),
    "Ctrl comes down within a drag": (
        [click(0)[0], Moved(1, B), key(2, "Ctrl", True), click(3, B, 1, "Ctrl")[1], key(5, "Ctrl", False, "Ctrl")],
        [do.ButtonDown(*A), do.Move(*B), do.KeyDown("Ctrl"), do.ButtonUp(*B), do.KeyUp("Ctrl")],
    ),
    "a long press with Shift": (
        [key(0, "Shift", True), click(1, A, 1, "Shift")[0], click(1500)[1], key(1600, "Shift", False, "Shift")],
        [do.KeyDown("Shift"), do.ButtonDown(*A), do.Wait(1), do.ButtonUp(*A), do.KeyUp("Shift")],
    ),
    "the wheel turns far, and back": (
        [*(event for _ in range(101) for event in click(0, A, 5)), *click(5, A, 4), *click(9, A, 6)],
        [do.Scroll(*A, 100), do.Scroll(*A, 1), do.Scroll(*A, -1), do.Scroll(*A, 0, -1)],
    ),
    "rests": (
        [Moved(0, A), Moved(300, B), Moved(1300, A), *click(1600)],
        [do.Move(*A), do.Move(*B), do.Wait(1), do.Click(*A)],
    ),
    "text, a chord and a lone space": (
        [
            *typed(0, "a b"),
            key(1, "Ctrl", True),
            *stroke(2, "S", "Ctrl", letter="s"),
            key(3, "Ctrl", False, "Ctrl"),
            *typed(4, " "),
        ],
        [do.Type("a b"), do.Press("Ctrl+S"), do.Press("Space")],
    ),
    "a dead key": ([Key(0, 9, "", "\u0301", True, dead=True), *typed(1, "ee")], [do.Type("ée")]),
    "a key that repeats": (
        [*(key(t, "Down", True) for t in (0, 600, 1200)), key(1210, "Down", False)],
        [do.Press("Down")] * 3,
    ),
    "Alt is held for two Tabs": (
        [key(0, "Alt", True), *stroke(1, "Tab", "Alt"), *stroke(2, "Tab", "Alt"), key(3, "Alt", False, "Alt")],
        [do.KeyDown("Alt"), do.Press("Alt+Tab"), do.Press("Alt+Tab"), do.KeyUp("Alt")],
    ),
    "half of a stroke went elsewhere": ([key(0, "Enter", False), click(1)[1], key(5, "Alt", True)], []),
}


@pytest.mark.parametrize("case", CASES)
def test_input_becomes_the_actions_that_do_the_same(case):
    inputs, expected = CASES[case]
    assert actions(inputs) == expected


def test_a_pause_is_a_wait_only_where_time_matters():
    inputs, there = [*click(200), *click(70_000), Advanced(70_100, 61_000)], do.Click(*A)
    assert actions(inputs[:4], end=80_000) == [there, there]
    assert actions(inputs[:4], "programs") == [there, do.Wait(2), there]
    assert actions(inputs[:4], "realtime", 80_000) == [there, do.Wait(60), do.Wait(10), there, do.Wait(10)]
    assert actions(inputs, "paused", 80_000) == [there, there, do.Wait(60), do.Wait(1)]


def test_a_click_begins_with_the_last_second_of_the_way_to_it():
    way = [Moved(t, (t // 10, 5)) for t in range(0, 2000, 100)]
    (found,) = gestures([*way, *click(2000)], "untimed", 2001)
    assert (found.t, found.end, found.first) == (1000, 2001, 10)


HELD = st.sampled_from([(), ("Ctrl",), ("Alt", "Shift")])
POINTS = st.sampled_from([A, B, (101, 99)])
EVENTS = st.one_of(
    st.tuples(st.just(Moved), POINTS),
    st.tuples(st.just(Button), POINTS, st.sampled_from([1, 1, 3, 5, 12]), st.booleans(), HELD),
    st.builds(
        lambda name, down, held: (Key, sum(name.encode()), name, "a" * (name == "A"), down, held),
        st.sampled_from(["A", "Tab", "Ctrl", "Alt"]),
        st.booleans(),
        HELD,
    ),
)


@given(st.lists(st.tuples(st.sampled_from([0, 50, 1200]), EVENTS), min_size=30, max_size=80))
def test_any_input_gives_valid_actions_in_the_order_of_time(steps):
    inputs, now = [], 0
    for pause, (kind, *fields) in steps:
        inputs.append(kind(now := now + pause, *fields))
    for clocking in ("untimed", "programs", "realtime", "paused"):
        found = gestures(inputs, clocking, now)
        assert [do.read_action(one.action, USUAL_SCREEN) for one in found] == [one.action for one in found]
        assert [one.t for one in found] == sorted(one.t for one in found)
