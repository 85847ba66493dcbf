"""The variations of Harbour Handbook. Nothing in it can be changed, so it has no detours and no strays."""

from deskproof.apps.handbook import actions as do
from deskproof.apps.handbook.state import Handbook
from deskproof.auditing.apps import Touched
from deskproof.core.rules import Action
from deskproof.fixtures.rng import Rng


def browsing(state: Handbook, rng: Rng) -> list[Action]:
    return [do.Search("the"), do.OpenPage(rng.choice(sorted(state.pages))), do.OpenPage(state.page)]


def detours(state: Handbook, rng: Rng) -> list[list[Action]]:
    return []


def strays(state: Handbook, touched: Touched, rng: Rng) -> list[list[Action]]:
    return []
