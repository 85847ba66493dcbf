import struct
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.chrome import Tab, read_path
from deskproof.checkers.formats.chrome.sessions import Command, read_tabs
from deskproof.fixtures.chrome.session import session_file

TABS = (Tab("a", "A", active=True), Tab("b", "B"), Tab("c", "C", active=True, window=1))
A, B, C = 4, 5, 6
FIRST_WINDOW, SECOND_WINDOW = 1, 2


def command(kind, *numbers, tail=b""):
    payload = struct.pack(f"<{len(numbers)}i", *numbers) + tail
    return struct.pack("<HB", len(payload) + 1, kind) + payload


def goes_to(tab, index, letter):
    return command(Command.NAVIGATION, 20, tab, index, 1, tail=letter.encode() + bytes(7))


def selects(tab, index):
    return command(Command.SELECTED_NAVIGATION, tab, index)


WALK = [goes_to(A, 1, "x"), goes_to(A, 2, "y"), goes_to(A, 3, "z")]


@pytest.mark.parametrize(
    ("commands", "urls"),
    [
        ([command(Command.TAB_CLOSED, A, 0, 0, 0)], "bc"),
        ([command(Command.TAB_CLOSED, A, 0, 0, 0), goes_to(A, 0, "x")], "bc"),
        ([command(Command.WINDOW_CLOSED, FIRST_WINDOW, 0, 0, 0)], "c"),
        ([command(Command.TAB_PLACE, A, 1), command(Command.TAB_PLACE, B, 0)], "bac"),
        ([command(Command.TAB_WINDOW, SECOND_WINDOW, A), command(Command.TAB_PLACE, A, 1)], "bca"),
        ([command(Command.TAB_WINDOW, FIRST_WINDOW, 9)], "abc"),
        ([*WALK, selects(A, 3)], "zbc"),
        ([*WALK, selects(A, 3), selects(A, 1)], "xbc"),
        ([*WALK, selects(A, 7)], "zbc"),
        ([goes_to(A, 2, "y"), selects(A, 1)], "ybc"),
        ([*WALK, selects(A, 2), command(Command.PRUNED, A, 0, 2)], "ybc"),
        ([*WALK, selects(A, 2), command(Command.PRUNED, A, 2, 1)], "xbc"),
        ([*WALK, selects(A, 2), command(Command.PRUNED_FROM_FRONT, A, 1), selects(A, 2)], "zbc"),
        ([*WALK, selects(A, 3), command(Command.PRUNED_FROM_BACK, A, 2)], "xbc"),
        ([command(99, 1, 2, 3)], "abc"),
    ],
    ids=[
        "closed tab",
        "late word of a closed tab",
        "closed window",
        "moved",
        "dragged to another window",
        "no page yet",
        "forward",
        "back",
        "selected past the end",
        "selected in a gap",
        "earlier pages pruned",
        "own page pruned",
        "old pruning from the front",
        "old pruning from the back",
        "unknown command",
    ],
)
def test_commands_are_replayed_as_chrome_replays_them(commands, urls):
    assert "".join(tab.url for tab in read_tabs(session_file(TABS) + b"".join(commands), "s")) == urls


def test_the_newest_session_is_the_one_with_the_latest_time_in_its_name(profile):
    (profile / "Sessions" / "Session_13400000000000000").write_bytes(session_file(TABS))
    for stale in ("Session_999", "Tabs_13500000000000000", "Session_13500000000000000 copy"):
        (profile / "Sessions" / stale).write_bytes(session_file(TABS[:1]))
    assert read_path(profile).tabs == TABS


def test_a_file_cut_between_two_commands_is_refused_unless_its_version_has_no_marker():
    cut = session_file(TABS)[:-3]
    with pytest.raises(Unreadable, match="s: truncated"):
        read_tabs(cut, "s")
    assert read_tabs(b"SNSS\1" + cut[5:], "s") == TABS


def test_an_encrypted_session_is_refused():
    with pytest.raises(Unreadable, match="version 4 is encrypted"):
        read_tabs(b"SNSS\4" + session_file(TABS)[5:], "s")


def test_a_tab_with_endless_pages_is_refused():
    with pytest.raises(Unreadable, match="limit of 1000 pages"):
        read_tabs(session_file(TABS) + b"".join(goes_to(A, index, "x") for index in range(1001)), "s")


@settings(max_examples=200)
@given(st.lists(st.tuples(st.sampled_from(Command), st.lists(st.integers(-2, 7), max_size=5)), max_size=8))
def test_any_commands_leave_one_tab_in_front_of_each_window_or_are_refused(commands):
    with suppress(Unreadable):
        tabs = read_tabs(session_file(TABS) + b"".join(command(kind, *numbers) for kind, numbers in commands), "s")
        assert [tab.window for tab in tabs if tab.active] == sorted({tab.window for tab in tabs})
