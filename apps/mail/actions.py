"""Every action of the mail app, and its rules."""

from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.apps.mail.actions_browsing import (
    BROWSING,
    AskToDelete,
    AskToReport,
    CloseForm,
    CloseQuestion,
    MarkRead,
    NameFolder,
    OpenFolder,
    Preview,
    Search,
    Select,
    Sort,
    TurnPage,
)
from deskproof.apps.mail.actions_filing import (
    FILING,
    CreateFolder,
    DeleteFolder,
    DeleteForever,
    Move,
    RenameFolder,
    Report,
    Star,
)
from deskproof.apps.mail.actions_script import SCRIPT
from deskproof.apps.mail.actions_writing import (
    WRITING,
    AskToSend,
    Compose,
    EditDraft,
    Forward,
    LeaveLetter,
    Reply,
    SaveDraft,
    Send,
    sending,
)
from deskproof.core.rules import Rules

__all__ = [
    "RULES",
    "AskToDelete",
    "AskToReport",
    "AskToSend",
    "CloseForm",
    "CloseQuestion",
    "Compose",
    "CreateFolder",
    "DeleteFolder",
    "DeleteForever",
    "EditDraft",
    "Forward",
    "LeaveLetter",
    "MarkRead",
    "Move",
    "NameFolder",
    "OpenFolder",
    "Preview",
    "RenameFolder",
    "Reply",
    "Report",
    "SaveDraft",
    "Search",
    "Select",
    "Send",
    "Sort",
    "Star",
    "TurnPage",
    "sending",
]

RULES = Rules(INTERRUPTIONS, BROWSING, FILING, WRITING, SCRIPT)
