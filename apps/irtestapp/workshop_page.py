"""An event's registration page."""

from typing import Any

from deskproof.apps.irtestapp.actions import ChooseSession, Register
from deskproof.apps.irtestapp.page import Page, heading
from deskproof.apps.irtestapp.signup import PersonFields, card, receipt
from deskproof.apps.irtestapp.state import WorkshopState
from deskproof.apps.kit.controls import button, captioned, label
from deskproof.apps.kit.layout import Slot, row
from deskproof.apps.kit.segments import Segments
from deskproof.apps.kit.window import AppWindow


class WorkshopPage(Page[WorkshopState]):
    section = "Events"
    icon = "ticket"

    def __init__(self, window: AppWindow[Any], state: WorkshopState) -> None:
        super().__init__(window, state)
        person = PersonFields(state.form, lambda name, email: self.dispatch(Register(name, email)))
        sessions = Segments("Session", state.sessions, lambda session: self.dispatch(ChooseSession(session)))
        self._sessions: Segments | None = sessions
        register = button("Register", person.commit, "primary")
        self._slot = Slot(card(label("Reserve a seat", "heading"), person, captioned(sessions), row(None, register)))
        self._slot.setFixedWidth(600)
        top = heading(state.title, "A free online workshop of 90 minutes. Seats are limited.")
        self.arrange(top, row(self._slot, None), None, footer=self.footer())

    def show_state(self, state: WorkshopState) -> None:
        self.status.setText("Registered" if state.form.submitted else "Registration is open")
        if self._sessions is None:
            return
        self._sessions.show_value(state.form.choice)
        if state.form.submitted:
            self._sessions = None
            self._slot.put(receipt("You are registered", state.form))
