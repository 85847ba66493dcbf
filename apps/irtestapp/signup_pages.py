"""The two sign-up forms."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from deskproof.apps.irtestapp.actions import Back, ChooseSession, ChooseTeam, Next, Register, SubmitForm
from deskproof.apps.irtestapp.page import Page, heading
from deskproof.apps.irtestapp.state import OnboardingState, Signup, WorkshopState
from deskproof.apps.kit.controls import button, captioned, label, line_field
from deskproof.apps.kit.layout import Part, Slot, column, frame, row
from deskproof.apps.kit.panel import message
from deskproof.apps.kit.segments import Segments
from deskproof.apps.kit.select import Select
from deskproof.core.language import mark, tr


class PersonFields(QFrame):
    def __init__(self, form: Signup, commit: Callable[[str, str], object]) -> None:
        super().__init__()
        self._commit = commit
        self._name = line_field(tr("Full name"), form.name)
        self._email = line_field(tr("field::Email"), form.email, "name@example.com")
        for field in (self._name, self._email):
            field.returnPressed.connect(self.commit)
        self.setLayout(column(captioned(self._name), captioned(self._email), gap=16))
        self.setFocusProxy(self._name)

    def commit(self) -> None:
        self._commit(self._name.text(), self._email.text())


def card(*content: Part) -> QFrame:
    return frame(column(*content, gap=16, margins=24), "card")


def receipt(headline: str, form: Signup) -> QFrame:
    top = message(
        "circle-check", "success", headline, tr("A confirmation is on its way to {address}.", address=form.email[:120])
    )
    return card(top, label(f"{form.name[:120]}  ·  {form.choice}", "strong", wrap=True))


class OnboardingPage(Page[OnboardingState]):
    """A form in two steps, the second with a pop-up menu."""

    section = mark("section::People")
    icon = "users"

    def build(self, state: OnboardingState) -> None:
        self._slot = Slot()
        self._slot.setFixedWidth(520)
        self._shown: tuple[int, bool] | None = None
        self._team: Select | None = None
        top = heading(tr("Add a colleague"), tr("They get an account and a place in the directory."))
        self.arrange(top, row(self._slot, None), None, footer=self.footer())

    def show_state(self, state: OnboardingState) -> None:
        if self._shown != (state.step, state.form.submitted):
            self._shown, self._team = (state.step, state.form.submitted), None
            self.status.setText(
                tr("form::Submitted") if state.form.submitted else tr("Step {step} of 2", step=state.step)
            )
            if state.form.submitted:
                self._slot.put(receipt(tr("Colleague added"), state.form))
            else:
                step, first = self._details(state) if state.step == 1 else self._placement(state)
                self._slot.put(step)
                first.setFocus()
        if self._team is not None:
            self._team.show_value(state.form.choice)

    def _details(self, state: OnboardingState) -> tuple[QWidget, QWidget]:
        person = PersonFields(state.form, lambda name, email: self.dispatch(Next(name, email)))
        step = card(
            label(tr("1. Contact details"), "heading"),
            person,
            row(None, button(tr("step::Next"), person.commit, "primary")),
        )
        return step, person

    def _placement(self, state: OnboardingState) -> tuple[QWidget, QWidget]:
        teams = {team: team for team in state.teams}
        self._team = Select(
            tr("field::Team"), teams, lambda team: self.dispatch(ChooseTeam(team)), inline=self.host.inline
        )
        back = button(tr("step::Back"), lambda: self.dispatch(Back()))
        submit = button(tr("Submit"), lambda: self.dispatch(SubmitForm()), "primary")
        who = label(f"{state.form.name[:120]}  ·  {state.form.email[:120]}", "muted", wrap=True)
        return card(
            label(tr("2. Placement"), "heading"), who, captioned(self._team), row(back, None, submit)
        ), self._team


class WorkshopPage(Page[WorkshopState]):
    """An event's registration page."""

    section = mark("section::Events")
    icon = "ticket"

    def build(self, state: WorkshopState) -> None:
        person = PersonFields(state.form, lambda name, email: self.dispatch(Register(name, email)))
        sessions = Segments(tr("field::Session"), state.sessions, lambda session: self.dispatch(ChooseSession(session)))
        self._sessions: Segments | None = sessions
        register = button(tr("button::Register"), person.commit, "primary")
        self._slot = Slot(
            card(label(tr("Reserve a seat"), "heading"), person, captioned(sessions), row(None, register))
        )
        self._slot.setFixedWidth(600)
        top = heading(state.title, tr("A free online workshop of 90 minutes. Seats are limited."))
        self.arrange(top, row(self._slot, None), None, footer=self.footer())

    def show_state(self, state: WorkshopState) -> None:
        self.status.setText(tr("offer::Registered") if state.form.submitted else tr("Registration is open"))
        if self._sessions is None:
            return
        self._sessions.show_value(state.form.choice)
        if state.form.submitted:
            self._sessions = None
            self._slot.put(receipt(tr("You are registered"), state.form))
