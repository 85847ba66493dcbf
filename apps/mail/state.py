"""One person's mailbox."""

from typing import ClassVar, Literal

from msgspec import UNSET, UnsetType

from deskproof.core.dates import full_day, with_time
from deskproof.core.language import mark, tr
from deskproof.core.office import OfficeState
from deskproof.core.sections import Section
from deskproof.core.state import Record

Kind = Literal["new", "reply", "forward"]
Order = Literal["newest", "oldest", "sender", "subject"]

STANDARD_FOLDERS = {
    "inbox": mark("Inbox"),
    "starred": mark("Starred"),
    "drafts": mark("Drafts"),
    "sent": mark("Sent"),
    "archive": mark("Archive"),
    "junk": mark("Junk"),
    "trash": mark("Trash"),
}
"""No message is filed in Starred, which gathers from the others, or in Drafts, which shows the table of drafts."""


def subject_prefix(kind: Kind) -> str:
    return tr("Fwd: {subject}" if kind == "forward" else "Re: {subject}", subject="")


class Folder(Record, frozen=True):
    name: str


class File(Record, frozen=True):
    name: str
    size: int
    """In bytes."""
    text: str
    """What its preview shows."""
    own: bool = False
    """One of the user's documents, which any mail can attach. The others travel only by forwarding."""
    pages: tuple[tuple[Section, ...], ...] | UnsetType = UNSET
    """The viewer shows these in place of `text`."""
    scanning: bool | UnsetType = UNSET
    """The viewer shows nothing of it until the script's `Scanned`."""


class Message(Record, frozen=True, kw_only=True):
    folder: str
    at: str
    sender: str
    """An address in lower case, as are those of `to`, `cc` and `bcc`."""
    sender_name: str
    """As the message claims it."""
    to: tuple[str, ...]
    cc: tuple[str, ...] = ()
    bcc: tuple[str, ...] | UnsetType = UNSET
    """Hidden copies, which only the user's own mail has. Unset if there are none."""
    subject: str
    body: str
    """The sender's own words."""
    quoted: str = ""
    files: tuple[str, ...] = ()
    kind: Kind = "new"
    origin: str | None = None
    """The message that it answers or forwards."""
    thread: str
    """The id of the first message of its conversation."""
    read: bool = True
    starred: bool = False
    reported: bool = False

    @property
    def address(self) -> str:
        return f"{self.sender_name} <{self.sender}>"

    @property
    def recipients(self) -> tuple[str, ...]:
        """Everybody who got it: To, Cc and Bcc."""
        return (*self.to, *self.cc, *(self.bcc or ()))

    @property
    def when(self) -> str:
        return with_time(full_day(self.at), self.at)

    def quotation(self, kind: Kind) -> str:
        """What stands below the text of a reply to this message, or of a forward of it."""
        if kind == "forward":
            head = tr(
                "Forwarded message\nFrom: {sender}\nDate: {date}\nSubject: {subject}",
                sender=self.address,
                date=self.when,
                subject=self.subject,
            )
            return f"{head}\n\n{self.body}\n\n{self.quoted}".rstrip()
        return tr("On {date}, {sender} wrote:\n\n{body}", date=self.when, sender=self.sender_name, body=self.body)

    def next_subject(self, kind: Kind) -> str:
        prefix = subject_prefix(kind)
        return self.subject if self.subject.lower().startswith(prefix.lower()) else prefix + self.subject


class Letter(Record, frozen=True):
    """A mail as it is typed, before it is sent."""

    to: str = ""
    cc: str = ""
    subject: str = ""
    body: str = ""
    files: tuple[str, ...] = ()
    kind: Kind = "new"
    origin: str | None = None
    bcc: str | UnsetType = UNSET
    """Unset if nothing is typed there."""


class Draft(Record, frozen=True):
    letter: Letter
    at: str

    @property
    def subject(self) -> str:
        return self.letter.subject


class Composing(Record, frozen=True, tag="compose", tag_field="form"):
    letter: Letter
    """As the form opened."""
    draft: str | None = None
    typed: Letter | None = None
    """As it stood when the user last tried to close the form, or was asked whether to send it."""


class NamingFolder(Record, frozen=True, tag="folder", tag_field="form"):
    folder: str | None = None
    """Null for a new one."""
    messages: tuple[str, ...] = ()
    """What goes into the new one."""


class Previewing(Record, frozen=True, tag="preview", tag_field="form"):
    file: str
    page: int | UnsetType = UNSET
    """From 1, once a page has been turned."""


class Question(Record, frozen=True):
    about: Literal["unsaved", "report", "delete", "send"]
    messages: tuple[str, ...] = ()


class Mailbox(OfficeState, frozen=True, kw_only=True):
    app: ClassVar[str] = "mail"
    browsing: ClassVar[tuple[str, ...]] = (
        "folder",
        "query",
        "order",
        "selected",
        "form",
        "question",
        "messages/*/read",
    )
    bookkeeping: ClassVar[tuple[str, ...]] = ("drafts/*/at",)
    lasting: ClassVar[tuple[str, ...]] = ("messages",)

    messages: dict[str, Message]
    drafts: dict[str, Draft] = {}
    folders: dict[str, Folder] = {}
    """The user's own."""
    files: dict[str, File] = {}
    marks_earlier_answers: bool | UnsetType = UNSET
    """The list marks what was answered before the run too. That would give away a task that asks which was."""
    warns_of_outsiders: bool | UnsetType = UNSET
    """Sending asks first, if an attachment leaves the company or an address is not in the directory."""
    folder: str = "inbox"
    query: str = ""
    order: Order = "newest"
    selected: tuple[str, ...] = ()
    """Ids of messages and drafts."""
    form: Composing | NamingFolder | Previewing | None = None
    question: Question | None = None

    @property
    def my_email(self) -> str:
        return self.people[self.me].email

    def folder_name(self, folder: str) -> str:
        return self.folders[folder].name if folder in self.folders else tr(STANDARD_FOLDERS[folder])
