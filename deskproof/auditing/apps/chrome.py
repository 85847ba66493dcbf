"""Variations in Chrome."""

from collections.abc import Iterator

from deskproof.auditing.apps import Touched
from deskproof.checkers.formats.chrome.values import BAR, OTHER, Bookmark, BookmarkFolder, Profile, host_of
from deskproof.fixtures.rng import Rng
from deskproof.guest.portal.forms import Form, FormField
from deskproof.guest.portal.state import OPTIONAL
from deskproof.tasks.documents import Edit
from deskproof.tasks.pages.chrome_edits import (
    AddBookmark,
    AnswerBanner,
    ClearDownloads,
    CloseTab,
    Forget,
    OpenTab,
    RemoveBookmark,
    SaveFile,
    SelectTab,
    SetCookies,
    SetPreference,
    Submit,
)

Route = list[Edit[Profile]]
_ELSEWHERE = "http://www.elsewhere.test/"


def browsing(profile: Profile, rng: Rng) -> Route:
    front = next(at for at, tab in enumerate(profile.tabs) if tab.active)
    page = rng.choice(profile.history)
    looks: Route = [SelectTab(rng.below(len(profile.tabs))), OpenTab(page.url, page.title), CloseTab()]
    banner = AnswerBanner(host_of(_ELSEWHERE), tuple(rng.sample(list(OPTIONAL), rng.between(0, len(OPTIONAL)))))
    return [*looks, OpenTab(_ELSEWHERE, "Elsewhere"), banner, CloseTab(), SelectTab(front)]


def detours(profile: Profile, rng: Rng) -> Iterator[Route]:
    page = rng.choice(profile.history)
    yield [AddBookmark((BAR,), Bookmark("For a moment", page.url)), RemoveBookmark((BAR,), "For a moment")]
    yield [SetPreference("enable_do_not_track", True), SetPreference("enable_do_not_track", False)]


def strays(profile: Profile, touched: Touched, rng: Rng) -> Iterator[Route]:
    visited = {path[1] for path in touched if path[0] == "cookies"}
    old = rng.choice([one for one in profile.filed() if one.url and ("bookmarks", one.url) not in touched])
    cookie = rng.choice([one for one in profile.cookies if one.host not in visited])
    yield [AddBookmark((OTHER,), Bookmark("Elsewhere", _ELSEWHERE))]
    yield [AddBookmark((BAR,), BookmarkFolder("New folder"))]
    yield [RemoveBookmark(old.folder, old.title)]
    yield [SetCookies(cookie.host, {cookie.name: None})]
    yield [SetCookies(host_of(_ELSEWHERE), {"tracker": "1"})]
    yield [SaveFile(f"{_ELSEWHERE}notes.txt", 10)]
    yield [SaveFile(f"{_ELSEWHERE}notes.txt", 10), ClearDownloads()]
    yield [SetPreference("homepage", _ELSEWHERE)]
    # A profile does not tell which forms there are, so one is made up, as the download is.
    yield [Submit(host_of(_ELSEWHERE), Form("Feedback", "Send", (FormField("Comment"),)), {"Comment": "Thanks"})]
    for sent in profile.submissions[-1:]:
        again = Form(sent.form, "Send", tuple(FormField(label, required=False) for label in sent.values))
        yield [Submit(sent.host, again, sent.values)]
    # The newest visits may be the solution's own, which were not there at the start.
    yield [Forget((profile.history[-1].url,))]
