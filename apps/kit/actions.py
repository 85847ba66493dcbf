"""The rules of the interruptions, which every app shares."""

from typing import TypeVar

from msgspec.structs import replace

from deskproof.core.language import tr
from deskproof.core.rules import PromptAction, Refused, Rules, changed, lookup
from deskproof.core.state import AppState, Consent, Interruption, Permission, Update

Kind = TypeVar("Kind", bound=Interruption)

INTERRUPTIONS = Rules()
"""The rules of the permission sheet, update banner and cookie overlay, which every app's rules start from."""


class AllowPermission(PromptAction, frozen=True):
    pass


class DenyPermission(PromptAction, frozen=True):
    pass


class RestartNow(PromptAction, frozen=True):
    pass


class PostponeUpdate(PromptAction, frozen=True):
    pass


class AcceptAllCookies(PromptAction, frozen=True):
    pass


class ManageCookies(PromptAction, frozen=True):
    pass


class TickCookies(PromptAction, frozen=True):
    category: str
    ticked: bool


class SaveCookieChoices(PromptAction, frozen=True):
    pass


def _showing(state: AppState, kind: type[Kind]) -> Kind:
    showing = state.showing()
    if not isinstance(showing, kind):
        raise Refused(tr("That prompt is not showing."))
    return showing


def _answered(state: AppState, kind: type[Interruption], **outcome: object) -> AppState:
    return replace(state, interruption=replace(_showing(state, kind), status="answered", **outcome))


@INTERRUPTIONS.add
def allow(state: AppState, action: AllowPermission) -> AppState:
    return _answered(state, Permission, allowed=True)


@INTERRUPTIONS.add
def deny(state: AppState, action: DenyPermission) -> AppState:
    return _answered(state, Permission)


@INTERRUPTIONS.add
def restart(state: AppState, action: RestartNow) -> AppState:
    return _answered(state, Update, restarted=True)


@INTERRUPTIONS.add
def postpone(state: AppState, action: PostponeUpdate) -> AppState:
    return _answered(state, Update)


@INTERRUPTIONS.add
def accept_all(state: AppState, action: AcceptAllCookies) -> AppState:
    return _answered(state, Consent, accepted=tuple(sorted(_showing(state, Consent).categories)))


@INTERRUPTIONS.add
def manage(state: AppState, action: ManageCookies) -> AppState:
    return replace(state, interruption=replace(_showing(state, Consent), managing=True))


def _managing(state: AppState) -> Consent:
    consent = _showing(state, Consent)
    if not consent.managing:
        raise Refused(tr("Open the cookie preferences first."))
    return consent


@INTERRUPTIONS.add
def tick(state: AppState, action: TickCookies) -> AppState:
    consent = _managing(state)
    lookup(consent.categories, action.category, "kind of cookie")
    categories = changed(consent.categories, action.category, ticked=action.ticked)
    return replace(state, interruption=replace(consent, categories=categories))


@INTERRUPTIONS.add
def save_choices(state: AppState, action: SaveCookieChoices) -> AppState:
    ticked = (key for key, category in _managing(state).categories.items() if category.ticked)
    return _answered(state, Consent, accepted=tuple(sorted(ticked)))
