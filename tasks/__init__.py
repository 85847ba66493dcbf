"""What a task's file is made from. The built-in tasks are here too: one file a task, in a folder per family. No Qt."""

from msgspec import Struct

from deskproof.checkers.changes import NOTHING_ELSE
from deskproof.core.language import LazyText, Texts, mark, ntr, tr, tr_pattern
from deskproof.tasks.decisions import Decision
from deskproof.tasks.protocol import About, Answer, Scenario, Script, mistake, shortcut, variant
from deskproof.tasks.screen import Choice, Control, Screen, ScreenError
from deskproof.tasks.timeline import Timeline

# fmt: off
__all__ = [
    "NOTHING_ELSE", "About", "Answer", "Choice", "Control", "Decision", "LazyText", "Scenario", "Screen",
    "ScreenError", "Script", "Struct", "Texts", "Timeline", "mark", "mistake", "ntr", "shortcut", "tr", "tr_pattern",
    "variant",
]
# fmt: on
