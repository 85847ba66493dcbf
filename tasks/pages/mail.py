"""Harbour Mail."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskproof.apps.mail.state import STANDARD_FOLDERS
from deskproof.core.dates import full_day_pattern, parse_moment
from deskproof.core.language import fields_of, tr, tr_pattern, untranslated
from deskproof.core.text import with_commas
from deskproof.tasks.pages.prompts import place, retried
from deskproof.tasks.screen import Control, Screen, ScreenError

_SCREENFUL = 8
_MARKS = "unread", "starred", "attachment", "answered"


class MailRow(NamedTuple):
    """A line of the list of messages. The app's own words in it are in English, whatever language they show in."""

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
        self.window.find("Mailboxes", "list").find(place(name)).click()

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
        when = tr_pattern("moment::{day}, {time}", day=full_day_pattern(), time=r"\d\d:\d\d")
        return parse_moment(self._pane.find(when, "label").name, "2000")

    def sender_address(self) -> str:
        return self._pane.find("Sender's address").names("label")[0]

    def attachments(self) -> list[str]:
        """The names of the open message's files."""
        return [found["file"] for name in self._pane.names("button") if (found := fields_of("Preview {file}", name))]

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
        self.window.find("Folder name", "field").enter(name, self.window.find("Create and move", "button"))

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
        return [fields_of("Remove {name}", one)["name"] for one in self.window.find("Attached files").names("button")]

    def detach(self, file: str) -> None:
        self.window.find(f"Remove {file}").click()

    def send(self) -> None:
        """If the app asks whether to, sends anyway."""
        retried(self.window, self.window.find("Send", "button").click)
        if (anyway := self.window.find("Send anyway", "button")).exists():
            retried(self.window, anyway.click)

    def _ask(self, query: str) -> None:
        self.window.find("Search mail", "field").enter(query, self.window.find("Search", "button"))

    def _recent(self) -> Iterator[MailRow]:
        for count, row in enumerate(self.scan(), 1):
            yield row
            if count >= _SCREENFUL and not row.when.startswith("Today"):
                return

    def _row(self, row: MailRow) -> Control:
        """By all but its marks, which reading changes."""
        who, names = row.who, row.who.removeprefix("To: ")
        who = who if who == names else tr("To: {names}", names=with_commas(names.split(", ")))
        when = row.when.replace("Today", tr("Today"))
        return self._list.find(re.compile(f"^{re.escape(who)} · {re.escape(row.subject)} · {re.escape(when)}"))


def _parsed(name: str) -> MailRow:
    who, subject, when, *marks = name.split(" · ")
    if found := fields_of("To: {names}", who):
        who = f"To: {found['names'].replace(with_commas(('', '')), ', ')}"
    return MailRow(who, subject, when.replace(tr("Today"), "Today"), tuple(map(_mark, marks)))


def _mark(shown: str) -> str:
    if found := fields_of("mail::in {folder}", shown):
        return f"in {untranslated(found['folder'], STANDARD_FOLDERS.values())}"
    return untranslated(shown, _MARKS)
