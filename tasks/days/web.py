"""The sites of a working day, while errands add to them."""

import csv
import io

from msgspec import UNSET
from msgspec.structs import replace

from deskproof.checkers.formats.chrome.values import Bookmark, Profile
from deskproof.core.sections import Section
from deskproof.fixtures.chrome.browser import browser, web
from deskproof.fixtures.chrome.handbook import HANDBOOK
from deskproof.fixtures.chrome.previews import with_csv
from deskproof.fixtures.chrome.projects import PROJECTS
from deskproof.fixtures.document import Document
from deskproof.fixtures.names import slug
from deskproof.fixtures.rng import Rng
from deskproof.guest.portal import state as portal
from deskproof.guest.portal.forms import Form, FormField
from deskproof.guest.portal.state import Link, Page, Row, Site

Trail = tuple[str, ...]
"""A site's name, and then the title of each link that leads from its front page to a page."""

PORTAL, PORTAL_HOST, WIKI = "Staff Portal", "portal.test", "Company Wiki"
FORMS, POLICIES = (PORTAL, "Forms"), (WIKI, "Policies")
_SUGGESTIONS = Form("Suggestion box", "Send", (FormField("Suggestion"), FormField("Your name", required=False)))
_COLOURS = "#9a3412", "#6d28d9", "#be123c", "#3f6212", "#334155"


class WebBuilder:
    """A page lists those below it, and the portal's front page lists the sites, so links lead to every page.

    The wiki has only the policies that errands add: its everyday ones could contradict the day's handbook.
    """

    def __init__(self, rng: Rng, failing: int = 0) -> None:
        """`failing` is the percentage of forms that fail once."""
        self._seed, self._rng, self._failing = rng, rng.fork("day's web"), failing
        self._sections: dict[Trail, dict[str, Section]] = {}
        self._forms: dict[Trail, Form] = {}
        self._files: dict[Trail, str] = {}
        self.add(POLICIES)
        self.add_form(_SUGGESTIONS)

    def add(self, trail: Trail, *sections: Section) -> None:
        """Makes the page, and any that is missing on the way to it. Any other site than ours is an outsider's.

        A section whose heading the page has already is added to that one.
        """
        for end in range(1, len(trail) + 1):
            self._sections.setdefault(trail[:end], {})
        for one in sections:
            if old := self._sections[trail].get(one.heading):
                paragraphs = tuple(dict.fromkeys((*old.paragraphs, *one.paragraphs)))
                self._sections[trail][one.heading] = replace(old, paragraphs=paragraphs, rows=(*old.rows, *one.rows))
            else:
                self._sections[trail][one.heading] = one

    def add_form(self, form: Form) -> None:
        """Under Forms on the portal, unless it is there. `SubmitForm` sends it."""
        if (trail := (*FORMS, form.name)) not in self._forms:
            self.add(trail)
            self._forms[trail] = replace(form, fails_once=self._rng.chance(self._failing))

    def add_download(self, trail: Trail, table: Section) -> None:
        """A CSV file, whose name ends the trail. Its page shows it as a table."""
        self.add(trail)
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows((table.columns, *table.rows))
        self._files[trail] = text.getvalue()

    def build(self) -> Document[Profile]:
        """The portal's front page is the one tab, and the first bookmark of the bar."""
        everyday = web(self._seed)
        sites = {trail[0]: self._site(trail[0]) for trail in self._sections if len(trail) == 1}
        home, wiki = sites.pop(PORTAL), sites[WIKI]
        links = portal.Section("Other sites", (), ("Site",), tuple(Row((n,), sites[n].url()) for n in sorted(sites)))
        front = replace(home.pages["/"], sections=(*home.pages["/"].sections, links))
        home = replace(home, pages=home.pages | {"/": front})
        projects = {path: page for path, page in everyday.wiki.pages.items() if not path.startswith(HANDBOOK)}
        wiki = replace(wiki, pages=projects | wiki.pages, menu=(*wiki.menu, Link("Projects", PROJECTS)))
        others = home, *(site for name, site in sites.items() if name != WIKI)
        document = browser(self._seed, everyday._replace(wiki=wiki, others=others), [home.url()])
        bar, *roots = document.value.bookmarks
        bar = replace(bar, children=(Bookmark(PORTAL, home.url()), *bar.children))
        return document._replace(value=replace(document.value, bookmarks=(bar, *roots)))

    def _site(self, name: str) -> Site:
        own = [trail for trail in self._sections if trail[0] == name]
        pages = {_path(trail): self._page(trail) for trail in own}
        if len(pages) < len(own):
            raise ValueError(f"two pages of {name} have the same address")
        menu = tuple(Link(trail[1], _path(trail)) for trail in (FORMS, POLICIES) if trail[0] == name)
        host = PORTAL_HOST if name == PORTAL else f"{slug(name)}.test"
        colour = {PORTAL: "#0f766e", WIKI: "#1d4ed8"}.get(name) or self._rng.fork(name).choice(_COLOURS)
        site = Site(host, name, colour, pages, menu)
        for trail in (trail for trail in own if trail in self._files):
            site = with_csv(site, _path(trail), trail[-1], self._files[trail])
        return site

    def _page(self, trail: Trail) -> Page:
        sections = [
            portal.Section(one.heading, one.paragraphs, one.columns, tuple(map(Row, one.rows)))
            for one in self._sections[trail].values()
        ]
        if below := sorted(one for one in self._sections if one[:-1] == trail):
            sections.append(portal.Section("Pages", (), ("Title",), tuple(Row(one[-1:], _path(one)) for one in below)))
        summary = "" if sections or trail in self._forms else "Nothing has been published here yet."
        return Page(trail[-1], summary, sections=tuple(sections), form=self._forms.get(trail, UNSET))


def _path(trail: Trail) -> str:
    # The browser's everyday bookmarks know the wiki's policies by that address.
    return HANDBOOK if trail == POLICIES else "/" + "/".join(slug(title.replace(" ", "-")) for title in trail[1:])
