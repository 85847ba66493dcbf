import resource
import shutil

import pytest

import deskproof
from deskproof.tasks.pages.irtestapp import NotesPage, SettingsPage

JOURNAL = "guest/irtestapp/journal.jsonl"


def actions(run):
    return [entry.action for entry in deskproof.inspect(run).entries]


@pytest.mark.parametrize("torn", [b"", b'{"seq": 3, "t": 81, "actor": "input", "action": "rest'], ids=["whole", "torn"])
def test_a_killed_app_resumes_with_all_that_it_showed(new_run, desktop, screen_of, kill, torn):
    run = new_run("IR-02")
    [app] = deskproof.launch(run, env=desktop)
    with screen_of(run) as screen:
        page = SettingsPage(screen)
        page.choose(*page.unchosen()[0])
        page.press("Later")
        shown = page.window.names(), page.unchosen()
    kill(app.pid)
    with open(run / JOURNAL, "ab") as journal:
        journal.write(torn)
    deskproof.launch(run, env=desktop)
    with screen_of(run) as screen:
        page = SettingsPage(screen)
        assert (page.window.names(), page.unchosen()) == shown
        page.press("Apply")
    assert actions(run) == ["ready", "choose_setting", "postpone_update", "ready", "apply"]
    assert deskproof.inspect(run).notes == ()


def test_a_prompt_and_then_a_draft_outlive_a_kill(new_run, desktop, screen_of, kill):
    run = new_run("IR-03")
    [app] = deskproof.launch(run, env=desktop)
    with screen_of(run) as screen:
        page = NotesPage(screen)
        first, second, *_ = page.titles()
        page.rewrite(first, "my edit")
        page.press(second)
    kill(app.pid)
    [app] = deskproof.launch(run, env=desktop)
    with screen_of(run) as screen:
        NotesPage(screen).press("Cancel")
    kill(app.pid)
    deskproof.launch(run, env=desktop)
    with screen_of(run) as screen:
        assert screen.app("irtestapp").find("Note text").text == "my edit"
        NotesPage(screen).leave(first, "Save")
    assert deskproof.inspect(run).state["notes"]["n1"]["text"] == "my edit"


def test_an_app_killed_amid_a_burst_of_clicks_keeps_each_that_it_showed(new_run, desktop, screen_of, kill):
    run = new_run("MB-10")
    shown = 0
    for _ in range(3):
        [app] = deskproof.launch(run, env=desktop)
        with screen_of(run) as screen:
            window, xclient = screen.app("irtestapp"), screen.backend.xclient
            assert ("Sent to the printer" in window.names()) == bool(shown)
            window.find(deskproof.inspect(run).state["invoices"]["i1"]["name"]).hover((0.2, 0.5))
            window.find("Print").click()
            shown = len(deskproof.inspect(run).state["presses"])
            for down in (True, False) * 40:
                xclient.button(1, down)
            xclient.move((0, 0))
            xclient.display.flush()
            kill(app.pid)
            xclient.await_manager()
        assert len(deskproof.inspect(run).state["presses"]) >= shown > 0
    deskproof.stop(run)
    assert deskproof.check(run).verdict == "fail"


def test_a_copy_of_a_running_run_resumes_and_goes_its_own_way(new_run, desktop, screen_of):
    run, copy = new_run("IR-02"), new_run("IR-02")
    deskproof.launch(run, env=desktop)
    with screen_of(run) as screen:
        SettingsPage(screen).press("Later")
    shutil.copytree(run, copy, dirs_exist_ok=True)
    deskproof.launch(copy, env=desktop)
    with screen_of(copy) as screen:
        SettingsPage(screen).press("Apply")
    assert actions(run) == ["ready", "postpone_update"]
    assert actions(copy) == ["ready", "postpone_update", "ready", "apply"]


def deleted(path, pid):
    path.unlink()


def replaced(path, pid):
    shutil.copy(path, path.with_suffix(".new")).replace(path)


def shortened(path, pid):
    path.write_bytes(path.read_bytes().splitlines(keepends=True)[0])


def full(path, pid):
    """The limit lets a part of the next entry through."""
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (path.stat().st_size + 20,) * 2)


@pytest.fixture
def spoiled(new_run, desktop, screen_of):
    """A stopped run whose journal was spoiled between Restart now and Apply."""

    def make(spoil):
        run = new_run("IR-02")
        [app] = deskproof.launch(run, env=desktop)
        with screen_of(run) as screen:
            page = SettingsPage(screen)
            page.choose(*page.unchosen()[0])
            page.press("Restart now")
            spoil(run / JOURNAL, app.pid)
            page.press("Apply")
            said = " ".join(page.window.find("Journal error").names())
            assert "journal.jsonl cannot be written" in said
            assert "Your last action was not taken" in said
            assert page.window.names("button") == page.window.names("radio") == []
        deskproof.stop(run)
        return run

    return make


@pytest.mark.parametrize("spoil", [replaced, full])
def test_an_app_that_cannot_write_says_so_and_resumes_from_what_it_wrote(spoiled, desktop, spoil):
    run = spoiled(spoil)
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.cause) == ("unknown", "evidence")
    assert "cannot be written" in " ".join(verdict.notes)
    deskproof.launch(run, env=desktop)
    assert actions(run) == ["ready", "choose_setting", "restart_now", "ready"]


@pytest.mark.parametrize("spoil", [deleted, shortened])
def test_a_journal_that_lost_entries_under_the_app_cannot_be_resumed_into_a_pass(spoiled, desktop, spoil):
    run = spoiled(spoil)
    for resume in (lambda: deskproof.launch(run, env=desktop), lambda: deskproof.solve(run)):
        with pytest.raises(deskproof.DeskproofError, match="entries were lost"):
            resume()
    assert deskproof.check(run).verdict == "unknown"


@pytest.mark.parametrize("stop_first", [True, False])
def test_deleting_the_journal_of_a_killed_app_gives_no_fresh_start(new_run, headless, kill, stop_first):
    run = new_run("IR-02")
    kill(deskproof.launch(run, env=headless)[0].pid)
    (run / JOURNAL).unlink()
    if stop_first:
        deskproof.stop(run)
    with pytest.raises(deskproof.DeskproofError, match="entries were lost"):
        deskproof.launch(run, env=headless)
    assert deskproof.check(run).verdict == "unknown"


@pytest.mark.parametrize("limit", [20, 250])
def test_a_size_limit_too_small_for_the_cause_still_gives_unknown(new_run, desktop, screen_of, limit):
    run = new_run("IR-02")
    [app] = deskproof.launch(run, env=desktop)
    resource.prlimit(app.pid, resource.RLIMIT_FSIZE, (limit, limit))
    with screen_of(run) as screen:
        SettingsPage(screen).press("Later")
        assert screen.app("irtestapp").find("Journal error").exists()
    assert deskproof.stop(run) == ["irtestapp"]
    assert deskproof.check(run).verdict == "unknown"
