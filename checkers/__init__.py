"""Pure checks over what a run recorded. Nothing here starts a program, writes a file or imports Qt."""

from deskproof.checkers.changes import Change, added, field, watched
from deskproof.checkers.checks import Check, Finding, all_of, finding, goal, guard
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.evidence import AppLog, Evidence, Window
from deskproof.checkers.phrases import Phrase
from deskproof.checkers.slots import AMOUNT, DAY, NUMBER, REFERENCE, TIME, WORDS, keyed, list_of, one_of
from deskproof.checkers.state import changed_to, compared, exactly, never
from deskproof.checkers.text import folded, tidied
from deskproof.checkers.words import listed, shown

# fmt: off
__all__ = [
    "AMOUNT", "DAY", "NUMBER", "REFERENCE", "TIME", "WORDS", "AppLog", "Change", "Check", "DocumentLog", "Evidence",
    "Finding", "Phrase", "Window", "added", "all_of", "changed_to", "compared", "exactly", "field", "finding", "folded",
    "goal", "guard", "keyed", "list_of", "listed", "never", "one_of", "shown", "tidied", "watched",
]
# fmt: on
