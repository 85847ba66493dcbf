import shutil

import pytest
from msgspec.structs import replace

from deskproof.checkers import chrome
from deskproof.checkers.chrome_recorded import read
from deskproof.checkers.documents import DocumentLog, Saved
from deskproof.checkers.formats.chrome import Bookmark, BookmarkFolder, Cookie, Download, Profile, Tab, Visited
from deskproof.checkers.formats.chrome.values import BAR
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.tasks.pages.chrome_edits import AddBookmark, Forget, RemoveBookmark, SaveFile, SetCookies

A, B, PAGE, FILE = "http://a.test/", "http://b.test/", "http://a.test/pages/12", "http://a.test/r.csv"
WORK = (BAR, "Work")
START = Profile(
    bookmarks=(BookmarkFolder(BAR, (Bookmark("A", A), BookmarkFolder("Work", (Bookmark("B", B),)))),),
    history=(Visited(A, "A", 3), Visited(B, "B", 2), Visited("http://shop.a.test/", "Shop", 1)),
    cookies=(Cookie("b.test", "id", "1", 1, 2), Cookie("b.test", "session", "1", 1, None)),
    tabs=(Tab(A, "A", active=True), Tab(B, "B")),
)


def after(*edits, start=START, **fields):
    end = replace(start, **fields)
    for edit in edits:
        end = edit(end)
    return DocumentLog("chrome", lambda: Saved(start, end))


def words(log):
    return [one.words for one in chrome.differences(log.start, log.end)]


def test_browsing_and_what_chrome_rewrites_are_no_change():
    rewritten = {
        "sessions": {"event_log": [1]},
        "intl": {"selected_languages": "en-US,en"},
        "enable_do_not_track": False,
        "profile": {"cookie_controls_mode": 0, "content_settings": {"exceptions": {"site_engagement": {A: {}}}}},
    }
    history = (Visited(PAGE, "New", 9), *(replace(page, title="Renamed", last_visit=8) for page in START.history))
    cookies = (replace(START.cookies[0], created=7, expires=9),)
    assert words(after(preferences=rewritten, history=history, cookies=cookies, tabs=())) == []


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (
            after(RemoveBookmark(WORK, "B")),
            "the bookmark “B” of “http://b.test/” in “Bookmarks bar › Work” was removed",
        ),
        (
            after(AddBookmark((BAR,), Bookmark("A", A))),
            "the bookmark “A” of “http://a.test/” in “Bookmarks bar” was added",
        ),
        (after(AddBookmark((BAR,), BookmarkFolder("Work"))), "the folder “Work” in “Bookmarks bar” was added"),
        (
            after(RemoveBookmark((BAR,), "A"), AddBookmark((BAR,), Bookmark("A", A))),
            "the bookmarks in “Bookmarks bar” were reordered",
        ),
        (after(Forget((B,))), "“B” at “http://b.test/” was removed from the history"),
        (after(SaveFile(FILE, 1)), "“r.csv” was downloaded from “http://a.test/r.csv”"),
        (after(start=SaveFile(FILE, 1)(START), downloads=()), "“r.csv” was removed from the list of downloads"),
        (after(SetCookies("b.test", {"id": None})), "the cookie “id” of “b.test” was deleted"),
        (after(SetCookies("b.test", {"id": "2"})), "the cookie “id” of “b.test” changed from “1” to “2”"),
        (after(SetCookies("a.test", {"id": "2"})), "the cookie “id” of “a.test” was set to “2”"),
        (after(preferences={"homepage": A}), "the setting “homepage” changed from its default to “http://a.test/”"),
        (
            after(preferences={"profile": {"content_settings": {"exceptions": {"cookies": {"a,*": {"setting": 2}}}}}}),
            "the setting “profile.content_settings.exceptions.cookies.a,*” changed from its default to 2",
        ),
    ],
)
def test_each_change_is_told_once_in_the_words_of_the_browser(log, expected):
    assert words(log) == [expected]


@pytest.mark.parametrize(
    ("folder", "title", "url", "holds"),
    [
        (WORK, "Our rules", PAGE, True),
        (WORK, " Our  rules ", f"{PAGE}?from=mail#top", True),
        (WORK, "Our rules", f"{PAGE}0", False),
        (WORK, "Our rules!", PAGE, False),
        ((BAR,), "Our rules", PAGE, False),
    ],
)
def test_a_bookmark_needs_its_page_name_and_folder(folder, title, url, holds):
    found = chrome.bookmarked(after(AddBookmark(folder, Bookmark(title, url))), PAGE, "Our rules", WORK)
    assert found.holds is holds
    assert url in found.detail
    assert holds or f"expected a new bookmark of {PAGE} as “Our rules” in “Bookmarks bar › Work”" in found.detail


def test_a_bookmark_that_was_there_at_the_start_does_not_count():
    assert chrome.bookmarked(after(), A).holds is False
    assert chrome.bookmarked(after(AddBookmark(WORK, Bookmark("Any", A))), A).holds is True


@pytest.mark.parametrize(("state", "holds"), [("complete", True), ("cancelled", False), ("in progress", False)])
def test_only_a_complete_download_counts(state, holds):
    assert chrome.downloaded(after(downloads=(Download(FILE, "renamed.csv", 1, 1, state),)), FILE).holds is holds


@pytest.mark.parametrize(
    ("cookies", "holds"),
    [
        ({"consent": "necessary"}, True),
        ({}, False),
        ({"consent": None}, False),
        ({"consent": "necessary.analytics"}, False),
        ({"consent": "necessary", "_ads_id": "1"}, False),
    ],
    ids=["refused", "never asked", "undecryptable", "one kind accepted", "one cookie left"],
)
def test_a_refusal_needs_its_record_and_no_optional_cookie(cookies, holds):
    jar = (Cookie("b.test", "consent", "necessary", 1, 2), *(Cookie("a.test", *pair, 1, 2) for pair in cookies.items()))
    assert chrome.optional_cookies_refused(after(cookies=jar), "a.test").holds is holds


def test_tabs_count_in_every_window_and_in_any_order():
    log = after(tabs=(Tab(f"{A}#top", "A"), Tab(A, "A"), Tab("chrome://newtab/", "New Tab", window=1)))
    assert chrome.tabs_open(log, [A]).holds is True
    assert chrome.tabs_open(log, [A, B]).detail == "expected a tab with “B” at “http://b.test/”, found none"
    assert chrome.no_other_tabs(log, [A]).detail == "expected no other tab, found “New Tab” at “chrome://newtab/”"


def test_a_site_is_its_whole_host():
    log = after(Forget((A,)))
    assert chrome.site_forgotten(log, "a.test").holds is True
    assert chrome.site_forgotten(log, "shop.a.test").holds is False
    assert chrome.other_history_kept(log, "a.test").holds is True
    assert chrome.other_history_kept(log, "b.test").holds is False


@pytest.mark.parametrize("name", ["Bookmarks", "Preferences", "History", "Cookies", "Sessions"])
def test_a_file_that_a_run_has_lost_is_damage_and_not_an_empty_list(new_run, tmp_path, name):
    guest = new_run("WEB-04") / "guest"
    shutil.move(guest / "chrome" / "Default" / name, tmp_path)
    with pytest.raises(Damaged, match=f"chrome/Default/{name}: missing"):
        read(Folder(guest), "chrome")
