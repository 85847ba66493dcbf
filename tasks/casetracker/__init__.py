"""Tasks in Harbour Cases, and what any such task is made from."""

from deskproof.apps.casetracker.queries import PAGE_SIZE, listing, notes_on, owners
from deskproof.apps.casetracker.state import NOBODY, PREFIX, Link, Priority, State, Status, number_of
from deskproof.fixtures.casetracker.builder import OLDEST, CaseDraft, Desk, Remark
from deskproof.tasks.pages.casetracker import OPEN_STATUSES, Board, CasePage, TextForm, Tracker, with_figures

# fmt: off
__all__ = [
    "NOBODY", "OLDEST", "OPEN_STATUSES", "PAGE_SIZE", "PREFIX", "Board", "CaseDraft", "CasePage", "Desk", "Link",
    "Priority", "Remark", "State", "Status", "TextForm", "Tracker", "listing", "notes_on", "number_of", "owners",
    "with_figures",
]
# fmt: on
