"""Reading Harbour Mail."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from msgspec.structs import replace

from deskproof.apps.mail.actions import Select
from deskproof.apps.mail.queries import rows
from deskproof.apps.mail.state import Mailbox
from deskproof.core.dates import parse_day, short_day
from deskproof.core.rules import Action
from deskproof.core.sections import Section
from deskproof.tasks.days.notes import Note, by_time
from deskproof.tasks.pages.mail import MailPage, MailRow
from deskproof.tasks.pages.sections import read_attachment
from deskproof.tasks.screen import Screen, ScreenError


class MailInState:
    def __init__(self, state: Callable[[], Mailbox], take: Callable[[Action], None]) -> None:
        self._state, self._take, self._opened = state, take, set[str]()

    def incoming(self, since: str) -> list[Note]:
        """What has come to the Inbox. Opening a mail may bring another."""
        recent = [key for key, one in self._state().messages.items() if one.folder == "inbox" and one.at >= since]
        for key in (key for key in recent if key not in self._opened):
            self._opened.add(key)
            self._take(Select((key,)))
        return self._notes(recent)

    def search(self, query: str) -> list[Note]:
        """The mails that the app's search finds, oldest first, without the user's own. It opens each."""
        state = self._state()
        found = rows(replace(state, query=query))
        return self._notes(key for key, row in found.items() if row.message.sender != state.my_email)

    def attachment(self, note: Note, file: str) -> list[Section]:
        """The sections of all its pages."""
        state = self._state()
        (found,) = (
            one for key in state.messages[message_id(state, note)].files if (one := state.files[key]).name == file
        )
        return [section for page in found.pages or () for section in page]

    def _notes(self, keys: Iterable[str]) -> list[Note]:
        state, notes = self._state(), []
        for one in (state.messages[key] for key in keys):
            files = tuple(state.files[key].name for key in one.files)
            notes.append(Note("mail", one.sender_name, one.at, one.body, one.subject, False, one.sender, files))
        return sorted(notes, key=by_time)


class MailOnScreen:
    def __init__(self, screen: Screen, today: str = "") -> None:
        self._screen, self._page, self._today = screen, MailPage(screen), today
        self._read: dict[tuple[str, str, str], Note] = {}

    def incoming(self, since: str) -> list[Note]:
        self._page.show_folder("Inbox")
        return self._notes(takewhile(lambda row: self._day(row) >= since[:10], self._page.scan()))

    def search(self, query: str) -> list[Note]:
        return self._notes(row for row in self._page.search(query) if not row.who.startswith("To: "))

    def attachment(self, note: Note, file: str) -> list[Section]:
        self.open(note)
        return [section for page in read_attachment(self._screen, file) for section in page]

    def open(self, note: Note) -> None:
        times = {f"{day} {note.sent[11:]}" for day in ("Today", short_day(note.sent))}
        for row in self._page.search(f'from:{note.address} subject:"{note.where}"'):
            if row.subject == note.where and row.when in times:
                return self._page.open(row)
        raise ScreenError(f"there is no mail {note.where!r} from {note.author}")

    def _notes(self, found: Iterable[MailRow]) -> list[Note]:
        page, listed = self._page, list(found)
        for row in (row for row in listed if row[:3] not in self._read):
            page.open(row)
            whence = page.sender_address(), tuple(page.attachments())
            self._read[row[:3]] = Note("mail", row.who, page.sent(), page.body(), row.subject, False, *whence)
        return sorted((self._read[row[:3]] for row in listed), key=by_time)

    def _day(self, row: MailRow) -> str:
        day = row.when.rpartition(" ")[0]
        return self._today if day == "Today" else parse_day(day, self._today)


def message_id(state: Mailbox, note: Note) -> str:
    (key,) = (key for key, one in state.messages.items() if one.at == note.sent and one.body == note.text)
    return key
