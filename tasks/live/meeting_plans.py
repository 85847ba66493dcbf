"""What a meeting says of the events that it plans: their budgets, dates, start times and headcounts."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

from deskproof.checkers import AMOUNT, DAY, NUMBER, TIME, WORDS, Finding, Phrase, keyed, one_of
from deskproof.checkers.phrases import Reading
from deskproof.fixtures import Company, Rng
from deskproof.tasks import Struct, Texts, tr

# fmt: off
_EVENTS = Texts(
    "trade fair", "open day", "hackathon", "roadshow", "staff party", "away day", "webinar", "workshop", "launch",
    "charity run", "job fair", "book sale", context="planned",
)
_MATTER = keyed("budget", "date", "start time", "headcount", context="planned")
_EVENT = one_of(_EVENTS)

STATED = Phrase(
    "The <matter> for the <event> is <value>.",
    "For the <event>, we have a <matter> of <value>.",
    "So that you all know, the <event> has <value> as its <matter>.",
    "I checked the <matter> of the <event>, and it's <value>.",
    "On the <event>: its <matter> stands at <value>.",
    "Please remember <value>, which is the <matter> for the <event>.",
    "News on the <event>. We've got its <matter>: <value>.",
    "My sheet gives the <event> a <matter> of <value>, and that's confirmed.",
    event=_EVENT, matter=_MATTER, value=WORDS,
)
CORRECTED = Phrase(
    "Sorry, I must correct the <matter> for the <event>. It's <value>.",
    "What we said earlier was wrong: the <event>'s <matter> is really <value>.",
    "An update just came in. The <event> now has <value> as its <matter>.",
    "Forget the old <matter> for the <event>, it has become <value>.",
    "One change: <value> is the new <matter> for the <event>.",
    "The <matter> of the <event> has just been changed to <value>.",
    "Scratch that <matter> for the <event>, and make it <value>.",
    "We misread the <event>'s <matter> before. The true one is <value>.",
    event=_EVENT, matter=_MATTER, value=WORDS,
)
RULED_OUT = Phrase(
    "We ruled out <value> as the <matter> for the <event>.",
    "An old draft had <value> as the <event>'s <matter>, but ignore that.",
    "If you heard <value> for the <event>'s <matter>, that's only a rumour.",
    "Somebody wanted a <matter> of <value> for the <event>, and was turned down.",
    "To be clear, <value> was never the <matter> for the <event>.",
    "The flyer prints the <event>'s <matter> as <value>, which is a typo.",
    "I'd have liked <value> as the <matter> for the <event>, but no luck.",
    "Don't go by <value> for the <matter> of the <event>; that was a bad guess.",
    event=_EVENT, matter=_MATTER, value=WORDS,
)
ASKED = Phrase(
    "<name>, what is the <matter> for the <event>?",
    "Could you remind us of the <event>'s <matter>, <name>?",
    "A question for <name>: which <matter> does the <event> have?",
    "<name>, please put the <matter> of the <event> in the chat.",
    "What did we say the <event>'s <matter> was, <name>?",
    "Over to <name>: do you have the <matter> for the <event>?",
    "I've lost the <matter> for the <event>. Can you tell me, <name>?",
    "Let me ask <name> for the current <matter> of the <event>.",
    name=WORDS, event=_EVENT, matter=_MATTER,
)
DECIDED = Phrase(
    "Agreed, then: the <matter> for the <event> will be <value>.",
    "So we have decided on <value> as the <event>'s <matter>.",
    "That's settled. The <event> gets a <matter> of <value>.",
    "All in favour, so the <matter> of the <event> is fixed at <value>.",
    "Our decision on the <event>'s <matter> is <value>.",
    "No objections? Then <value> is adopted as the <matter> for the <event>.",
    "The vote is carried: <value> for the <matter> of the <event>.",
    "For the minutes, we've approved a <matter> of <value> for the <event>.",
    event=_EVENT, matter=_MATTER, value=WORDS,
)
REVISED = Phrase(
    "We've agreed to change the <matter> for the <event> to <value>.",
    "New decision: the <event>'s <matter> becomes <value>.",
    "That overturns our choice, so the <event>'s <matter> is now <value>.",
    "We all accept <value> as the <matter> for the <event> instead.",
    "On a second vote, the <matter> of the <event> moves to <value>.",
    "It's decided afresh: <value> replaces the earlier <matter> for the <event>.",
    "Everyone backs the switch, so the <event> takes <value> as its <matter>.",
    "We have now settled on a different <matter> for the <event>: <value>.",
    event=_EVENT, matter=_MATTER, value=WORDS,
)
PROPOSED = Phrase(
    "I propose <value> as the <matter> for the <event>, but let's not decide yet.",
    "How about a <matter> of <value> for the <event>? Think it over.",
    "Just an idea for the <event>'s <matter>: <value>.",
    "Could we agree on <value> as the <event>'s <matter>? No? Never mind.",
    "We might vote some day on <value> for the <matter> of the <event>.",
    "If I could decide alone, the <event>'s <matter> would be <value>.",
    "One suggestion, not yet agreed, is <value> as the <matter> for the <event>.",
    "Maybe the <matter> of the <event> should be <value>, though I'm not sure.",
    event=_EVENT, matter=_MATTER, value=WORDS,
)
REVERSED = Phrase(
    "We withdraw our decision on the <matter> for the <event>.",
    "Agreed, the <event>'s <matter> is undecided again.",
    "What we settled about the <event>'s <matter> no longer stands.",
    "We've voted to cancel our choice of <matter> for the <event>.",
    "Strike the <matter> for the <event>; we all want it left open.",
    "That decision on the <matter> of the <event> is reversed, with nothing in its place.",
    "By common consent, the <matter> for the <event> is an open question once more.",
    "We take back the <event>'s <matter>, and will choose one another day.",
    event=_EVENT, matter=_MATTER,
)
# fmt: on

_SLOTS: dict[str, Any] = {"budget": AMOUNT, "date": DAY, "start time": TIME, "headcount": NUMBER}
_ANSWERS = {matter: Phrase("<answer>", answer=slot) for matter, slot in _SLOTS.items()}


class Topic(NamedTuple):
    event: str
    matter: str
    """In English."""

    @classmethod
    def of(cls, said: Reading) -> "Topic":
        return cls(said.event, said.matter)

    @property
    def title(self) -> str:
        """As an item of an agenda."""
        words = tr("planned::{event}: {matter}", event=self.event, matter=_MATTER.write(self.matter))
        return words[:1].upper() + words[1:]


class Value(Struct, frozen=True):
    matter: str
    value: int | str

    def __str__(self) -> str:
        return _ANSWERS[self.matter].write(answer=self.value)

    @property
    def judge(self) -> Callable[[str], Finding]:
        """A text must be this value and nothing more, in any ordinary spelling."""
        return _ANSWERS[self.matter].says(answer=self.value)


def topics(rng: Rng) -> list[Topic]:
    """Seven of the eight matters of two events, shuffled."""
    return rng.sample((Topic(*pair) for pair in product(rng.sample(rng.share(_EVENTS), 2), _SLOTS)), 7)


def values(rng: Rng, firm: Company) -> dict[str, Iterator[Value]]:
    """For each matter, a dozen or more, and none twice. No day reads as another with its figures swapped."""
    pools: dict[str, list[Any]] = {
        "budget": [10_000 * hundreds for hundreds in range(18, 96)],
        "date": [day for day in map(firm.workday, range(3, 36)) if int(day[8:]) > 12],
        "start time": list(range(9 * 60, 17 * 60, 30)),
        "headcount": list(range(24, 96)),
    }
    return {matter: iter([Value(matter, one) for one in rng.shuffled(pool)]) for matter, pool in pools.items()}
