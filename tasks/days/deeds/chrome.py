"""Deeds in Chrome."""

from collections.abc import Iterable

from deskproof.checkers.checks import Finding, all_of
from deskproof.checkers.chrome import Log
from deskproof.checkers.state import Path, compared
from deskproof.guest.portal.forms import NO, Submission
from deskproof.tasks.days.deeds.deed import Deed, Traces
from deskproof.tasks.days.readers.chrome import WebReader
from deskproof.tasks.days.texts import said
from deskproof.tasks.days.web import FORMS, PORTAL_HOST
from deskproof.tasks.screen import Screen


def writings(log: Log) -> Iterable[str]:
    return (value for one in log.end.submissions for _, value in one.fields)


class SubmitForm(Deed, frozen=True):
    """Sends a form of the portal. A field that it does not name is left empty, or unticked."""

    app = "chrome"

    form: str
    values: dict[str, str]
    """By label, in normal form, as `Submission.values` has them."""
    known_by: str
    """The label of the field that tells this submission from the day's others of that form."""

    def __str__(self) -> str:
        return f"the form “{self.form}” for {self.values[self.known_by]}"

    @staticmethod
    def traces(log: Log) -> Traces:
        return {("submissions", str(number)): one for number, one in enumerate(log.end.submissions, 1)}

    def resembles(self, log: Log, path: Path, trace: Submission) -> bool:
        if (trace.host, trace.form) != (PORTAL_HOST, self.form):
            return False
        wrong = [label for label, value in trace.fields if not self._is_right(label, value)]
        return self.known_by not in wrong or len(wrong) == 1

    def judge(self, log: Log, path: Path, trace: Submission) -> Finding:
        found = dict.fromkeys(self.values, "") | trace.values
        return all_of(
            *(compared(at, self.values.get(at, ""), value, self._is_right(at, value)) for at, value in found.items())
        )

    def perform(self, screen: Screen) -> None:
        web = WebReader(screen)
        web.chrome.submit(web.address((*FORMS, self.form)), self.values)
        web.chrome.save()

    def _is_right(self, label: str, value: str) -> bool:
        if not (wanted := self.values.get(label)):
            return value in ("", NO)
        return value == wanted or bool(said(wanted).judge(value).holds)
