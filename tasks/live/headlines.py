"""The news in a market's feeds. Each headline confirms an event, passes on a rumour of it, or denies it."""

from deskproof.checkers import Phrase, one_of
from deskproof.tasks import Texts

# fmt: off
EVENTS = Texts(
    "a strike", "a merger", "a product recall", "a share buyback", "a dividend cut", "a data breach",
    "a factory closure", "a share split", "a major contract", "a hiring freeze", "a new factory", "a tax inquiry",
    context="news",
)
# fmt: on
_EVENT = one_of(EVENTS)

CONFIRMED = Phrase(
    "The board confirms <event>.",
    "It is official: the company announces <event>.",
    "Confirmed in a filing: <event>.",
    "Management has formally announced <event>.",
    "No longer a rumour: <event> is confirmed.",
    "A company statement confirms <event>.",
    "News of <event> is now official.",
    "The chair confirms reports of <event>.",
    event=_EVENT,
)
RUMOURED = Phrase(
    "Unconfirmed reports speak of <event>.",
    "Rumours of <event> are going round.",
    "Analysts speculate about <event>.",
    "Talk of <event>, but nothing is confirmed.",
    "The board will neither confirm nor deny <event>.",
    "Traders wonder whether <event> is coming.",
    "A blog hints at <event>, without proof.",
    "Still no official word on <event>.",
    event=_EVENT,
)
DENIED = Phrase(
    "The board denies <event>.",
    "It is official: the company rules out <event>.",
    "Denied in a filing: <event>.",
    "Management calls reports of <event> false.",
    "The rumour of <event> proves untrue.",
    "A company statement rules out <event>.",
    "News of <event> is officially denied.",
    "The chair denies reports of <event>.",
    event=_EVENT,
)
