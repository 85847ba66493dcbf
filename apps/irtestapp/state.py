"""The state of each page. A run shows one page, and `page` in the stored state says which."""

from typing import ClassVar

from deskproof.core.state import AppState, Record


class PageState(AppState, frozen=True, tag_field="page"):
    app: ClassVar[str] = "irtestapp"


class Topic(Record, frozen=True):
    title: str
    speaker: str
    minutes: int


class AgendaState(PageState, frozen=True, tag="agenda"):
    meeting: str
    topics: dict[str, Topic]
    order: tuple[str, ...]
    published: tuple[str, ...] | None = None
    """The order when Done was last pressed."""


class Invoice(Record, frozen=True):
    name: str
    customer: str
    cents: int
    due: str


class Press(Record, frozen=True):
    invoice: str
    button: str


class InvoicesState(PageState, frozen=True, tag="invoices"):
    browsing: ClassVar[tuple[str, ...]] = ("hovered",)

    invoices: dict[str, Invoice]
    buttons: tuple[str, ...]
    presses: dict[str, Press] = {}
    hovered: str | None = None


class Device(Record, frozen=True):
    name: str
    place: str
    icon: str
    code: str


class Attempt(Record, frozen=True):
    code: str


class DevicesState(PageState, frozen=True, tag="devices"):
    devices: dict[str, Device]
    attempts: dict[str, Attempt] = {}


class Signup(Record, frozen=True):
    name: str = ""
    email: str = ""
    choice: str | None = None
    submitted: bool = False


class OnboardingState(PageState, frozen=True, tag="onboarding"):
    browsing: ClassVar[tuple[str, ...]] = ("step",)

    teams: tuple[str, ...]
    form: Signup = Signup()
    step: int = 1


class WorkshopState(PageState, frozen=True, tag="workshop"):
    title: str
    sessions: tuple[str, ...]
    form: Signup = Signup()


class Setting(Record, frozen=True):
    label: str
    hint: str
    choices: tuple[str, ...]
    chosen: str
    applied: str


class SettingsState(PageState, frozen=True, tag="settings"):
    export: str
    settings: dict[str, Setting]


class Note(Record, frozen=True):
    title: str
    text: str


class Leaving(Record, frozen=True):
    """An edited note is being left, and the prompt is up."""

    text: str
    to: str | None
    """The note to open next, or null when the window is being closed."""


class NotesState(PageState, frozen=True, tag="notes"):
    browsing: ClassVar[tuple[str, ...]] = ("open", "leaving", "draft")

    notes: dict[str, Note]
    open: str
    leaving: Leaving | None = None
    draft: str | None = None
    """The edit that Cancel went back to."""


State = AgendaState | InvoicesState | DevicesState | OnboardingState | WorkshopState | SettingsState | NotesState
