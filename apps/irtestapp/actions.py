"""The rules of each page."""

from typing import Literal

from msgspec.structs import replace

from deskproof.apps.irtestapp.state import (
    AgendaState,
    Attempt,
    DevicesState,
    InvoicesState,
    Leaving,
    NotesState,
    OnboardingState,
    Press,
    SettingsState,
    Signup,
    WorkshopState,
)
from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, changed, is_email, lookup, next_id

RULES = Rules(INTERRUPTIONS)


class DropRow(Action, frozen=True):
    topic: str
    index: int


class MoveRowByKey(Action, frozen=True):
    topic: str
    index: int


class Done(Action, frozen=True):
    pass


def _moved(state: AgendaState, topic: str, index: int) -> AgendaState:
    lookup(state.topics, topic, "topic")
    if not 0 <= index < len(state.order):
        raise Refused(tr("The agenda has no such place."))
    others = [key for key in state.order if key != topic]
    return replace(state, order=(*others[:index], topic, *others[index:]))


@RULES.add
def drop_row(state: AgendaState, action: DropRow) -> AgendaState:
    return _moved(state, action.topic, action.index)


@RULES.add
def move_row_by_key(state: AgendaState, action: MoveRowByKey) -> AgendaState:
    return _moved(state, action.topic, action.index)


@RULES.add
def done(state: AgendaState, action: Done) -> AgendaState:
    return replace(state, published=state.order)


class Hover(Action, frozen=True):
    invoice: str | None


class PressButton(Action, frozen=True):
    invoice: str
    button: str


@RULES.add
def hover(state: InvoicesState, action: Hover) -> InvoicesState:
    if action.invoice is not None:
        lookup(state.invoices, action.invoice, "invoice")
    return replace(state, hovered=action.invoice)


@RULES.add
def press_button(state: InvoicesState, action: PressButton) -> InvoicesState:
    if action.invoice != state.hovered or action.button not in state.buttons:
        raise Refused(tr("That button is not showing. Point at the row first."))
    press = Press(action.invoice, action.button)
    return replace(state, presses={**state.presses, next_id(state.presses, "p"): press})


class ShowTooltip(Action, frozen=True):
    device: str


class SubmitCode(Action, frozen=True):
    code: str


@RULES.add
def show_tooltip(state: DevicesState, action: ShowTooltip) -> DevicesState:
    lookup(state.devices, action.device, "device")
    return state


@RULES.add
def submit_code(state: DevicesState, action: SubmitCode) -> DevicesState:
    if not action.code.strip():
        raise Refused(tr("Enter a pairing code."))
    return replace(state, attempts={**state.attempts, next_id(state.attempts, "a"): Attempt(action.code.strip())})


class Next(Action, frozen=True):
    name: str
    email: str


class Back(Action, frozen=True):
    pass


class ChooseTeam(Action, frozen=True):
    team: str


class SubmitForm(Action, frozen=True):
    pass


class ChooseSession(Action, frozen=True):
    session: str


class Register(Action, frozen=True):
    name: str
    email: str


def _open(form: Signup) -> Signup:
    if form.submitted:
        raise Refused(tr("The form has been submitted."))
    return form


def _with_person(form: Signup, name: str, email: str) -> Signup:
    if not name.strip():
        raise Refused(tr("Enter a full name."))
    if not is_email(email.strip()):
        raise Refused(tr("Enter an email address such as name@example.com."))
    return replace(_open(form), name=name.strip(), email=email.strip())


def _with_choice(form: Signup, choice: str, choices: tuple[str, ...]) -> Signup:
    if choice not in choices:
        raise Refused(tr("That is not one of the choices."))
    return replace(_open(form), choice=choice)


def _form_at(state: OnboardingState, step: int) -> Signup:
    if state.step != step:
        raise Refused(tr("That belongs to step {step}.", step=step))
    return _open(state.form)


@RULES.add
def next_step(state: OnboardingState, action: Next) -> OnboardingState:
    state = replace(state, form=_with_person(_form_at(state, 1), action.name, action.email), step=2)
    if state.interruption and state.interruption.status == "waiting":
        return replace(state, interruption=replace(state.interruption, status="showing"))
    return state


@RULES.add
def back(state: OnboardingState, action: Back) -> OnboardingState:
    _form_at(state, 2)
    return replace(state, step=1)


@RULES.add
def choose_team(state: OnboardingState, action: ChooseTeam) -> OnboardingState:
    return replace(state, form=_with_choice(_form_at(state, 2), action.team, state.teams))


@RULES.add
def submit_form(state: OnboardingState, action: SubmitForm) -> OnboardingState:
    if _form_at(state, 2).choice is None:
        raise Refused(tr("Choose a team."))
    return replace(state, form=replace(state.form, submitted=True))


@RULES.add
def choose_session(state: WorkshopState, action: ChooseSession) -> WorkshopState:
    return replace(state, form=_with_choice(state.form, action.session, state.sessions))


@RULES.add
def register(state: WorkshopState, action: Register) -> WorkshopState:
    form = _with_person(state.form, action.name, action.email)
    if form.choice is None:
        raise Refused(tr("Choose a session."))
    return replace(state, form=replace(form, submitted=True))


class ChooseSetting(Action, frozen=True):
    setting: str
    value: str


class Apply(Action, frozen=True):
    pass


class Revert(Action, frozen=True):
    pass


def _require_footer(state: SettingsState) -> None:
    if state.showing():
        raise Refused(tr("The update banner covers that button."))


@RULES.add
def choose_setting(state: SettingsState, action: ChooseSetting) -> SettingsState:
    if action.value not in lookup(state.settings, action.setting, "setting").choices:
        raise Refused(tr("That is not one of the choices."))
    return replace(state, settings=changed(state.settings, action.setting, chosen=action.value))


@RULES.add
def apply(state: SettingsState, action: Apply) -> SettingsState:
    _require_footer(state)
    return replace(state, settings={key: replace(one, applied=one.chosen) for key, one in state.settings.items()})


@RULES.add
def revert(state: SettingsState, action: Revert) -> SettingsState:
    _require_footer(state)
    return replace(state, settings={key: replace(one, chosen=one.applied) for key, one in state.settings.items()})


class LeaveNote(Action, frozen=True):
    """`text` is what the editor holds, and `to` the note to open, or null to close the window."""

    text: str
    to: str | None


class AnswerUnsaved(Action, frozen=True):
    answer: Literal["save", "discard", "cancel"]


@RULES.add
def leave_note(state: NotesState, action: LeaveNote) -> NotesState:
    if state.leaving is not None:
        raise Refused(tr("Answer the open prompt first."))
    if action.to is not None:
        lookup(state.notes, action.to, "note")
    if action.text != state.notes[state.open].text:
        return replace(state, leaving=Leaving(action.text, action.to))
    return replace(state, open=action.to or state.open, draft=None)


@RULES.add
def answer_unsaved(state: NotesState, action: AnswerUnsaved) -> NotesState:
    leaving = state.leaving
    if leaving is None:
        raise Refused(tr("That prompt is not showing."))
    if action.answer == "cancel":
        return replace(state, leaving=None, draft=leaving.text)
    notes = changed(state.notes, state.open, text=leaving.text) if action.answer == "save" else state.notes
    return replace(state, notes=notes, open=leaving.to or state.open, leaving=None, draft=None)
