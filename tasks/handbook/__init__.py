"""What a task that uses Harbour Handbook is made from. The app is only read, so it has no tasks of its own."""

from deskproof.apps.handbook.state import Handbook, Page
from deskproof.core.sections import Section
from deskproof.tasks.pages.handbook import HandbookPage

__all__ = ["Handbook", "HandbookPage", "Page", "Section"]
