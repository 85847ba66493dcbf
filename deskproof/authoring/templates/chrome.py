"""Bookmark one page."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, added, goal
from deskproof.checkers.chrome import bookmarked
from deskproof.fixtures import Document, Rng
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.chrome import BAR, ChromePage, Profile, browser, web

TASK = About(apps=("chrome",))


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    url: str
    name: str

    def text(self) -> str:
        return (
            f"One of Chrome's tabs shows {self.url}. Bookmark that page as “{self.name}”, in any folder. "
            "Leave the tabs and the other bookmarks as they are."
        )


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    url: str
    name: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    sites = web(rng)
    shop = rng.choice(sites.shops)
    tabs = [shop.url(path) for path in rng.sample([path for path in shop.pages if path != "/"], 4)]
    url, name = rng.choice(tabs), rng.choice(("To order", "Gift idea", "Compare prices"))
    return Scenario(Brief(url, name), Key(url, name), [browser(rng, sites, tabs)], Answer.of(url, tabs))


def fits(brief: Brief, chrome: Document[Profile]) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [tab.url for tab in chrome.value.tabs if tab.url == brief.url]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("page bookmarked", bookmarked(evidence.document(Profile), key.url, key.name))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield added(Profile, "bookmarks")


def bookmark(screen: Screen, url: str, name: str) -> None:
    page = ChromePage(screen)
    page.select_tab([tab.url for tab in page.tabs].index(url))
    page.bookmark(name, (BAR,))
    page.save()


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    bookmark(screen, brief.url, brief.name)


@mistake(caught_by="page bookmarked")
def takes_another_tab(screen: Screen, brief: Brief) -> None:
    bookmark(screen, next(tab.url for tab in ChromePage(screen).tabs if tab.url != brief.url), brief.name)


@mistake(caught_by="page bookmarked")
def gives_another_name(screen: Screen, brief: Brief) -> None:
    bookmark(screen, brief.url, "Shopping")
