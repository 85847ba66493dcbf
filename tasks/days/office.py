"""The apps of a working day as its solution has them: through their windows, or through their rules with no window."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import Any, Protocol, cast

from deskproof.apps.casetracker.state import State as Cases
from deskproof.apps.handbook.state import Handbook
from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Evidence, Recording
from deskproof.checkers.replay import Replay
from deskproof.core.office import OfficeState
from deskproof.core.rules import Action
from deskproof.core.sections import Section
from deskproof.core.state import AppState
from deskproof.fixtures.document import Document
from deskproof.tasks.backend import Backend
from deskproof.tasks.days.deeds import FileCase
from deskproof.tasks.days.deeds.deed import Deed
from deskproof.tasks.days.readers.calendar import CalendarInState, CalendarOnScreen
from deskproof.tasks.days.readers.cases import CasesInState, CasesOnScreen
from deskproof.tasks.days.readers.chat import ChatInState, ChatOnScreen
from deskproof.tasks.days.readers.chrome import WebReader
from deskproof.tasks.days.readers.mail import MailInState, MailOnScreen
from deskproof.tasks.documents import Edit
from deskproof.tasks.pages.handbook import HandbookPage
from deskproof.tasks.protocol import Scenario
from deskproof.tasks.screen import Screen, ScreenError
from deskproof.tasks.timeline import STEP


class Office(Protocol):
    """What an errand's `work` reads. It changes nothing itself, but returns the deeds."""

    apps: Sequence[str]
    today: str
    screen: Screen
    """For the page objects of outside programs."""
    web: WebReader

    @property
    def mail(self) -> MailInState | MailOnScreen: ...
    @property
    def chat(self) -> ChatInState | ChatOnScreen: ...
    @property
    def cases(self) -> CasesInState | CasesOnScreen: ...
    @property
    def calendar(self) -> CalendarInState | CalendarOnScreen: ...

    def titles(self) -> list[str]:
        """Of the handbook's pages."""

    def page(self, title: str) -> Sequence[Section]: ...

    def wait(self, seconds: int) -> None: ...

    def do(self, deed: Deed) -> str | None:
        """Gives the number of a case that it files."""


class ScreenOffice:
    def __init__(self, screen: Screen, apps: Sequence[str], today: str) -> None:
        self.screen, self.apps, self.today = screen, apps, today
        self.mail, self.chat = MailOnScreen(screen, today), ChatOnScreen(screen)
        self.cases, self.calendar = CasesOnScreen(screen, today), CalendarOnScreen(screen)
        self.web = WebReader(screen)
        self._handbook = HandbookPage(screen)
        self._read = cache(self._handbook.read)

    def titles(self) -> list[str]:
        return self._handbook.titles()

    def page(self, title: str) -> Sequence[Section]:
        return self._read(title)

    def wait(self, seconds: int) -> None:
        self.screen.wait(seconds)

    def do(self, deed: Deed) -> str | None:
        return deed.perform(self.screen)


class _Unseen:
    """An outside program's document, with no file."""

    real = False

    def __init__(self, document: Document[Any]) -> None:
        self._document = document
        self.value = self.saved = document.value

    def start_file(self, name: str) -> bytes:
        return self._files[name]

    def edit(self, edit: Edit[Any]) -> None:
        self.value = edit(self.value)

    def save(self) -> None:
        self.saved = self.value

    def await_saved(self, holds: Callable[[Any], object], what: str) -> Any:
        if not holds(self.saved):
            raise ScreenError(f"{self._document.name} does not show {what}")
        return self.saved

    @cached_property
    def _files(self) -> dict[str, bytes]:
        return self._document.files()


class ReplayedOffice:
    """Under a paused clock. An action that an app refuses raises ScreenError."""

    def __init__(self, scenario: Scenario[Any, Any], version: int) -> None:
        assert scenario.timeline is not None
        states = [world for world in scenario.worlds if isinstance(world, AppState)]
        self._replays = {world.app: Replay(world, scenario.timeline.script(world), ()) for world in states}
        self._documents = {one.app: _Unseen(one) for one in scenario.worlds if isinstance(one, Document)}
        self._starts = {app: one.value for app, one in self._documents.items()}
        self._now, self._version = 0, version
        handbook: Handbook = self._state("handbook")
        self._pages = {page.title: page.sections for page in handbook.pages.values()}
        self.apps: Sequence[str] = [world.app for world in scenario.worlds]
        self.today = handbook.now[:10]
        self.screen = Screen(cast(Backend, self))  # A stand-in's page object asks it for nothing but its document.
        self.web = WebReader(self.screen)
        self.mail = MailInState(partial(self._state, "mail"), partial(self.take, "mail"))
        self.chat = ChatInState(partial(self._state, "chat"))
        self.cases = CasesInState(partial(self._state, "casetracker"))
        self.calendar = CalendarInState(partial(self._state, "calendar"))

    def titles(self) -> list[str]:
        return list(self._pages)

    def page(self, title: str) -> Sequence[Section]:
        return self._pages[title]

    def document(self, app: str) -> _Unseen:
        return self._documents[app]

    def wait(self, seconds: int) -> None:
        self._now += 1000 * seconds

    def do(self, deed: Deed) -> str | None:
        if deed.app in self._documents:
            return deed.perform(self.screen)
        for action in deed.actions(self._state(deed.app)):
            self.take(deed.app, action)
        state = self._state(deed.app)
        return state.opened if isinstance(deed, FileCase) and isinstance(state, Cases) else None

    def take(self, app: str, action: Action) -> None:
        """It tries again after a save that fails."""
        replay = self._replays[app].take([(self._now, action)], self._now)
        self._now += STEP
        if refusal := replay.refusal():
            raise ScreenError(f"{app} refused {refusal}")
        if isinstance(replay.state, OfficeState) and replay.state.failure:
            self.take(app, action)

    def evidence(self) -> Evidence:
        parts: dict[str, Recording | Saved[Any]] = {}
        for app in self.apps:
            if app in self._replays:
                parts[app] = self._replays[app].take((), self._now).recording()
            else:
                parts[app] = Saved(self._starts[app], self._documents[app].saved)
        return Evidence({app: partial(parts.get, app) for app in parts}, self._version)

    def _state(self, app: str) -> Any:
        return self._replays[app].take((), self._now).state
