"""Right and wrong routes that neither a solution nor a mistake takes."""

import re
from contextlib import ExitStack, closing

import pytest

import deskproof
from deskproof.apps.casetracker.actions import EditCases, FileCase, PinCase
from deskproof.apps.kit.store import Store
from deskproof.apps.mail.actions import Send
from deskproof.apps.mail.state import Letter
from deskproof.core.dates import parse_day, spoken_day
from deskproof.core.folder import Folder
from deskproof.guest.launcher.journal import LauncherJournal
from deskproof.runs.task_file import open_run
from deskproof.tasks.catalog import find_task


@pytest.fixture
def begin(new_run):
    """Gives a task's run, its key and each app's store."""

    def begun(task):
        run = new_run(task)
        launcher = held.enter_context(LauncherJournal(guest := Folder(run / "guest")))
        stores = [held.enter_context(closing(Store(guest, app))) for app in launcher.apps]
        launcher.arm(launcher.apps)
        return run, open_run(run).typed("key", "Key"), stores

    with ExitStack() as held:
        yield begun


def statuses(run):
    return {check.name: check.status for check in deskproof.check(run).checks}


def test_damage_to_one_app_leaves_the_checks_of_the_others_known(new_run):
    deskproof.solve(run := new_run("FLOW-02"))
    (run / "guest/calendar/journal.jsonl").unlink()
    assert deskproof.check(run).verdict == "unknown"
    assert statuses(run) == {
        "meeting created": "unknown",
        "confirmed in the thread": "pass",
        "nothing else changed": "unknown",
    }


def test_a_stray_change_of_owner_is_told_by_name(begin):
    run, _, (cases, _, _) = begin("FLOW-03")
    state = cases.state
    number = min(key for key, case in state.cases.items() if case.owner not in ("", state.me))
    assert cases.dispatch(EditCases((number,), owner=state.me))
    assert f"to “{state.people[state.me].name}”" in deskproof.check(run).checks[-1].detail


@pytest.mark.parametrize(
    ("extra", "status"),
    [
        (lambda case: EditCases((case,), priority="High"), "pass"),
        (lambda case: EditCases((case,), status="In progress"), "fail"),
        (lambda case: EditCases((case,), status="Fixed"), "fail"),
        (lambda case: EditCases((case,), status="Closed"), "fail"),
        (lambda case: PinCase(case, pinned=True), "fail"),
    ],
    ids=["urgent", "taken up", "called fixed", "closed", "pinned"],
)
def test_the_new_case_may_get_a_priority_but_stays_new_and_unpinned(begin, extra, status):
    run, key, (_, cases) = begin("FLOW-01")
    assert cases.dispatch(FileCase(key.case.title.upper(), f"Error {key.code}", key.email))
    assert cases.dispatch(extra(cases.state.opened))
    assert statuses(run)["case filed"] == status


@pytest.mark.parametrize(("kind", "status"), [("forward", "fail"), ("reply", "fail"), ("new", "pass")])
def test_a_reporter_is_not_shown_the_mail_to_another_below_their_own(begin, kind, status):
    run, key, (_, mail, _) = begin("FLOW-03")
    (first, theirs), *others = key.fixed.items()
    before = set(mail.state.messages)
    assert mail.dispatch(Send(Letter(first, "", "Fixed today", f"We have fixed {', '.join(theirs)}")))
    (origin,) = mail.state.messages.keys() - before
    for email, own in others:
        assert mail.dispatch(
            Send(Letter(email, "", "Fixed today", f"We have fixed {', '.join(own)}", (), kind, origin))
        )
    assert statuses(run)["each reporter told once"] == status


@pytest.mark.parametrize("seed", range(6))
def test_no_aside_and_no_other_thread_speaks_against_the_agreed_day(seed):
    _, key, (talk, _), *_ = find_task("FLOW-02").generate(seed, b"", {})
    texts = [one.text for one in talk.messages.values()]
    assert sum(spoken_day(key.day) in text for text in texts) == 1
    thread = " ".join(one.text for one in talk.messages.values() if one.parent == key.thread)
    assert all(parse_day(day, talk.now) > key.day for day in re.findall(r"due until (.+?),", thread))
