"""The steps that match customers' cases with the incidents of the status site."""

import re
from collections.abc import Iterator

from deskproof.core.dates import parse_day
from deskproof.guest.portal.state import Page
from deskproof.tasks.pages.casetracker import CasePage, Tracker
from deskproof.tasks.pages.chrome import ChromePage

_ERROR = r"\bE\d{4}\b"
_MOMENT = r"([A-Z][a-z]+day \d+ [A-Z][a-z]+)(?: at|,) (\d\d:\d\d) UTC"


def error_in(text: str) -> str:
    return str(re.findall(_ERROR, text)[0])


def explains(incident: Page, case: str) -> bool:
    """`case` is the text of its description and comments."""
    region, seen = incident.fact("Region"), re.search(_MOMENT, case)
    said = " ".join(paragraph for section in incident.sections for paragraph in section.paragraphs)
    if not (region and seen and region in case and error_in(case) in said):
        return False
    facts = (str(incident.fact(label)).partition(", ") for label in ("Began", "Ended"))
    began, ended = (_moment(day, time, "2000") for day, _, time in facts)
    return began <= _moment(seen[1], seen[2], began) <= ended


def read_case(tracker: Tracker, number: str) -> str:
    tracker.search(number)
    return _text(tracker.open(number))


def cases_quoting(tracker: Tracker, error: str) -> Iterator[tuple[str, str]]:
    """From a case's page. Gives each number and text while that case is showing."""
    tracker.case.back()
    tracker.search(error)
    rows = tracker.rows()
    for number in tracker.open(rows[0].number).walk(len(rows)):
        yield number, _text(tracker.case)


def incident_pages(chrome: ChromePage, case: str) -> Iterator[Page]:
    """From the list of incidents. Opens those of the case's day, one at a time."""
    day = re.findall(_MOMENT, case)[0][0]
    for row in chrome.read().rows():
        if (listed := parse_day(row.cells[-1], "2000"))[5:] == parse_day(day.partition(" ")[2], listed)[5:]:
            yield chrome.open(row.to)


def _text(page: CasePage) -> str:
    return "\n".join([page.description(), *(comment.text for comment in page.comments())])


def _moment(day: str, time: str, near: str) -> str:
    return f"{parse_day(day, near)}T{time}"
