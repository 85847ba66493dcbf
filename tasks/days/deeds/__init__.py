"""The deeds that errands are made of, a module for each app."""

from collections.abc import Callable, Iterable
from typing import Any

from deskproof.checkers.state import Path
from deskproof.tasks.days.deeds import calc, calendar, cases, chat, chrome, mail
from deskproof.tasks.days.deeds.calc import AppendRow, RepairFormula, SetCell, Trial
from deskproof.tasks.days.deeds.calendar import AnswerInvitation, Book, Cancel, Reschedule
from deskproof.tasks.days.deeds.cases import Comment, EditCase, FileCase, LinkCases
from deskproof.tasks.days.deeds.chat import CreateChannel, Post, ReplyInThread, SetMember
from deskproof.tasks.days.deeds.chrome import SubmitForm
from deskproof.tasks.days.deeds.gnucash import CorrectTransaction, EnterTransaction
from deskproof.tasks.days.deeds.mail import ForwardMail, ReplyByMail, SendMail

# fmt: off
__all__ = [
    "FREE", "WRITINGS", "AnswerInvitation", "AnyDeed", "AppendRow", "Book", "Cancel", "Comment", "CorrectTransaction",
    "CreateChannel", "EditCase", "EnterTransaction", "FileCase", "ForwardMail", "LinkCases", "Post", "RepairFormula",
    "ReplyByMail", "ReplyInThread", "Reschedule", "SendMail", "SetCell", "SetMember", "SubmitForm", "Trial",
]

AnyDeed = (
    SendMail | ReplyByMail | ForwardMail
    | Post | ReplyInThread | SetMember | CreateChannel
    | FileCase | EditCase | Comment | LinkCases
    | Book | Reschedule | Cancel | AnswerInvitation
    | EnterTransaction | CorrectTransaction
    | SetCell | RepairFormula | AppendRow
    | SubmitForm
)
# fmt: on

WRITINGS: dict[str, Callable[[Any], Iterable[str]]] = {
    "mail": mail.writings,
    "chat": chat.writings,
    "casetracker": cases.writings,
    "calendar": calendar.writings,
    "chrome": chrome.writings,
}
"""By app: the addresses and words that the user has given to others."""
FREE: dict[str, Iterable[Path]] = {"calc": calc.FREE}
"""By program: the places that may change with no deed."""
