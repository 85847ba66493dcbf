"""Chrome, by its keys. The portal's world and the profile stand in for what has been brought into view, and no more."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from deskproof.checkers.chrome import differences
from deskproof.checkers.formats.chrome.values import Bookmark, Profile, Tab, Visited, host_of
from deskproof.core.records import World
from deskproof.core.rules import Refused
from deskproof.guest.portal.forms import YES, Form
from deskproof.guest.portal.state import (
    CONSENT,
    NOT_SAVED,
    OPTIONAL,
    SETTINGS_PATH,
    WORLD,
    Page,
    Portal,
    Row,
    Site,
    sent_path,
)
from deskproof.guest.x11.client import NoAnswer
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.pages import chrome_edits as edits
from deskproof.tasks.pages.chrome_layout import HISTORY_BARS, SETTINGS_DEPTH, depths, history_depth
from deskproof.tasks.pages.chrome_tabs import TabStrip
from deskproof.tasks.screen import Screen

_NEW_TAB = Tab("chrome://newtab/", "New Tab")
_HISTORY = Tab("chrome://history/", "History")
_LOADED_AT_ONCE = 150
"""The history loads further results as it is scrolled, and Ctrl+A selects only those that it has."""
_BESIDE_THE_LIST = 28
"""Pixels from the window's right edge: between the history's list and its scroll bar."""


class HistoryRow(NamedTuple):
    """What the history lists of a page."""

    title: str
    host: str


class ChromePage:
    """The steps of a solution in Chrome, or in its stand-in. Whatever it gives has been in view."""

    def __init__(self, screen: Screen) -> None:
        self._window, self._strip = screen.app("chrome"), TabStrip(screen)
        self._document: OpenDocument[Profile] = screen.document("chrome")
        world = msgspec.json.decode(self._document.start_file(WORLD), type=World)
        self._portal = msgspec.convert(world.state, Portal)

    @property
    def tab_count(self) -> int:
        return len(self._document.value.tabs)

    @property
    def tabs(self) -> tuple[Tab, ...]:
        """The strip shows no address, so this first goes to each tab that has not been in front, and comes back."""
        place = self._strip.place
        for other in [at for at, view in enumerate(self._strip.views) if not view.shown]:
            self._strip.select(other)
        self._strip.select(place)
        return self._document.value.tabs

    @property
    def front(self) -> Tab:
        return self._strip.front

    def read(self) -> Page:
        """Pages down through the page in front. Under a cookie banner, it has only its heading.

        A row's `to` is for `open` and `download`. A form comes without the choices of its closed lists.
        """
        page, rows = self._in_front(), self.scan()
        sections = [replace(part, rows=tuple(next(rows) for _ in part.rows)) for part in page.sections]
        self._strip.reveal(self._strip.view, depths(page).end)
        if page.form:
            fields = tuple(replace(one, choices=()) for one in page.form.fields)
            page = replace(page, form=Form(page.form.name, page.form.submit, fields))
        return replace(page, sections=tuple(sections))

    def scan(self) -> Iterator[Row]:
        """The rows of the page in front. It pages down only as far as they are read."""
        page, view, site = self._in_front(), self._strip.view, self._site()

        def rows() -> Iterator[Row]:
            number = 1 + len(site.menu)  # The site's name is a link too.
            for row, depth in zip(page.rows(), depths(page).rows, strict=True):
                self._strip.reveal(view, depth)
                if row.to:
                    view.links[site.url(row.to)] = (number := number + 1)
                yield replace(row, to=site.url(row.to))

        return rows()

    def visit(self, url: str) -> None:
        """In a new tab. It follows the link if one has been read, and otherwise types the address."""
        tab = Tab(url, self._portal.title(url))
        if self._strip.focus_link(url):
            self._strip.follow(tab)
        else:
            self._strip.enter(url, tab)
        self._strip.await_front()

    def open(self, url: str) -> Page:
        """`visit`, and then `read`."""
        self.visit(url)
        return self.read()

    def select_tab(self, place: int) -> Page:
        self._strip.select(place)
        return self.read()

    def close_tab(self) -> None:
        """The one in front, which must have been open at the start: another would give way to the tab it came from."""
        self._strip.close()

    def close_browser(self) -> None:
        self._document.edit(edits.CloseBrowser())
        with suppress(NoAnswer):
            self._strip.press("Ctrl+Shift+W")

    def bookmark(self, title: str, folder: tuple[str, ...]) -> None:
        """The page in front, which has no bookmark yet. The bubble offers the roots and about five other folders."""
        self._document.edit(edits.AddBookmark(folder, Bookmark(title, self.front.url)))
        if self._document.real:
            self._window.press("Ctrl+D")
            self._window.type(title)
            self._window.press("Tab")
            self._window.type(self._telling_start(folder[-1]))
            self._window.press("Shift+Tab", "Enter")

    def refuse_optional_cookies(self) -> None:
        self._await_page()
        self._strip.press("Alt+M")
        self._choose_in_settings("Alt+R", ())

    def save_cookie_choices(self) -> None:
        """With the boxes as the site ticks them."""
        self._await_page()
        self._strip.press("Alt+M")
        self._choose_in_settings("Alt+S", OPTIONAL)

    def accept_all_cookies(self) -> None:
        self._await_page()
        self._answer("Alt+A", OPTIONAL)

    def withdraw_consent(self, url: str) -> None:
        """In a new tab, on the cookie settings of that address's site, which lead on to its front page."""
        site = self._portal.locate(url)[0]
        self._strip.enter(site.url(SETTINGS_PATH), Tab(site.url(), site.title("/")))
        self._choose_in_settings("Alt+R", ())

    def download(self, url: str) -> None:
        """By its link if one has been read, and otherwise from a new tab, which stays empty."""
        site, path = self._portal.locate(url)
        if self._strip.focus_link(url):
            self._strip.press("Enter")
        else:
            self._strip.enter(url, _NEW_TAB)
        self._document.edit(edits.SaveFile(url, len(site.files[path].encode())))
        if self._document.real:
            self._document.await_saved(
                lambda saved: any(one.url == url and one.state == "complete" for one in saved.downloads), "the download"
            )

    def submit(self, url: str, values: Mapping[str, str]) -> None:
        """Fills in that page's form by label, and sends it, again if the site fails. A tick box takes `yes` or `no`.

        It visits the page unless that is in front, and ends on the confirmation. It raises Refused for what the site
        would refuse.
        """
        site, path = self._portal.locate(url)
        if (form := site.form(path)) is None:
            raise Refused(f"There is no form at {url}.")
        if self.front.url != url:
            self.visit(url)
        if not (page := self.read()).form:
            raise Refused("A cookie banner covers the form.")
        self._document.edit(edits.Submit(site.host, form, dict(values)))
        sent = Tab(site.url(sent_path(path)), site.title(sent_path(path)))
        if self._document.real:
            first = 2 + len(site.menu) + sum(bool(row.to) for row in page.rows())
            self._fill(form, values, first)
            self._send(first + len(form.fields), sent.title, failed := site.title_of(NOT_SAVED + page.heading))
            if self._strip.title == failed:
                self._strip.await_text("please try again")
                self._await_page()
                self._send(first + len(form.fields), sent.title)
        self._document.edit(edits.Navigate(sent.url, sent.title))
        self._strip.reloaded()
        self._await_page()

    def in_history(self, query: str) -> tuple[HistoryRow, ...]:
        """Searches for one whole word, or for `host:NAME` as "More from this site" does, and pages through the list."""
        self._page_through(found := self._search(query))
        return tuple(HistoryRow(page.title, host_of(page.url)) for page in found)

    def delete_from_history(self, query: str) -> None:
        """All that `in_history` finds."""
        if len(found := self._search(query)) > _LOADED_AT_ONCE:
            self._page_through(found)
        self._document.edit(edits.Forget(urls := tuple(page.url for page in found)))
        if self._document.real and found:
            self._window.press("Ctrl+A", "Delete", "Enter")
            self._document.await_saved(lambda saved: not {page.url for page in saved.history} & {*urls}, "them gone")

    def save(self) -> None:
        """Chrome writes by itself, and a cookie only after 30 s. This waits until a check would see every step."""
        wanted = self._document.value

        def written(saved: Profile) -> bool:
            unwritten = [one for one in differences(wanted, saved) if one.path[0] != "history"]
            jars = [{(one.host, one.name, one.value) for one in profile.cookies} for profile in (wanted, saved)]
            tabs = [[tab.url for tab in profile.tabs] for profile in (wanted, saved)]
            return not unwritten and jars[0] == jars[1] and tabs[0] == tabs[1]

        self._document.save()
        self._document.await_saved(written, "what the steps should have made of it")

    def _site(self) -> Site:
        return self._portal.locate(self.front.url)[0]

    def _covered(self) -> bool:
        site, cookies = self._site(), self._document.value.cookies
        return site.asks_consent and not any((one.host, one.name) == (site.host, CONSENT) for one in cookies)

    def _await_page(self) -> None:
        if not self._strip.view.seen:
            self._strip.await_text("Manage cookies" if self._covered() else f"© {self._site().name}")
            self._strip.reveal(self._strip.view, 1)

    def _in_front(self) -> Page:
        self._await_page()
        site, path = self._portal.locate(self.front.url)
        page = site.sent_page(path, self._document.value.submissions) or site.pages[path]
        return Page(page.heading) if self._covered() else page

    def _fill(self, form: Form, values: Mapping[str, str], first: int) -> None:
        for number, one in enumerate(form.fields, first):
            self._strip.focus(number)
            value = one.normal(entered := values.get(one.label, ""))
            if one.kind == "tick":
                self._strip.press(*["Space"] * (value == YES))
            elif one.kind == "choice":
                self._strip.press(*["Down"] * ("", *one.choices).index(value))
            elif value:
                self._window.type(" ".join(entered.split()))  # A tab or a line break would leave the field.

    def _send(self, button: int, *titles: str) -> None:
        self._strip.focus(button)
        self._strip.press("Enter")
        self._strip.reloaded()
        self._strip.await_title(*titles)

    def _choose_in_settings(self, access_key: str, accepted: Collection[str]) -> None:
        self._strip.reloaded()
        self._strip.await_title(self._site().title(SETTINGS_PATH))
        self._strip.await_text("Refuse optional cookies")
        self._strip.reveal(self._strip.view, SETTINGS_DEPTH)
        self._answer(access_key, accepted)

    def _answer(self, access_key: str, accepted: Collection[str]) -> None:
        self._document.edit(edits.AnswerBanner(self._site().host, tuple(accepted)))
        self._strip.press(access_key)
        self._strip.reloaded()
        self._strip.await_front()
        self._await_page()

    def _search(self, query: str) -> list[Visited]:
        address = f"{_HISTORY.url}?q={quote(query)}"
        if self.front.url != address:
            self._strip.enter(address, replace(_HISTORY, url=address))
            self._strip.await_text("search result")
            if self._document.real:  # The search box has the keyboard, and would take the keys itself.
                self._window.click((1 - _BESIDE_THE_LIST / self._window.box.width, 0.8))
        history = self._document.value.history
        if query.startswith("host:"):
            found = [page for page in history if f"host:{host_of(page.url)}" == query]
        else:
            found = [page for page in history if query.lower() in f"{page.title} {page.url}".lower()]
        return found

    def _page_through(self, found: Sequence[Visited]) -> None:
        self._strip.reveal(self._strip.view, history_depth(found), HISTORY_BARS)

    def _telling_start(self, folder: str) -> str:
        """The list of folders forgets what was typed after a second, and a space opens it, so the less the better."""
        profile = self._document.value
        others = {one.title for one in profile.filed() if one.url is None} | {root.title for root in profile.bookmarks}
        others = {title.lower() for title in (*others, "Choose another folder") if title != folder}
        starts = (folder[:length] for length in range(1, len(folder)))
        return next((start for start in starts if not any(o.startswith(start.lower()) for o in others)), folder)
