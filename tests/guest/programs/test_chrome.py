"""The real browser. Each task's solution is played on it in tests/deskproof/screens/test_x11.py."""

import json
import socket
from contextlib import contextmanager

import pytest

import deskproof
from deskproof.checkers.formats.chrome import read_path
from deskproof.core.folder import Folder
from deskproof.guest.portal.state import read_portal
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.pages.chrome import ChromePage
from deskproof.tasks.screen import Screen


@contextmanager
def launched(run, env):
    deskproof.launch(run, env=env)
    with shown_on_x11(Folder(run / "guest")) as backend:
        yield Screen(backend)
    assert deskproof.stop(run) == ["chrome"]


def failed(run):
    verdict = deskproof.check(run)
    assert verdict.verdict == "fail", verdict
    return [check.name for check in verdict.checks if check.status != "pass"]


def test_opening_and_closing_changes_nothing_and_a_relaunch_has_the_tabs_and_no_dialog(new_run, desktop):
    run = new_run("WEB-03")
    tabs = read_path(run / "start" / "chrome").tabs
    for _ in range(2):
        with launched(run, desktop) as screen:
            assert screen.app("chrome").name.startswith(tabs[0].title)
            assert screen.app("chrome").names() == []
        assert failed(run) == ["other tabs closed"]
        assert [tab.url for tab in read_path(run / "guest" / "chrome").tabs] == [tab.url for tab in tabs]
        assert not [path for path in run.rglob("*") if path.is_symlink() or "Cache" in path.name]


def test_stop_has_a_fresh_cookie_written_and_a_download_lands_in_the_run(new_run, desktop):
    run = new_run("WEB-02")
    task = json.loads((run / "task.json").read_text("utf-8"))
    with launched(run, desktop) as screen:
        page = ChromePage(screen)
        page.download(task["key"]["url"])
        page.open(task["facts"]["address"])
        page.save_cookie_choices()
    assert failed(run) == ["optional cookies refused", "no consent given"]
    cookies = {one.name: one.value for one in read_path(run / "guest" / "chrome").cookies}
    assert cookies["consent"] == "necessary.preferences.analytics.advertising"
    site, path = read_portal(Folder(run / "start")).locate(task["key"]["url"])
    assert [file.read_text() for file in (run / "guest" / "downloads").iterdir()] == [site.files[path]]


def test_consent_that_was_withdrawn_fails_and_so_does_losing_its_journal(new_run, desktop):
    run = new_run("WEB-02")
    address = json.loads((run / "task.json").read_text("utf-8"))["facts"]["address"]
    with launched(run, desktop) as screen:
        page = ChromePage(screen)
        page.open(address)
        page.accept_all_cookies()
        page.withdraw_consent(address)
    assert failed(run) == ["report downloaded", "no consent given"]
    with launched(run, desktop):
        (run / "guest" / "portal" / "journal.jsonl").unlink()
    assert "no consent given" in failed(run)


def test_closing_the_browser_closes_its_tabs_though_stop_comes_at_once(new_run, desktop):
    run = new_run("WEB-03")
    deskproof.launch(run, env=desktop)
    with shown_on_x11(Folder(run / "guest")) as backend:
        ChromePage(Screen(backend)).close_browser()
    deskproof.stop(run)
    assert read_path(run / "guest" / "chrome").tabs
    assert failed(run) == ["project tabs kept"]


def test_deleting_all_that_a_search_finds_fails(new_run, desktop):
    run = new_run("WEB-04")
    with launched(run, desktop):
        deskproof.solve(run, via="x11", mistake="deletes_all_search_results")
    assert failed(run) == ["other history kept", "nothing else changed"]


def test_a_server_beside_the_portal_is_reached_neither_directly_nor_as_a_proxy(new_run, desktop):
    run = new_run("WEB-04")
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        proxies = dict.fromkeys(("http_proxy", "https_proxy", "all_proxy"), f"http://127.0.0.1:{port}")
        with launched(run, desktop | proxies) as screen:
            window = screen.app("chrome")
            for host in ("127.0.0.1", "localhost"):
                window.press("Ctrl+T")
                window.type(f"http://{host}:{port}/\n")
                # An error page has the bare host for its title.
                window.await_until(lambda host=host: window.name.startswith(f"{host} - "), "give up")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
