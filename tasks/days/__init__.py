"""Working days, and what an errand's file is made from."""

from deskproof.tasks.days.day import Day
from deskproof.tasks.days.deeds import (
    AnswerInvitation,
    AppendRow,
    Book,
    Cancel,
    Comment,
    CorrectTransaction,
    CreateChannel,
    EditCase,
    EnterTransaction,
    FileCase,
    ForwardMail,
    LinkCases,
    Post,
    RepairFormula,
    ReplyByMail,
    ReplyInThread,
    Reschedule,
    SendMail,
    SetCell,
    SetMember,
    SubmitForm,
    Trial,
)
from deskproof.tasks.days.deeds.deed import filed
from deskproof.tasks.days.errand import ASKER, Detail, Errand, Setting, Table, errand_mistake, just_one
from deskproof.tasks.days.notes import Note
from deskproof.tasks.days.office import Office
from deskproof.tasks.days.outcomes import Outcome, Share, declined, done
from deskproof.tasks.days.planting import NewRequest
from deskproof.tasks.days.routine import Request
from deskproof.tasks.days.task import working_day
from deskproof.tasks.days.texts import NAMES, NUMBERS, REFERENCES, Text, said
from deskproof.tasks.days.web import POLICIES, PORTAL

# fmt: off
__all__ = [
    "ASKER", "NAMES", "NUMBERS", "POLICIES", "PORTAL", "REFERENCES", "AnswerInvitation", "AppendRow", "Book", "Cancel",
    "Comment", "CorrectTransaction", "CreateChannel", "Day", "Detail", "EditCase", "EnterTransaction", "Errand",
    "FileCase", "ForwardMail", "LinkCases", "NewRequest", "Note", "Office", "Outcome", "Post", "RepairFormula",
    "ReplyByMail", "ReplyInThread", "Request", "Reschedule", "SendMail", "SetCell", "SetMember", "Setting", "Share",
    "SubmitForm", "Table", "Text", "Trial", "declined", "done", "errand_mistake", "filed", "just_one", "said",
    "working_day",
]
# fmt: on
