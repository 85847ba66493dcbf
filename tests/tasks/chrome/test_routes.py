"""Other ways through the Chrome tasks than their solutions and mistakes take."""

import pytest

import deskproof
from deskproof.apps.portal.state import OPTIONAL, consent_cookies
from deskproof.apps.programs.chrome import DOWNLOADS
from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.formats.chrome import read_path
from deskproof.checkers.formats.chrome.values import BAR, OTHER, Bookmark, BookmarkFolder
from deskproof.runs import open_run
from deskproof.tasks.pages import chrome_edits as edits


@pytest.fixture
def failed(new_run):
    """The checks that fail once a task is solved and then edited further."""

    def grade(task, route):
        deskproof.solve(run := new_run(task))
        opened = open_run(run)
        key = opened.typed("key", "Key")
        start, end = (read_path(run / part / "chrome") for part in ("start", "guest"))
        for edit in route(key):
            end = edit(end)
        checks = opened.task.checks(key, Evidence({"chrome": lambda: Saved(start, end)}, 2), {})
        return [check.name for check in checks if check.status != "pass"]

    return grade


@pytest.mark.parametrize(("root", "checks"), [(BAR, []), (OTHER, ["name and folder"])])
def test_a_new_folder_of_the_same_name_is_not_the_folder(failed, root, checks):
    def route(key):
        yield edits.RemoveBookmark((BAR, key.folder), key.name)
        yield edits.AddBookmark((root,), BookmarkFolder(key.folder, (Bookmark(key.name, key.url),)))

    assert failed("WEB-01", route) == [*checks, "nothing else changed"]


def test_the_right_report_may_be_saved_twice(failed):
    assert failed("WEB-02", lambda key: [edits.SaveFile(key.url, 1)]) == []


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("{}.csv", "pass"),
        ("{} (1).csv", "pass"),
        (".DS_Store", "pass"),
        ("Thumbs.db", "pass"),
        ("Unconfirmed 1.crdownload", "pass"),
        ("another-report.csv", "fail"),
    ],
)
def test_taking_another_report_off_the_list_does_not_undo_its_download(new_run, name, verdict):
    deskproof.solve(run := new_run("WEB-02"))
    (report,) = read_path(run / "guest/chrome").downloads
    (folder := run / "guest" / DOWNLOADS).mkdir(exist_ok=True)
    (folder / name.format(report.file.removesuffix(".csv"))).write_text("Region,Index")
    assert deskproof.check(run).verdict == verdict


@pytest.mark.parametrize("kind", OPTIONAL)
def test_any_one_kind_of_cookie_left_on_fails(failed, kind):
    checks = failed("WEB-02", lambda key: [edits.SetCookies(key.host, consent_cookies([kind]))])
    assert checks == ["optional cookies refused"]


def test_another_page_of_the_project_may_be_open(failed):
    assert failed("WEB-03", lambda key: [edits.OpenTab(url, "") for url in key.pages]) == []


def test_an_empty_tab_left_open_fails(failed):
    assert failed("WEB-03", lambda key: [edits.OpenTab("chrome://newtab/", "")]) == ["other tabs closed"]


def test_one_tab_of_the_project_closed_fails(failed):
    assert failed("WEB-03", lambda key: [edits.CloseTab()]) == ["project tabs kept"]


def test_visiting_the_site_again_fails(failed):
    assert failed("WEB-04", lambda key: [edits.OpenTab(f"http://{key.host}/", "")]) == ["site removed"]


def test_clearing_the_cookies_of_the_site_too_fails(failed):
    checks = failed("WEB-04", lambda key: [edits.SetCookies(key.host, {"visitor": None})])
    assert checks == ["nothing else changed"]
