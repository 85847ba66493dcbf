"""Chrome's tabs, by its keys: which is in front, and how much of each has been in view."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from deskproof.checkers.formats.chrome.values import Profile, Tab
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.pages import chrome_edits as edits
from deskproof.tasks.pages.chrome_layout import BARS, SMALLEST_WINDOW, page_down
from deskproof.tasks.screen import Screen


@dataclass(eq=False)
class TabView:
    """What a solution has had of one tab."""

    shown: bool = False
    """Whether it has been in front, with its address in the toolbar."""
    seen: int = 0
    """How far down its page has been in view, in pixels."""
    top: int | None = 0
    """How far it is scrolled. None once the focus has moved it."""
    focus: int = 0
    """The link or control that has the focus, from 1."""
    links: dict[str, int] = field(default_factory=dict)
    """The number of each link that has been read, by where it leads."""


_VIEWS: WeakKeyDictionary[OpenDocument[Profile], list[TabView]] = WeakKeyDictionary()
"""A solution may make several page objects for one browser."""


class TabStrip:
    """The stand-in keeps the same books as the real browser, for the smallest window."""

    def __init__(self, screen: Screen) -> None:
        self._window = screen.app("chrome")
        self._document: OpenDocument[Profile] = screen.document("chrome")
        self.views = _VIEWS.setdefault(self._document, [TabView(tab.active) for tab in self._document.value.tabs])

    @property
    def place(self) -> int:
        return next(at for at, tab in enumerate(self._document.value.tabs) if tab.active)

    @property
    def front(self) -> Tab:
        return self._document.value.tabs[self.place]

    @property
    def view(self) -> TabView:
        return self.views[self.place]

    def select(self, place: int) -> None:
        if steps := place - self.place:
            self._document.edit(edits.SelectTab(place))
            self.press(*["Ctrl+PageDown" if steps > 0 else "Ctrl+PageUp"] * abs(steps))
            self.await_front()

    def close(self) -> None:
        place = self.place
        self._document.edit(edits.CloseTab())
        del self.views[place]
        self.press("Ctrl+W")
        self.await_front()

    def enter(self, address: str, tab: Tab) -> None:
        """Types the address in a new tab, which will come to be `tab`."""
        self._document.edit(edits.OpenTab(tab.url, tab.title))
        self.views.append(TabView(shown=True))
        if self._document.real:
            self._window.press("Ctrl+T")
            self._window.type(address)
            self._window.press("Delete", "Enter")  # Delete drops what the address bar has added from the history.

    def focus_link(self, url: str) -> bool:
        """Goes back to the nearest tab in which a link to it was read. False if there is none."""
        if not (places := [at for at, view in enumerate(self.views) if url in view.links]):
            return False
        self.select(min(places, key=lambda place: abs(place - self.place)))
        self.focus(self.view.links[url])
        return True

    def focus(self, number: int) -> None:
        """Tabs to that link or control of the page in front."""
        steps = number - self.view.focus
        self.press(*["Tab" if steps > 0 else "Shift+Tab"] * abs(steps))
        self.view.focus, self.view.top = number, None

    def follow(self, tab: Tab) -> None:
        """Opens the link that has the focus in a new tab."""
        self._document.edit(edits.OpenTab(tab.url, tab.title, beside=True))
        self.views.insert(self.place, TabView(shown=True))
        self.press("Ctrl+Shift+Enter")

    def reloaded(self) -> None:
        self.views[self.place] = TabView(shown=True)

    def reveal(self, view: TabView, depth: int, bars: int = 0) -> None:
        """Pages down until the tab has been in view that far. `bars` is the height of what stays above its page."""
        if view.seen >= depth:
            return
        self.select(self.views.index(view))
        opening = (self._window.box if self._document.real else SMALLEST_WINDOW).height - BARS - bars
        if view.top is None:
            self.press("Home")
            view.top = 0
        while view.top + opening < depth:
            self.press("PageDown")
            view.top += page_down(opening)
        view.seen = view.top + opening

    def press(self, *chords: str) -> None:
        if self._document.real:
            self._window.press(*chords)

    def await_front(self) -> None:
        self.view.shown = True
        self.await_title(self.front.title)

    @property
    def title(self) -> str:
        """What the real window says of the tab in front."""
        return self._window.name.rpartition(" - ")[0]

    def await_title(self, *titles: str) -> None:
        """Any one of them."""
        if self._document.real:
            self._window.await_until(lambda: self.title in titles, f"show {' or '.join(map(repr, titles))}")

    def await_text(self, text: str) -> None:
        """A tab has its title before its page, which until then would lose the keys."""
        if self._document.real:
            self._window.await_until(lambda: text in self._window.text, f"show {text!r}")
