"""Ways to name a day by counting from today. In each pool the splits take turns."""

from deskproof.core.dates import WEEKDAYS, add_days, monday_of
from deskproof.fixtures import Rng
from deskproof.tasks import Texts

# fmt: off
_DAYS_ON = Texts(
    ("tomorrow", 1), ("the day after today", 1),
    ("the day after tomorrow", 2), ("two days from now", 2),
    ("a week from today", 7), ("this day next week", 7),
    ("a week from tomorrow", 8), ("one week and one day from now", 8),
    ("two weeks from today", 14), ("a fortnight from now", 14), context="relative day",
)
_WEEKS_ON = Texts(
    ("{weekday} of this week", 0), ("this week's {weekday}", 0),
    ("the {weekday} in the current week", 0), ("{weekday} later this week", 0),
    ("{weekday} of next week", 1), ("next week's {weekday}", 1),
    ("the {weekday} in the week after this one", 1), ("{weekday} next week", 1),
    ("{weekday} of the week after next", 2), ("the {weekday} in the week after next", 2),
    ("the {weekday} two weeks after this week's", 2), ("the {weekday} a week after next week's", 2),
    context="relative day",
)
# fmt: on


def wording(rng: Rng, day: str, today: str) -> str:
    """For a working day from tomorrow to the end of the week after next."""
    by_days = [words for words, ahead in rng.share(_DAYS_ON) if add_days(today, ahead) == day]
    if by_days and rng.chance(75):
        return rng.choice(by_days)
    by_weeks = (pair for words, weeks in rng.share(_WEEKS_ON) for pair in _week(words, weeks, today))
    return rng.choice([words for words, named in by_weeks if named == day])


def meant(words: str, today: str) -> str:
    days = {said: add_days(today, ahead) for said, ahead in _DAYS_ON}
    days.update(pair for said, weeks in _WEEKS_ON for pair in _week(said, weeks, today))
    return days[words]


def _week(words: str, weeks: int, today: str) -> list[tuple[str, str]]:
    monday = add_days(monday_of(today), 7 * weeks)
    return [(words.format(weekday=name), add_days(monday, day)) for day, name in enumerate(WEEKDAYS[:5])]
