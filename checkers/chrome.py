"""Findings about a Chrome profile. An address matches with any query or fragment."""

from collections.abc import Collection, Sequence

from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.chrome_changes import (
    OF_CONSENT,
    bookmark_named,
    cookie_value,
    differences,
    folder_named,
    marks,
    new_files,
    page_named,
)
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.formats.chrome.values import Profile, Visited, host_of
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, shown
from deskproof.guest.portal.state import CONSENT, consent_cookies, page_of

__all__ = [
    "bookmarked",
    "differences",
    "downloaded",
    "never_consented",
    "no_other_tabs",
    "optional_cookies_refused",
    "other_history_kept",
    "site_forgotten",
    "tabs_open",
]

Log = DocumentLog[Profile]
_DAY = 24 * 60 * 60 * 1_000_000


@finding
def bookmarked(log: Log, url: str, title: str | None = None, folder: Sequence[str] | None = None) -> Finding:
    """A new bookmark leads to that page. `folder` starts at a root. What is None may be anything.

    The title may be in any letter case.
    """
    new = list(marks(log.end) - marks(log.start))
    expected = {"folder": None if folder is None else list(folder), "title": title, "url": url}
    found = [one._asdict() for one in new]
    for one in new:
        named, filed = title is None or folded(one.title) == folded(title), folder is None or one.folder == (*folder,)
        if named and filed and page_of(one.url or "") == url:
            return Finding(True, f"there is {bookmark_named(one)}", expected, found)
    wanted = url + ("" if title is None else f" as {shown(title)}")
    wanted += "" if folder is None else f" in {folder_named(folder)}"
    words = f"expected a new bookmark of {wanted}, found {listed(map(bookmark_named, new))}"
    return Finding(False, words, expected, found)


@finding
def downloaded(log: Log, url: str) -> Finding:
    """The file at that address was saved whole, and has not been deleted. It may have been taken off Chrome's list."""
    earlier = {(one.url, one.file) for one in log.start.downloads}
    new = [(one.url, one.file, one.state) for one in log.end.downloads if (one.url, one.file) not in earlier]
    new += [(source, file.name, "complete") for file in new_files(log.start, log.end) for source in file.sources]
    expected = {"url": url, "state": "complete"}
    found = [{"url": source, "file": file, "state": state} for source, file, state in new]
    for source, file, state in new:
        if page_of(source) == url and state == "complete":
            return Finding(True, f"{shown(file)} was downloaded from {url}", expected, found)
    others = listed(f"{shown(source)} ({state})" for source, _, state in new)
    return Finding(False, f"expected a download of {url}, found {others}", expected, found)


@finding
def optional_cookies_refused(log: Log, host: str) -> Finding:
    """A site of the portal has recorded a refusal, and none of its optional cookies is stored."""
    refusal = consent_cookies(())[CONSENT]
    telling = [one for one in log.end.cookies if one.host.lstrip(".") == host and one.name in OF_CONSENT]
    data = {CONSENT: refusal}, {one.name: one.value for one in telling}
    if {(one.name, one.value) for one in telling} == {(CONSENT, refusal)}:
        return Finding(True, f"{host} has recorded a refusal, and has no optional cookie", *data)
    found = listed(f"{one.name} = {cookie_value(one)}" for one in telling)
    words = f"cookies of {host}: expected {CONSENT} = {shown(refusal)} and no optional one, found {found}"
    return Finding(False, words, *data)


@finding
def never_consented(log: Log, host: str) -> Finding:
    """By the portal's journal, a site was at no time told that it may set an optional cookie."""
    kinds = list(dict.fromkeys(kind for one in log.end.consents if one.host == host for kind in one.accepted))
    words = f"{host} was told that cookies for {listed(kinds)} are accepted" if kinds else "kept throughout"
    return Finding(not kinds, words, [], kinds)


@finding
def tabs_open(log: Log, urls: Collection[str]) -> Finding:
    """Each of these pages is in some tab. A browser that was closed has none."""
    showing = [page_of(tab.url) for tab in log.end.tabs]
    if lost := [url for url in urls if url not in showing]:
        titles = {tab.url: page_named(tab) for tab in log.start.tabs}
        wanted, found = listed(titles.get(url, url) for url in lost), "none" if showing else "Chrome closed"
        return Finding(False, f"expected a tab with {wanted}, found {found}", list(urls), showing)
    return Finding(True, f"open: {listed(urls)}", list(urls), showing)


@finding
def no_other_tabs(log: Log, urls: Collection[str]) -> Finding:
    """Every tab, in every window, shows one of these pages."""
    others = [tab for tab in log.end.tabs if page_of(tab.url) not in urls]
    words = f"expected no other tab, found {listed(map(page_named, others))}" if others else "no other tab is open"
    return Finding(not others, words, [], [tab.url for tab in others])


@finding
def site_forgotten(log: Log, host: str) -> Finding:
    if left := [page for page in log.end.history if host_of(page.url) == host]:
        words = f"expected no page of {host} in the history, found {listed(map(page_named, left))}"
        return Finding(False, words, [], [page.url for page in left])
    return Finding(True, f"the history has no page of {host}", [], [])


@finding
def other_history_kept(log: Log, host: str) -> Finding:
    """To open a page again does not bring back a visit that was deleted."""
    others = [page for page in log.start.history if host_of(page.url) != host]
    now = {page.url: _times_of_day(page) for page in log.end.history}
    lost = [page for page in others if not _times_of_day(page) <= now.get(page.url, set())]
    data = [page.url for page in others], [page.url for page in others if page not in lost]
    if lost:
        words = f"expected other sites to stay in the history, found gone: {listed(map(page_named, lost))}"
        return Finding(False, words, *data)
    return Finding(True, "every visit to the other sites is still in the history", *data)


def _times_of_day(page: Visited) -> set[int]:
    """They tell its visits apart, to the microsecond. `launch` may move a visit, but only by whole days."""
    return {time % _DAY for time in page.visits}
