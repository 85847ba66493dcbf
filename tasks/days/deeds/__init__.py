"""The deeds that errands are made of, a module for each app."""

from collections.abc import Callable, Iterable
from typing import Any

from deskproof.tasks.days.deeds import calendar, cases, chat, mail
from deskproof.tasks.days.deeds.calendar import AnswerInvitation, Book, Cancel, Reschedule
from deskproof.tasks.days.deeds.cases import Comment, EditCase, FileCase, LinkCases
from deskproof.tasks.days.deeds.chat import CreateChannel, Post, ReplyInThread, SetMember
from deskproof.tasks.days.deeds.mail import ForwardMail, ReplyByMail, SendMail

# fmt: off
__all__ = [
    "WRITINGS", "AnswerInvitation", "AnyDeed", "Book", "Cancel", "Comment", "CreateChannel", "EditCase", "FileCase",
    "ForwardMail", "LinkCases", "Post", "ReplyByMail", "ReplyInThread", "Reschedule", "SendMail", "SetMember",
]

AnyDeed = (
    SendMail | ReplyByMail | ForwardMail
    | Post | ReplyInThread | SetMember | CreateChannel
    | FileCase | EditCase | Comment | LinkCases
    | Book | Reschedule | Cancel | AnswerInvitation
)
# fmt: on

WRITINGS: dict[str, Callable[[Any], Iterable[str]]] = {
    "mail": mail.writings,
    "chat": chat.writings,
    "casetracker": cases.writings,
    "calendar": calendar.writings,
}
"""By app: the addresses and words that the user has given to others."""
