"""The actions of both pages, and their rules."""

from typing import Literal

from msgspec.structs import replace

from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.apps.probes.state import Bench, Register, Route, Widget
from deskproof.core.language import mark, tr
from deskproof.core.rules import Action, Refused, Rules, Scripted, changed, lookup

RULES = Rules(INTERRUPTIONS)
LONGEST_CODE = 40

Gesture = Literal["press", "double_click", "right_click", "hover", "edit", "chord", "choose", "scroll", "drop"]


class Show(Scripted, frozen=True):
    heading: str
    widgets: dict[str, Widget]


class Use(Action, frozen=True):
    widget: str
    """Empty for a click beside every widget."""
    gesture: Gesture
    detail: str = ""
    """The new text, the chord, the option, the direction, the shape, or the widget that it was dropped on."""


@RULES.add
def show(state: Bench, action: Show) -> Bench:
    return replace(state, heading=action.heading, widgets=action.widgets)


@RULES.add
def use(state: Bench, action: Use) -> Bench:
    widget = lookup(state.widgets, action.widget, "widget") if action.widget else None
    if state.shown("dialog") and (widget is None or widget.window != "dialog"):
        raise Refused("Answer the open dialog first.")
    if widget is not None and not widget.enabled:
        raise Refused(f"“{widget.label}” is disabled.")
    if widget is not None and action.gesture in ("edit", "choose"):
        return replace(state, widgets=changed(state.widgets, action.widget, value=action.detail))
    return state


class SaveRow(Action, frozen=True):
    holder: str
    code: str


class OpenForm(Action, frozen=True):
    holder: str


class SaveForm(Action, frozen=True):
    code: str


class CloseForm(Action, frozen=True):
    pass


class CloseNotice(Action, frozen=True):
    pass


class Reload(Action, frozen=True):
    pass


@RULES.add
def save_row(state: Register, action: SaveRow) -> Register:
    return _saved(_uncovered(state), "row", action.holder, action.code)


@RULES.add
def open_form(state: Register, action: OpenForm) -> Register:
    lookup(_uncovered(state).holders, action.holder, "holder")
    return replace(state, editing=action.holder)


@RULES.add
def save_form(state: Register, action: SaveForm) -> Register:
    if state.editing is None:
        raise Refused(tr("No form is open."))
    return _saved(replace(state, editing=None), "form", state.editing, action.code)


@RULES.add
def close_form(state: Register, action: CloseForm) -> Register:
    return replace(state, editing=None)


@RULES.add
def close_notice(state: Register, action: CloseNotice) -> Register:
    return replace(state, notice=False)


@RULES.add
def reload(state: Register, action: Reload) -> Register:
    return _loaded(_uncovered(state))


def _uncovered(state: Register) -> Register:
    if state.editing is not None or state.notice:
        raise Refused(tr("Close what is open first."))
    return state


def _loaded(state: Register) -> Register:
    return replace(state, unsaved={}, status="", loads=state.loads + 1)


def _saved(state: Register, route: Route, key: str, typed: str) -> Register:
    before, code = lookup(state.holders, key, "holder").code, typed.strip()
    if not 0 < len(code) <= LONGEST_CODE:
        raise Refused(tr("A code has from 1 to {most} characters.", most=LONGEST_CODE))
    if code == before:
        return replace(_loaded(state), status=mark("No change"))
    fails = state.broken is None or (state.broken == route and state.fault != "recycles")
    if fails and state.fault != "paste_only":
        return _dropped(replace(_loaded(state), broken=route), key, code)
    return replace(_loaded(state), holders=changed(state.holders, key, code=code), status=mark("Saved"))


def _dropped(state: Register, key: str, code: str) -> Register:
    if state.fault == "recycles":
        order = (*state.order[1:], state.order[0])
        return replace(state, order=order, unsaved={order[state.order.index(key)]: code})
    if state.fault == "ignores":
        return state
    status = "Saved" if state.fault == "says_saved" else ""
    return replace(state, unsaved={key: code}, status=status, notice=state.fault == "interrupts")
