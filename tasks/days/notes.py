"""A message of any app, by what the screen shows of it."""

from typing import Literal

from msgspec import Struct


class Note(Struct, frozen=True, omit_defaults=True):
    """A mail, a chat message, a case's description or comment, or an invitation's notes."""

    app: Literal["mail", "chat", "casetracker", "calendar"]
    author: str
    """A full name."""
    sent: str
    """Such as `2027-03-04T09:30`. For an invitation, when the event starts."""
    text: str
    where: str
    """A mail's subject, `#channel` or the other person of a direct conversation, a case's number, an event's title."""
    is_reply: bool = False
    """It is in a chat thread, or it is a comment."""
    address: str = ""
    """That of a mail's sender."""
    files: tuple[str, ...] = ()
    """The names of a mail's attachments."""


def by_time(note: Note) -> str:
    return note.sent
