"""The parts of a document that an app shows: a page of the handbook, or of an attachment."""

from deskproof.core.state import Record


class Section(Record, frozen=True, omit_defaults=True):
    """A heading, then paragraphs, then a table. Any of them may be missing."""

    heading: str = ""
    paragraphs: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
