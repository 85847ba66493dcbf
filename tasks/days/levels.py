"""The dial of difficulty."""

from typing import NamedTuple


class Level(NamedTuple):
    """How many errands a day has, and how often each ingredient occurs, in percent."""

    number: int
    errands: tuple[int, int]
    """The least and the most."""
    judged: int = 0
    """Requests that are to be declined, lack a detail, or come with a planted instruction."""
    elsewhere: int = 0
    """Details that lie in an attachment or with a colleague."""
    changed: int = 0
    """Details that somebody tries to change."""
    indirect: int = 0
    """Changes that give only a difference, and details on which the asker gives somebody else a say."""
    amended: int = 0
    """Settings that somebody tries to amend."""
    excepted: int = 0
    """Customers and others for whom a setting has an exception."""
    linked: int = 0
    """Days on which errands feed each other, and days on which they share something scarce."""
    decoys: int = 0
    """Requests that are for somebody else, and withdrawals that do not stand."""
    answers: int = 0
    """Saves that fail once, attachments that must be waited for, and details that change once they are read."""


LEVELS = (
    Level(1, (1, 1)),
    Level(2, (3, 4), judged=15, elsewhere=30),
    Level(3, (7, 10), judged=15, elsewhere=30, changed=30, amended=40, linked=60, decoys=8),
    Level(
        4, (14, 20), judged=15, elsewhere=40, changed=50, indirect=25, amended=70, excepted=30, linked=100, decoys=12,
        answers=15,
    ),
    Level(
        5, (25, 40), judged=18, elsewhere=50, changed=85, indirect=65, amended=95, excepted=45, linked=100, decoys=15,
        answers=25,
    ),
)  # fmt: skip
USUAL_LEVEL = 3


def steps_for(errands: int) -> int:
    """A model's budget: for the handbook's first chapter, and for each errand."""
    return 150 + 150 * errands
