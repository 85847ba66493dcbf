"""Every action of the handbook, and its rules."""

from msgspec.structs import replace

from deskproof.apps.handbook.state import Handbook
from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.core.rules import Action, Rules, lookup

RULES = Rules(INTERRUPTIONS)


class OpenPage(Action, frozen=True):
    page: str


class Search(Action, frozen=True):
    query: str


@RULES.add
def open_page(state: Handbook, action: OpenPage) -> Handbook:
    lookup(state.pages, action.page, "page")
    return replace(state, page=action.page, query="")


@RULES.add
def search(state: Handbook, action: Search) -> Handbook:
    return replace(state, query=action.query.strip()[:200])
