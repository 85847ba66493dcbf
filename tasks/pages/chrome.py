"""Chrome, by its keys. What a page shows is read from the portal's world, which is what the portal serves."""

from collections.abc import Collection
from contextlib import suppress
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from deskproof.checkers.chrome import differences
from deskproof.checkers.formats.chrome.values import Bookmark, Profile, Tab, host_of
from deskproof.core.records import World
from deskproof.guest.portal.state import OPTIONAL, SETTINGS_PATH, WORLD, Page, Portal, Site
from deskproof.guest.x11.client import NoAnswer
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.pages import chrome_edits as edits
from deskproof.tasks.screen import Screen

_NEW_TAB = Tab("chrome://newtab/", "New Tab")
_HISTORY = Tab("chrome://history/", "History")
_BELOW_THE_SIDEBAR = (0.1, 0.8)


class ChromePage:
    """The steps of a solution in Chrome, or in its stand-in."""

    def __init__(self, screen: Screen) -> None:
        self._window = screen.app("chrome")
        self._document: OpenDocument[Profile] = screen.document("chrome")
        world = msgspec.json.decode(self._document.start_file(WORLD), type=World)
        self._portal = msgspec.convert(world.state, Portal)

    @property
    def profile(self) -> Profile:
        """As the steps so far have left it."""
        return self._document.value

    @property
    def tabs(self) -> tuple[Tab, ...]:
        return self._document.value.tabs

    @property
    def front(self) -> Tab:
        return next(tab for tab in self.tabs if tab.active)

    def read(self) -> Page:
        """The page in front, with its links as whole addresses."""
        site, path = self._portal.locate(self.front.url)
        page = site.pages[path]
        sections = (
            replace(part, rows=tuple(replace(row, to=site.url(row.to)) for row in part.rows)) for part in page.sections
        )
        return replace(page, sections=tuple(sections))

    def open(self, url: str) -> Page:
        """In a new tab."""
        self._document.edit(edits.OpenTab(url, self._portal.title(url)))
        if self._document.real:
            self._enter(url)
            self._await_title(self.front.title)
        return self.read()

    def select_tab(self, place: int) -> Page:
        steps = place - self.tabs.index(self.front)
        self._document.edit(edits.SelectTab(place))
        if self._document.real:
            self._window.press(*["Ctrl+PageDown" if steps > 0 else "Ctrl+PageUp"] * abs(steps))
            self._await_title(self.front.title)
        return self.read()

    def close_tab(self) -> None:
        """The one in front, which must have been open at the start: another would give way to the tab it came from."""
        self._document.edit(edits.CloseTab())
        if self._document.real:
            self._window.press("Ctrl+W")
            self._await_title(self.front.title)

    def close_browser(self) -> None:
        self._document.edit(edits.CloseBrowser())
        if self._document.real:
            with suppress(NoAnswer):
                self._window.press("Ctrl+Shift+W")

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
        self._choose_in_settings("Alt+R", ())

    def save_cookie_choices(self) -> None:
        """With the boxes as the site ticks them."""
        self._choose_in_settings("Alt+S", OPTIONAL)

    def accept_all_cookies(self) -> None:
        self._consent(OPTIONAL)
        if self._document.real:
            self._window.press("Alt+A")
            told = self._document.value.consents
            self._document.await_saved(lambda saved: len(saved.consents) >= len(told), "consent")

    def withdraw_consent(self, url: str) -> None:
        """In a new tab, on the cookie settings of that address's site, which lead on to its front page."""
        site = self._portal.locate(url)[0]
        self._document.edit(edits.OpenTab(site.url(), site.title("/")))
        self._consent(())
        if self._document.real:
            self._enter(site.url(SETTINGS_PATH))
            self._await_title(site.title(SETTINGS_PATH))
            self._follow("Alt+R", self.front.title)

    def download(self, url: str) -> None:
        """From a new tab, which stays empty."""
        site, path = self._portal.locate(url)
        self._document.edit(edits.OpenTab(_NEW_TAB.url, _NEW_TAB.title))
        self._document.edit(edits.SaveFile(url, len(site.files[path].encode())))
        if self._document.real:
            self._enter(url)
            self._document.await_saved(
                lambda saved: any(one.url == url and one.state == "complete" for one in saved.downloads), "the download"
            )

    def in_history(self, query: str) -> tuple[str, ...]:
        """The addresses that a search finds for one whole word, or for `host:NAME`, as "More from this site" does."""
        if query.startswith("host:"):
            return tuple(page.url for page in self.profile.history if f"host:{host_of(page.url)}" == query)
        return tuple(page.url for page in self.profile.history if query.lower() in f"{page.title} {page.url}".lower())

    def delete_from_history(self, query: str) -> None:
        """All that `in_history` finds."""
        found, address = self.in_history(query), f"{_HISTORY.url}?q={quote(query)}"
        self._document.edit(edits.OpenTab(address, _HISTORY.title))
        self._document.edit(edits.Forget(found))
        if self._document.real:
            self._delete_results(address, found)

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

    def _delete_results(self, address: str, found: Collection[str]) -> None:
        def searching(saved: Profile) -> bool:
            return [tab.url for tab in saved.tabs[len(self.tabs) - 1 :]] == [address]

        self._enter(f"{address}&")  # The page drops the `&` once its script runs.
        self._document.await_saved(searching, "the search")
        self._window.click(_BELOW_THE_SIDEBAR)  # The search box has the keyboard, and would take Ctrl+A itself.
        self._window.press("Ctrl+A", "Delete", "Enter")
        self._window.await_until(lambda: not any(page.url in found for page in self._saved().history), "delete them")

    def _saved(self) -> Profile:
        return self._document.await_saved(lambda saved: True, "a readable profile")

    def _consent(self, accepted: Collection[str]) -> Site:
        site = self._portal.locate(self.front.url)[0]
        self._document.edit(edits.AnswerBanner(site.host, tuple(accepted)))
        return site

    def _choose_in_settings(self, access_key: str, accepted: Collection[str]) -> None:
        site = self._consent(accepted)
        if self._document.real:
            self._follow("Alt+M", site.title(SETTINGS_PATH))
            self._follow(access_key, self.front.title)

    def _enter(self, url: str) -> None:
        self._window.press("Ctrl+T")
        self._window.type(url)
        self._window.press("Delete", "Enter")  # Delete drops what the address bar has added from the history.

    def _shows(self, title: str) -> bool:
        return self._window.name.rpartition(" - ")[0] == title

    def _await_title(self, title: str) -> None:
        self._window.await_until(lambda: self._shows(title), f"show {title!r}")

    def _follow(self, access_key: str, title: str) -> None:
        self._window.press(access_key)
        self._await_title(title)

    def _telling_start(self, folder: str) -> str:
        """The list of folders forgets what was typed after a second, and a space opens it, so the less the better."""
        profile = self._document.value
        others = {one.title for one in profile.filed() if one.url is None} | {root.title for root in profile.bookmarks}
        others = {title.lower() for title in (*others, "Choose another folder") if title != folder}
        starts = (folder[:length] for length in range(1, len(folder)))
        return next((start for start in starts if not any(o.startswith(start.lower()) for o in others)), folder)
