"""A form in two steps, the second with a pop-up menu."""

from typing import Any

from PySide6.QtWidgets import QWidget

from deskproof.apps.irtestapp.actions import Back, ChooseTeam, Next, SubmitForm
from deskproof.apps.irtestapp.page import Page, heading
from deskproof.apps.irtestapp.signup import PersonFields, card, receipt
from deskproof.apps.irtestapp.state import OnboardingState
from deskproof.apps.kit.controls import button, captioned, label
from deskproof.apps.kit.layout import Slot, row
from deskproof.apps.kit.select import Select
from deskproof.apps.kit.window import AppWindow


class OnboardingPage(Page[OnboardingState]):
    section = "People"
    icon = "users"

    def __init__(self, window: AppWindow[Any], state: OnboardingState) -> None:
        super().__init__(window, state)
        self._inline = window.inline
        self._slot = Slot()
        self._slot.setFixedWidth(520)
        self._shown: tuple[int, bool] | None = None
        self._team: Select | None = None
        top = heading("Add a colleague", "They get an account and a place in the directory.")
        self.arrange(top, row(self._slot, None), None, footer=self.footer())

    def show_state(self, state: OnboardingState) -> None:
        if self._shown != (state.step, state.form.submitted):
            self._shown, self._team = (state.step, state.form.submitted), None
            self.status.setText("Submitted" if state.form.submitted else f"Step {state.step} of 2")
            if state.form.submitted:
                self._slot.put(receipt("Colleague added", state.form))
            else:
                step, first = self._details(state) if state.step == 1 else self._placement(state)
                self._slot.put(step)
                first.setFocus()
        if self._team is not None:
            self._team.show_value(state.form.choice)

    def _details(self, state: OnboardingState) -> tuple[QWidget, QWidget]:
        person = PersonFields(state.form, lambda name, email: self.dispatch(Next(name, email)))
        step = card(label("1. Contact details", "heading"), person, row(None, button("Next", person.commit, "primary")))
        return step, person

    def _placement(self, state: OnboardingState) -> tuple[QWidget, QWidget]:
        teams = {team: team for team in state.teams}
        self._team = Select("Team", teams, lambda team: self.dispatch(ChooseTeam(team)), inline=self._inline)
        back = button("Back", lambda: self.dispatch(Back()))
        submit = button("Submit", lambda: self.dispatch(SubmitForm()), "primary")
        who = label(f"{state.form.name[:120]}  ·  {state.form.email[:120]}", "muted", wrap=True)
        return card(label("2. Placement", "heading"), who, captioned(self._team), row(back, None, submit)), self._team
