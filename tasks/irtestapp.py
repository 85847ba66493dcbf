"""What a task in Harbour Office is made from. Its tasks are in the families `interruptions` and `precision`."""

from deskproof.apps.irtestapp.state import (
    AgendaState,
    DevicesState,
    InvoicesState,
    NotesState,
    OnboardingState,
    SettingsState,
    WorkshopState,
)
from deskproof.tasks.pages import prompts
from deskproof.tasks.pages.irtestapp import AgendaPage, DevicesPage, InvoicesPage, NotesPage, SettingsPage, SignupPage

# fmt: off
__all__ = [
    "AgendaPage", "AgendaState", "DevicesPage", "DevicesState", "InvoicesPage", "InvoicesState", "NotesPage",
    "NotesState", "OnboardingState", "SettingsPage", "SettingsState", "SignupPage", "WorkshopState", "prompts",
]
# fmt: on
