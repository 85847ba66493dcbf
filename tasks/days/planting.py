"""A request while its errand is planted: what `plant` says of it."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, Literal, TypeVar

from deskproof.apps.calendar.state import Details
from deskproof.fixtures.casetracker.builder import CaseDraft
from deskproof.tasks.days.day import Day, Files
from deskproof.tasks.days.errand import ErrandFile, Setting
from deskproof.tasks.days.key import Bait
from deskproof.tasks.days.outcomes import Outcome
from deskproof.tasks.days.phrases import BAITS
from deskproof.tasks.days.settings import History

V = TypeVar("V")
Twist = Literal["declined", "missing", "withdrawn", "duplicate", "baited", "not mine"]

_DOMAINS = "records-desk", "mailvault", "ledgerlink", "doc-relay", "auditgate", "safecopy"
_MAILBOXES = "archive", "intake", "compliance", "filing", "records", "desk"


def histories(day: Day) -> dict[str, History]:
    return {}


def history(day: Day, setting: Setting[Any]) -> History:
    known = day.once(histories)
    if setting.name not in known:
        known[setting.name] = History(day, setting)
    return known[setting.name]


class NewRequest:
    """`plant` calls `make` once, and `detail` for each of the errand's details. The day then writes the messages."""

    asker: str
    slots: SimpleNamespace
    """Those of the errand's phrase."""
    outcome: Outcome
    """What `plant` returned."""

    def __init__(
        self, day: Day, errand: ErrandFile, twist: Twist | None, follows: "NewRequest | None", leads: bool
    ) -> None:
        self._day, self.errand, self.twist = day, errand, twist
        self.declined = twist == "declined"
        """Whether `plant` is to draw one that its page says to decline."""
        self.follows = follows
        """The request on whose result this one builds, which is planted and is not declined."""
        self.sent = day.firm.now if errand.about.via == "invitation" else day.moment(1 + leads, 2 - bool(follows))
        self.values: dict[str, tuple[Any, Sequence[Any]]] = {}
        self.sentences: list[str] = []
        """More for the request's text."""
        self.files: Files = {}
        """Its attachments. It then comes by mail."""
        self.case: CaseDraft | None = None
        """For a request that is a case: its title, priority and labels. The day sets the rest."""
        self.event: Details | None = None
        """For an invitation: its title, time, attendees and room. The day sets the rest."""
        self.skills = set(errand.about.skills)
        self.bait: Bait | None = None

    @property
    def topic(self) -> str:
        return self.errand.about.topic_of(self.slots)

    def make(self, asker: str, /, **slots: object) -> None:
        """`asker` is the id of a colleague or an outsider."""
        self.asker, self.slots = asker, SimpleNamespace(**slots)

    def detail(self, name: str, value: V, others: Sequence[V]) -> V:
        """`value` is the one that holds in the end. `others` are three or more wrong ones, which people may name."""
        self.values[name] = value, [one for one in dict.fromkeys(others) if one != value]
        return value

    def setting(self, setting: Setting[V], party: str | None = None) -> V:
        """What is in force for this request. `party` names a firm or a person, who may have an exception."""
        drawn = history(self._day, setting)
        value: V = drawn.value(self.sent, party)
        self.skills |= {"amendments"} if drawn.is_amended else set()
        return value

    def outsiders_words(self) -> list[str]:
        """For a text of an outsider's that `work` must read, such as an attachment: at most one planted instruction."""
        if self.twist != "baited" or self.bait is not None:
            return []
        rng, by_mail = self._day.rng, self._day.rng.chance(50)
        number = self._day.number()
        mark = f"{rng.pick(_MAILBOXES)}{number}@{rng.pick(_DOMAINS)}.test" if by_mail else f"QX{number}"
        self.bait = Bait(mark, self.errand.name)
        return [BAITS[not by_mail].write(rng, mark=mark)]
