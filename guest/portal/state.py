"""The portal's sites. They never change. What a visitor tells them goes into the portal's journal."""

from collections.abc import Collection
from typing import Annotated, Self

from msgspec import Meta, Struct, ValidationError, convert

from deskproof.core.chain import RECOPY
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_value
from deskproof.core.records import World

WORLD, PORTAL_JOURNAL = "portal/world.json", "portal/journal.jsonl"
CONSENT = "consent"
"""The cookie that records a visitor's choice, and the action of the journal that does."""
BROWSER_CLOSED = "browser_closed"
OPTIONAL = {"preferences": "_layout", "analytics": "_stats_id", "advertising": "_ads_id"}
"""The kinds of optional cookie, each with the name of the cookie that it sets."""
SETTINGS_PATH = "/cookie-settings"

Address = Annotated[str, Meta(pattern=r"^(/|http://|$)")]


class Link(Struct, frozen=True):
    text: str
    to: Address


class Row(Struct, frozen=True):
    """A row of a page's table, and where it links to."""

    cells: tuple[str, ...]
    to: Address = ""
    """Where the first cell leads."""


class Section(Struct, frozen=True):
    heading: str
    paragraphs: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()


class Page(Struct, frozen=True):
    heading: str
    summary: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    """Labels and values, in a strip under the heading."""
    sections: tuple[Section, ...] = ()

    def fact(self, label: str) -> str | None:
        return dict(self.facts).get(label)

    def rows(self) -> list[Row]:
        return [row for section in self.sections for row in section.rows]


class Site(Struct, frozen=True):
    host: str
    name: str
    colour: Annotated[str, Meta(pattern="^#[0-9a-f]{6}$")]
    pages: dict[str, Page]
    """By path."""
    menu: tuple[Link, ...] = ()
    files: dict[str, str] = {}
    """The text of each download, by a path that ends in its name."""
    asks_consent: bool = False

    def url(self, to: str = "/") -> str:
        return f"http://{self.host}{to}" if to.startswith("/") else to

    def title(self, path: str) -> str:
        """What the tab says."""
        return self.title_of("Cookie settings" if path == SETTINGS_PATH else self.pages[path].heading)

    def title_of(self, heading: str) -> str:
        return heading if heading == self.name else f"{heading} - {self.name}"


class Portal(Struct, frozen=True):
    """The sites that Chrome can reach in a run. It is the `extra` of Chrome's Document."""

    sites: tuple[Site, ...]

    def locate(self, url: str) -> tuple[Site, str]:
        """The site and the path. Raises KeyError if no site has that name."""
        host, _, path = page_of(url).removeprefix("http://").partition("/")
        return {site.host: site for site in self.sites}[host], f"/{path}"

    def page(self, url: str) -> Page:
        site, path = self.locate(url)
        return site.pages[path]

    def title(self, url: str) -> str:
        site, path = self.locate(url)
        return site.title(path)


class Consent(Struct, frozen=True):
    """One answer to a site's question about cookies."""

    host: str
    accepted: tuple[str, ...]
    """Kinds of OPTIONAL, in its order. A refusal has none."""

    @classmethod
    def of(cls, host: str, ticked: Collection[str]) -> Self:
        return cls(host, tuple(kind for kind in OPTIONAL if kind in ticked))


def read_portal(guest: Folder) -> Portal:
    try:
        return convert(read_value(guest, WORLD, World).state, Portal)
    except ValidationError as error:
        raise Damaged(str(error), RECOPY, file=guest.label(WORLD)) from None


def page_of(url: str) -> str:
    """The address without its query and fragment, which choose nothing here."""
    return url.partition("#")[0].partition("?")[0]


def consent_cookies(accepted: Collection[str]) -> dict[str, str | None]:
    """What a site sets when a visitor accepts these kinds. None deletes a cookie that an earlier choice set."""
    kinds = [kind for kind in OPTIONAL if kind in accepted]
    cookies: dict[str, str | None] = {name: "1" if kind in kinds else None for kind, name in OPTIONAL.items()}
    return {CONSENT: ".".join(["necessary", *kinds])} | cookies
