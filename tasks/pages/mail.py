"""Harbour Mail."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskproof.core.dates import parse_day
from deskproof.tasks.pages.prompts import retried
from deskproof.tasks.screen import Control, Screen, ScreenError

_SCREENFUL = 8
_SENT = re.compile(r"^\w{3} \d\d? \w{3} \d{4}, \d\d:\d\d$")


class MailRow(NamedTuple):
    """A line of the list of messages."""

    who: str
    """The sender, or for the user's own mail `To: ` and the recipients."""
    subject: str
    when: str
    marks: tuple[str, ...]
    """Any of `unread`, `starred`, `attachment`, in a search `in Archive` or wherever it lies, and `answered`."""


class MailPage:
    """The steps of a solution in Harbour Mail."""

    def __init__(self, screen: Screen) -> None:
        self.window, self._screen = screen.app("mail"), screen
        self._list = self.window.find("Messages", "list")
        self._pane = self.window.find("Reading pane")
        self._opened: MailRow | None = None

    def open_folder(self, name: str) -> list[MailRow]:
        """One of the standard folders."""
        self.show_folder(name)
        return self.rows()

    def show_folder(self, name: str) -> None:
        self.window.find("Mailboxes", "list").find(re.compile(rf"^{name}(,|$)")).click()

    def search(self, query: str) -> list[MailRow]:
        """In all folders."""
        self._ask(query)
        return self.rows()

    def rows(self) -> list[MailRow]:
        """Newest first."""
        return [_parsed(name) for name in self._list.names("item")]

    def scan(self) -> Iterator[MailRow]:
        """Like `rows`, but it scrolls only as far as it is read. Take no step that changes the list meanwhile."""
        return map(_parsed, self._list.scan("item"))

    def await_mail(self, sender: str, subject: str, seconds: float) -> None:
        """Waits until such a message is near the top of the list, or among today's."""
        self._screen.wait_until(
            lambda: any(row[:2] == (sender, subject) for row in self._recent()),
            f"the mail {subject!r}",
            seconds=seconds,
        )

    def open(self, row: MailRow) -> None:
        self._row(row).click()
        # A driver's click through AT-SPI toggles a row, so it leaves the last one selected too.
        if self._opened is not None and self.window.find("2 messages selected").exists():
            self._row(self._opened).click()
        self._opened = row

    def read(self, row: MailRow) -> str:
        self.open(row)
        return self.body()

    def open_from(self, sender: str, subject: str) -> None:
        """Opens the newest such message, from the top of the list as it is or else by a search."""
        row = next((row for row in self._recent() if row[:2] == (sender, subject)), None)
        if row is None:
            self._ask(subject)
            row = next((row for row in self.scan() if row[:2] == (sender, subject)), None)
        if row is None:
            raise ScreenError(f"there is no message {subject!r} from {sender}")
        self.open(row)

    def select(self, rows: Sequence[MailRow]) -> None:
        for index, row in enumerate(rows):
            self._row(row).click(held="Ctrl" if index else "")

    def body(self) -> str:
        """The open message's own words."""
        text = self._pane.find("Message text")
        return text.names("label")[0] if text.exists() else ""

    def sent(self) -> str:
        """When the open message was sent, such as `2027-03-04T09:30`."""
        day, _, time = self._pane.find(_SENT, "label").name.partition(", ")
        return f"{parse_day(day, '2000')}T{time}"

    def sender_address(self) -> str:
        return self._pane.find("Sender's address").names("label")[0]

    def attachments(self) -> list[str]:
        """The names of the open message's files."""
        return [name.removeprefix("Preview ") for name in self._pane.names() if name.startswith("Preview ")]

    def preview(self, file: str) -> str:
        """Reads an attachment of the open message, and closes it again."""
        self._pane.find(f"Preview {file}").click()
        panel = self.window.find("Attachment preview")
        text = panel.find("Contents").text
        panel.find("Close").click()
        return text

    def press(self, tool: str) -> None:
        self.window.find("Toolbar").find(tool, "button").click()

    def move_to_new_folder(self, name: str) -> None:
        self.press("Move to")
        self.window.find("Destinations").find("New folder…").click()
        self.window.find("Folder name", "field").fill(f"{name}\n")

    def report(self) -> None:
        self.press("Report phishing")
        self.window.find("Confirmation").find("Report").click()

    def reply(self, text: str, tool: str = "Reply") -> None:
        """Answers the open message, and sends."""
        self.press(tool)
        self.field("Message").fill(text)
        self.send()

    def compose(self, to: str, subject: str, text: str, *, cc: str = "", bcc: str = "") -> None:
        """Writes to an address, and sends."""
        self.press("New message")
        copies = [(name, typed) for name, typed in (("Cc", cc), ("Bcc", bcc)) if typed]
        for name, typed in (("To", to), *copies, ("Subject", subject), ("Message", text)):
            self.field(name).fill(typed)
        self.send()

    def edit_draft(self) -> None:
        self._pane.find("Edit draft").click()

    def field(self, name: str) -> Control:
        """To, Cc, Bcc, Subject or Message, in the open form."""
        return self.window.find(name, "field")

    def suggestions(self, field: str, typed: str) -> dict[str, Control]:
        """Types into To, Cc or Bcc. Gives what is then offered, by full name."""
        self.field(field).fill(typed)
        offers = self.window.find(f"{field} suggestions")
        return {name.partition(" <")[0]: offers.find(name) for name in offers.names("button")}

    def address(self, field: str, name: str) -> None:
        self.suggestions(field, name)[name].click()

    def attached(self) -> list[str]:
        return [name.removeprefix("Remove ") for name in self.window.find("Attached files").names("button")]

    def detach(self, file: str) -> None:
        self.window.find(f"Remove {file}").click()

    def send(self) -> None:
        """If the app asks whether to, sends anyway."""
        retried(self.window, self.window.find("Send", "button").click)
        if (anyway := self.window.find("Send anyway", "button")).exists():
            retried(self.window, anyway.click)

    def _ask(self, query: str) -> None:
        self.window.find("Search mail", "field").fill(f"{query}\n")

    def _recent(self) -> Iterator[MailRow]:
        for count, row in enumerate(self.scan(), 1):
            yield row
            if count >= _SCREENFUL and not row.when.startswith("Today"):
                return

    def _row(self, row: MailRow) -> Control:
        """By all but its marks, which reading changes."""
        return self._list.find(re.compile(f"^{re.escape(' · '.join(row[:3]))}"))


def _parsed(name: str) -> MailRow:
    who, subject, when, *marks = name.split(" · ")
    return MailRow(who, subject, when, tuple(marks))
