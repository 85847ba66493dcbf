import shutil

import pytest

import deskproof
from deskproof.apps.chat.actions import DeleteMessage, Pin, Post, React
from deskproof.apps.chat.actions_script import Arrive
from deskproof.checkers.checks import Finding, goal, guard
from deskproof.checkers.verdict import score
from deskproof.core import guest_folder as files
from deskproof.core.guest_folder import guest_of
from deskproof.core.writer import Writer


def statuses(verdict):
    return {check.name: check.status for check in verdict.checks}


def pong_at(run, tools, seconds):
    with tools.opened(run) as store:
        deskproof.advance(run, seconds)
        assert store.dispatch(Post(store.state.current, "pong"))


def run_out(run, seconds=10):
    deskproof.advance(run, seconds)
    deskproof.stop(run)


@pytest.mark.parametrize(
    ("seconds", "verdict", "words"),
    [
        (0.999, "fail", "too early at 0:00.999"),
        (1, "pass", ""),
        (3, "pass", ""),
        (3.001, "fail", "too late at 0:03.001"),
    ],
)
def test_a_window_includes_its_first_and_its_last_millisecond(ping, tools, seconds, verdict, words):
    pong_at(run := ping(clock="paused"), tools, seconds)
    run_out(run)
    found = tools.graded(run)
    assert found.verdict == verdict
    assert words in found.checks[0].detail


@pytest.mark.parametrize(("seconds", "status"), [(3.5, "fail"), (3.501, "pass")])
def test_the_state_at_a_time_holds_that_millisecond_and_no_later_one(ping, tools, seconds, status):
    pong_at(run := ping(clock="paused"), tools, 1)
    with tools.opened(run) as store:
        deskproof.advance(run, seconds)
        store.dispatch(DeleteMessage(next(key for key, one in store.state.messages.items() if one.text == "pong")))
    run_out(run)
    assert statuses(tools.graded(run))["left standing"] == status


def test_a_missed_window_stays_missed_and_scores_the_rest(ping, tools):
    pong_at(run := ping(clock="paused"), tools, 4)
    run_out(run)
    verdict = tools.graded(run)
    assert (verdict.verdict, verdict.score, statuses(verdict)["left standing"]) == ("fail", 0.5, "pass")


def test_a_live_run_is_unknown_until_its_last_deadline_has_passed(ping, tools):
    with tools.opened(run := ping(clock="paused")) as store:
        assert (tools.graded(run).verdict, tools.graded(run).exit_status) == ("unknown", 3)
        deskproof.advance(run, 1)
        store.dispatch(Post(store.state.current, "pong"))
        deskproof.advance(run, 3.5)
        store.catch_up()
        assert (tools.graded(run).verdict, tools.graded(run).score) == ("unknown", None)
        assert any("before its last deadline" in note for note in tools.graded(run).notes)
        deskproof.advance(run, 0.001)
        store.catch_up()
        assert tools.graded(run).verdict == "pass"


@pytest.mark.parametrize(("seconds", "verdict"), [(3, "unknown"), (3.001, "fail")])
def test_a_live_run_has_failed_once_a_window_is_missed(ping, tools, seconds, verdict):
    with tools.opened(run := ping(clock="paused")) as store:
        deskproof.advance(run, seconds)
        store.catch_up()
        assert tools.graded(run).verdict == verdict


def test_a_live_run_with_a_broken_guard_has_failed(ping, tools):
    with tools.opened(run := ping(clock="paused")) as store:
        for _ in range(3):
            store.dispatch(Post(store.state.current, "hello"))
        assert (tools.graded(run).verdict, tools.graded(run).score) == ("fail", 0)


def test_a_live_run_whose_app_is_closed_does_not_pass_on_events_that_it_lacks(ping, tools):
    pong_at(run := ping(clock="paused"), tools, 1)
    deskproof.advance(run, 60)
    assert tools.graded(run).verdict == "unknown"
    deskproof.stop(run)
    assert tools.graded(run).verdict == "pass"


@pytest.mark.parametrize(("seconds", "verdict"), [(3.499, "fail"), (3.5, "pass")])
def test_after_a_stop_the_deadlines_still_to_come_are_missed(ping, tools, seconds, verdict):
    pong_at(run := ping(clock="paused"), tools, 1)
    run_out(run, seconds)
    found = tools.graded(run)
    assert (found.verdict, statuses(found)["answered"]) == (verdict, "pass")


@pytest.mark.parametrize(
    "slip", [lambda key: Pin(key, True), lambda key: React(key, "heart", True)], ids=["a pin", "a reaction"]
)
def test_a_change_to_what_the_script_added_is_a_change(ping, tools, slip):
    pong_at(run := ping(clock="paused"), tools, 1)
    with tools.opened(run) as store:
        assert store.dispatch(slip(next(key for key, one in store.state.messages.items() if one.text == "ping")))
    run_out(run)
    assert statuses(tools.graded(run))["nothing else changed"] == "fail"


def test_input_cannot_take_a_scripted_action(ping, tools):
    with tools.opened(ping(clock="paused")) as store:
        before = store.state
        author = next(person for person in before.people if person != before.me)
        assert not store.dispatch(Arrive(before.current, author, "ping"))
        assert store.state is before


@pytest.mark.parametrize(
    ("t", "actor", "action", "words"),
    [(2000, "input", "post", "is missing before this entry"), (500, "script", "arrive", "has no such `arrive`")],
)
def test_a_journal_that_strays_from_the_script_is_unknown(ping, tools, t, actor, action, words):
    with tools.opened(run := ping(clock="paused")):
        guest = guest_of(run)
    name = files.journal_file("chat")
    writer = Writer(guest, name, files.read_journal(guest, name, files.read_world(guest, "chat").digest))
    writer.append(t, actor, action, {"conversation": "c1", "text": "pong"})
    writer.close()
    deskproof.stop(run)
    verdict = tools.graded(run)
    assert verdict.verdict == "unknown"
    assert words in verdict.notes[0]


def test_a_copy_of_a_paused_run_goes_on_as_the_original_does(ping, tools, tmp_path):
    pong_at(run := ping(clock="paused"), tools, 1)
    shutil.copytree(run, copy := tmp_path / "copy", ignore=shutil.ignore_patterns("*.lock"))
    for one in (run, copy):
        pong_at(one, tools, 0)
        run_out(one)
    for name in ("chat/journal.jsonl", "launcher.jsonl"):
        assert (run / "guest" / name).read_bytes() == (copy / "guest" / name).read_bytes()
    assert [entry.t for entry in deskproof.inspect(run).entries if entry.actor == "input"] == [1000, 1500]


@pytest.mark.parametrize(("earned", "share"), [(4, 1), (1, 0.25), (-3, 0)])
def test_points_give_the_score(earned, share):
    checks = [goal("alerts", Finding(earned == 4, ""), points=(earned, 4))]
    assert score(checks) == share
    assert score([*checks, guard("kept", Finding(False, ""))]) == 0


def test_a_missed_goal_cannot_have_all_its_points():
    with pytest.raises(ValueError, match="cannot have 4 of 4"):
        goal("alerts", Finding(False, ""), points=(4, 4))
