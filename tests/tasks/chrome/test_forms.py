"""Forms as evidence, in a small task of their own."""

from pathlib import Path

import pytest

import deskproof
from deskproof.checkers.formats.chrome import Profile
from deskproof.core.folder import Folder
from deskproof.core.rules import Refused
from deskproof.guest.portal.state import PORTAL_JOURNAL
from deskproof.runs.task_file import open_run
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.pages.chrome import ChromePage
from deskproof.tasks.screen import Screen

ORDER = "http://office.test/order"
SOUND = {"Item": "Toner", "Quantity": "1,200", "Needed by": "May 5th 2027", "I have checked the stock": "yes"}


@pytest.fixture
def run(new_run, monkeypatch):
    monkeypatch.setenv("DESKPROOF_TASKS", str(Path(__file__).with_name("form_tasks")))
    return new_run("FORM-01")


def unmet(run):
    return [check.name for check in deskproof.check(run).checks if check.status != "pass"]


def test_the_audit_finds_no_fault(run):
    assert [list(one.faults) for one in deskproof.audit(["FORM-01"], seeds=[0], jobs=1)] == [[]]


def test_a_second_submission_cannot_be_taken_back(run):
    deskproof.solve(run, mistake="sends_it_twice")
    assert unmet(run) == ["ordered", "nothing else changed"]


def test_browsing_and_downloading_are_free(run):
    opened = open_run(run)
    with shown_offscreen(Folder(run / "guest")) as backend:
        opened.task.play(screen := Screen(backend), opened.typed("facts", "Brief"), {})
        page = ChromePage(screen)
        for url in opened.typed("key", "Key").downloads * 2:
            page.download(url)
        page.visit(screen.document(Profile.app).value.history[-1].url)
        page.save()
    assert unmet(run) == []


def test_the_stand_in_refuses_what_the_site_would_and_confirms_the_rest(run):
    with shown_offscreen(Folder(run / "guest")) as backend:
        page = ChromePage(Screen(backend))
        form = page.open(ORDER).form
        assert (form.fails_once, form.fields[0].choices) == (False, ())
        for wrong in ({"Quantity": "2001"}, {"Colour": "red"}, {"Item": ""}):
            with pytest.raises(Refused, match=f"^{next(iter(wrong))}: "):
                page.submit(ORDER, SOUND | wrong)
        page.submit(ORDER, SOUND)
        values = [row.cells[1] for row in page.read().rows()]
    assert values == ["Toner", "1200", "2027-05-05", "", "no", "yes"]


def test_the_real_browser_sends_the_form_again_after_its_failure(run, desktop):
    deskproof.launch(run, env=desktop)
    deskproof.solve(run, via="x11")
    deskproof.stop(run)
    entries = deskproof.inspect((run / "guest" / PORTAL_JOURNAL).parent).entries
    assert [entry.action for entry in entries] == ["ready", "submission_failed", "submission"]
    assert unmet(run) == []
