"""The portal's sites. They never change. What a visitor tells them goes into the portal's journal."""

from collections.abc import Collection, Iterable
from typing import Annotated, Self

from msgspec import UNSET, Meta, Struct, UnsetType, ValidationError, convert

from deskproof.core.chain import RECOPY
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_value
from deskproof.core.records import World
from deskproof.guest.portal.forms import Form, Submission

WORLD, PORTAL_JOURNAL = "portal/world.json", "portal/journal.jsonl"
CONSENT = "consent"
"""The cookie that records a visitor's choice, and the action of the journal that does."""
BROWSER_CLOSED, SUBMISSION, SUBMISSION_FAILED = "browser_closed", "submission", "submission_failed"
NOT_SAVED = "Not saved: "
"""It leads the title of a form that is shown again."""
OPTIONAL = {"preferences": "_layout", "analytics": "_stats_id", "advertising": "_ads_id"}
"""The kinds of optional cookie, each with the name of the cookie that it sets."""
SETTINGS_PATH = "/cookie-settings"
_SENT = "/sent"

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
    form: Form | UnsetType = UNSET

    def fact(self, label: str) -> str | None:
        return dict(self.facts).get(label)

    def rows(self) -> list[Row]:
        return [row for section in self.sections for row in section.rows]


class Site(Struct, frozen=True):
    """The pages and files under one `.test` name."""

    host: str
    name: str
    colour: Annotated[str, Meta(pattern="^#[0-9a-f]{6}$")]
    pages: dict[str, Page]
    """By path."""
    menu: tuple[Link, ...] = ()
    files: dict[str, str] = {}
    """The text of each download, by a path that ends in its name."""
    asks_consent: bool = False

    def __post_init__(self) -> None:
        forms = {path: page.form for path, page in self.pages.items() if page.form is not UNSET}
        if len({form.name for form in forms.values()}) < len(forms):
            raise ValueError(f"two forms of {self.host} have the same name")
        for path, form in forms.items():
            form.validate()
            if sent_path(path) in self.pages or sent_path(path) in self.files:
                raise ValueError(f"{self.url(sent_path(path))} is kept for the submissions of {form.name!r}")

    def form(self, path: str) -> Form | None:
        page = self.pages.get(path)
        return None if page is None or page.form is UNSET else page.form

    def sent_page(self, path: str, submissions: Iterable[Submission]) -> Page | None:
        """If a form leads on to that path: the page that lists its own among these submissions, newest first."""
        if not path.endswith(_SENT) or (form := self.form(form_path(path))) is None:
            return None
        own = [one for one in submissions if (one.host, one.form) == (self.host, form.name)]
        sections = [
            Section(f"Submission {number}", (), ("Field", "Value"), tuple(map(Row, one.fields)))
            for number, one in enumerate(own, 1)
        ]
        summary = f"Thank you. Submission {len(own)} has been saved." if own else "You have submitted nothing yet."
        return Page(f"{form.name}: your submissions", summary, sections=tuple(reversed(sections)))

    def url(self, to: str = "/") -> str:
        return f"http://{self.host}{to}" if to.startswith("/") else to

    def title(self, path: str) -> str:
        """What the tab says."""
        if path == SETTINGS_PATH:
            return self.title_of("Cookie settings")
        return self.title_of((self.sent_page(path, ()) or self.pages[path]).heading)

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

    def downloads(self) -> tuple[str, ...]:
        """The address of every file."""
        return tuple(site.url(path) for site in self.sites for path in site.files)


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


def sent_path(path: str) -> str:
    """Where the form at that path leads once it is submitted."""
    return _SENT if path == "/" else path + _SENT


def form_path(sent: str) -> str:
    return sent.removesuffix(_SENT) or "/"


def consent_cookies(accepted: Collection[str]) -> dict[str, str | None]:
    """What a site sets when a visitor accepts these kinds. None deletes a cookie that an earlier choice set."""
    kinds = [kind for kind in OPTIONAL if kind in accepted]
    cookies: dict[str, str | None] = {name: "1" if kind in kinds else None for kind, name in OPTIONAL.items()}
    return {CONSENT: ".".join(["necessary", *kinds])} | cookies
