"""Findings about a Chrome profile, and what counts as a change to it. An address matches with any query or fragment."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from deskproof.checkers.changes import Change, field
from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.documents import Difference, DocumentLog
from deskproof.checkers.formats.chrome.settings import settings
from deskproof.checkers.formats.chrome.values import Cookie, Filed, Profile, SavedFile, Tab, Visited, host_of
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, shown
from deskproof.guest.portal.forms import Submission
from deskproof.guest.portal.state import CONSENT, OPTIONAL, consent_cookies, page_of

Log = DocumentLog[Profile]
_DAY = 24 * 60 * 60 * 1_000_000
_OF_CONSENT = (CONSENT, *OPTIONAL.values())
"""The cookies that an answer to a banner sets."""


@finding
def bookmarked(log: Log, url: str, title: str | None = None, folder: Sequence[str] | None = None) -> Finding:
    """A new bookmark leads to that page. `folder` starts at a root. What is None may be anything.

    The title may be in any letter case.
    """
    new = list(_marks(log.end) - _marks(log.start))
    expected = {"folder": None if folder is None else list(folder), "title": title, "url": url}
    found = [one._asdict() for one in new]
    for one in new:
        named, filed = title is None or folded(one.title) == folded(title), folder is None or one.folder == (*folder,)
        if named and filed and page_of(one.url or "") == url:
            return Finding(True, f"there is {_bookmark_named(one)}", expected, found)
    wanted = url + ("" if title is None else f" as {shown(title)}")
    wanted += "" if folder is None else f" in {_folder_named(folder)}"
    words = f"expected a new bookmark of {wanted}, found {listed(map(_bookmark_named, new))}"
    return Finding(False, words, expected, found)


@finding
def downloaded(log: Log, url: str) -> Finding:
    """The file at that address was saved whole, and has not been deleted. It may have been taken off Chrome's list."""
    earlier = {(one.url, one.file) for one in log.start.downloads}
    new = [(one.url, one.file, one.state) for one in log.end.downloads if (one.url, one.file) not in earlier]
    new += [(source, file.name, "complete") for file in _new_files(log.start, log.end) for source in file.sources]
    expected = {"url": url, "state": "complete"}
    found = [{"url": source, "file": file, "state": state} for source, file, state in new]
    for source, file, state in new:
        if page_of(source) == url and state == "complete":
            return Finding(True, f"{shown(file)} was downloaded from {url}", expected, found)
    others = listed(f"{shown(source)} ({state})" for source, _, state in new)
    return Finding(False, f"expected a download of {url}, found {others}", expected, found)


@finding
def submitted(log: Log, host: str, form: str, values: Mapping[str, str]) -> Finding:
    """Just one submission of that form has these values, in any letter case. A field that is not named may be anything.

    Give them in normal form, as `Submission.values` does.
    """
    found = [one.values for one in log.end.submissions if (one.host, one.form) == (host, form)]
    wrong = [[label for label in values if folded(one[label]) != folded(values[label])] for one in found]
    wanted = f"{shown(form)} with {_values_named(values)}"
    if (count := wrong.count([])) == 1:
        return Finding(True, f"{wanted} was submitted", dict(values), found)
    others = (f"one with {_values_named({at: one[at] for at in off})}" for one, off in zip(found, wrong, strict=True))
    words = f"expected one submission of {wanted}, found {count or listed(others, '; ')}"
    return Finding(False, words, dict(values), found)


@finding
def optional_cookies_refused(log: Log, host: str) -> Finding:
    """A site of the portal has recorded a refusal, and none of its optional cookies is stored."""
    refusal = consent_cookies(())[CONSENT]
    telling = [one for one in log.end.cookies if one.host.lstrip(".") == host and one.name in _OF_CONSENT]
    data = {CONSENT: refusal}, {one.name: one.value for one in telling}
    if {(one.name, one.value) for one in telling} == {(CONSENT, refusal)}:
        return Finding(True, f"{host} has recorded a refusal, and has no optional cookie", *data)
    found = listed(f"{one.name} = {_cookie_value(one)}" for one in telling)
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
        titles = {tab.url: _page_named(tab) for tab in log.start.tabs}
        wanted, found = listed(titles.get(url, url) for url in lost), "none" if showing else "Chrome closed"
        return Finding(False, f"expected a tab with {wanted}, found {found}", list(urls), showing)
    return Finding(True, f"open: {listed(urls)}", list(urls), showing)


@finding
def no_other_tabs(log: Log, urls: Collection[str]) -> Finding:
    """Every tab, in every window, shows one of these pages."""
    others = [tab for tab in log.end.tabs if page_of(tab.url) not in urls]
    words = f"expected no other tab, found {listed(map(_page_named, others))}" if others else "no other tab is open"
    return Finding(not others, words, [], [tab.url for tab in others])


@finding
def site_forgotten(log: Log, host: str) -> Finding:
    """The history has no page of this host."""
    if left := [page for page in log.end.history if host_of(page.url) == host]:
        words = f"expected no page of {host} in the history, found {listed(map(_page_named, left))}"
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
        words = f"expected other sites to stay in the history, found gone: {listed(map(_page_named, lost))}"
        return Finding(False, words, *data)
    return Finding(True, "every visit to the other sites is still in the history", *data)


def _times_of_day(page: Visited) -> set[int]:
    """They tell its visits apart, to the microsecond. `launch` may move a visit, but only by whole days."""
    return {time % _DAY for time in page.visits}


def free_browsing(downloads: Iterable[str]) -> Iterator[Change]:
    """For `allowed`, where looking things up must cost nothing. Give it all of `Portal.downloads()`, by way of the key.

    Each of those files may be saved any number of times. Tabs, new visits and the cookies that answer a banner, which
    are all that the portal sets, are no change in any task.
    """
    for url in downloads:
        yield field(Profile, "downloads", url)


def differences(start: Profile, end: Profile) -> Iterator[Difference]:
    """Open tabs, new visits and an answer to a cookie banner are browsing.

    Times are not compared: `launch` may move them.
    """
    for part in (_bookmarks, _bookmark_order, _history, _downloads, _unlisted_files, _cookies, _settings, _submissions):
        yield from part(start, end)


def _marks(profile: Profile) -> Counter[Filed]:
    return Counter(profile.filed())


def _bookmarks(start: Profile, end: Profile) -> Iterator[Difference]:
    """One that was renamed or moved counts as removed and added."""
    before, after = _marks(start), _marks(end)
    for changed, verb in ((before - after, "removed"), (after - before, "added")):
        for one in changed.elements():
            place = ("folders", "/".join((*one.folder, one.title))) if one.url is None else (one.url,)
            yield Difference(("bookmarks", *place), f"{_bookmark_named(one)} was {verb}", added=verb == "added")


def _bookmark_order(start: Profile, end: Profile) -> Iterator[Difference]:
    counts = _marks(start), _marks(end)
    orders: list[dict[tuple[str, ...], list[Filed]]] = [defaultdict(list), defaultdict(list)]
    for profile, order in zip((start, end), orders, strict=True):
        for one in profile.filed():
            if counts[0][one] == counts[1][one]:
                order[one.folder].append(one)
    for folder, members in orders[0].items():
        if members != orders[1][folder]:
            yield Difference(
                ("bookmarks", "order", "/".join(folder)), f"the bookmarks in {_folder_named(folder)} were reordered"
            )


def _history(start: Profile, end: Profile) -> Iterator[Difference]:
    kept = {page.url for page in end.history}
    for page in (page for page in start.history if page.url not in kept):
        yield Difference(("history", host_of(page.url), page.url), f"{_page_named(page)} was removed from the history")


def _downloads(start: Profile, end: Profile) -> Iterator[Difference]:
    before, after = (Counter((page_of(one.url), one.file) for one in profile.downloads) for profile in (start, end))
    for url, file in (before - after).elements():
        yield Difference(("downloads", url), f"{shown(file)} was removed from the list of downloads")
    for url, file in (after - before).elements():
        yield Difference(("downloads", url), f"{shown(file)} was downloaded from {shown(url)}", added=True)


def _new_files(start: Profile, end: Profile) -> list[SavedFile]:
    """Those that Chrome's list does not show: taking a download off it leaves the file."""
    known = {*(one.name for one in start.unlisted_files), *(one.file for one in start.downloads)}
    return [file for file in end.unlisted_files if file.name not in known]


def _unlisted_files(start: Profile, end: Profile) -> Iterator[Difference]:
    for name, sources in _new_files(start, end):
        words = f"{shown(name)} was saved in the folder of downloads, though Chrome's list does not show it"
        yield Difference(("downloads", next(iter(sources), name)), words, added=True)


def _cookies(start: Profile, end: Profile) -> Iterator[Difference]:
    """Chrome itself discards session cookies when its last window closes."""
    before, after = ({(c.host, c.name, c.path, c.partition): c for c in profile.cookies} for profile in (start, end))
    for key in sorted(before.keys() | after.keys()):
        old, new = before.get(key), after.get(key)
        path, what = ("cookies", *key[:2]), f"the cookie {shown(key[1])} of {shown(key[0])}"
        if new and not old and new.name not in _OF_CONSENT:
            yield Difference(path, f"{what} was set to {_cookie_value(new)}", added=True)
        elif old and not new and old.expires is not None:
            yield Difference(path, f"{what} was deleted")
        elif old and new and old.value != new.value:
            yield Difference(path, f"{what} changed from {_cookie_value(old)} to {_cookie_value(new)}")


def _settings(start: Profile, end: Profile) -> Iterator[Difference]:
    before, after = settings(start), settings(end)
    for name in sorted(before.keys() | after.keys()):
        if (old := before.get(name)) != (new := after.get(name)):
            words = f"the setting {shown(name)} changed from {_setting(old)} to {_setting(new)}"
            yield Difference(("preferences", name), words)


def _submissions(start: Profile, end: Profile) -> Iterator[Difference]:
    """Each goes by its place in the journal, from 1."""
    before, after = (dict(enumerate(profile.submissions, 1)) for profile in (start, end))
    for these, those, verb in ((before, after, "lost"), (after, before, "submitted")):
        for number, one in these.items():
            if those.get(number) != one:
                yield Difference(("submissions", str(number)), f"{_form_named(one)} was {verb}", added=these is after)


def _form_named(one: Submission) -> str:
    return f"the form {shown(one.form)} of {one.host} with {_values_named(one.values)}"


def _values_named(values: Mapping[str, str]) -> str:
    return listed(f"{label} = {shown(value)}" for label, value in values.items()) if values else "any values"


def _setting(value: Any) -> str:
    return "its default" if value is None else shown(value if isinstance(value, int | str) else str(value))


def _cookie_value(cookie: Cookie) -> str:
    return "a value that cannot be decrypted" if cookie.value is None else shown(cookie.value)


def _page_named(page: Tab | Visited) -> str:
    return f"{shown(page.title)} at {shown(page.url)}" if page.title else shown(page.url)


def _folder_named(folder: Sequence[str]) -> str:
    return shown(" › ".join(folder))


def _bookmark_named(one: Filed) -> str:
    what = (
        f"the folder {shown(one.title)}" if one.url is None else f"the bookmark {shown(one.title)} of {shown(one.url)}"
    )
    return f"{what} in {_folder_named(one.folder)}"
