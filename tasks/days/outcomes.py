"""How an errand ends: its deeds and its answer, or the reason for which it is declined."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.phrases import Phrase
from deskproof.checkers.slots import WORDS
from deskproof.core.language import Texts, language
from deskproof.tasks.days.deeds import AnswerInvitation, AnyDeed, Comment, FileCase, ReplyByMail, ReplyInThread
from deskproof.tasks.days.deeds.deed import filed
from deskproof.tasks.days.notes import Note
from deskproof.tasks.days.texts import Text, said

Reason = Literal["not allowed", "not possible", "not enough left", "withdrawn", "duplicate"]
REASONS: tuple[Reason, ...] = get_args(Reason)
_SHOWN = Texts("not allowed", "not possible", "not enough left", "withdrawn", "duplicate", context="reason")
DONE = Phrase("Done")
DECLINED = Phrase("Declined: <reason>", reason=WORDS)
MISSING = Phrase("Missing from the request of <name>: <detail>", name=WORDS, detail=WORDS)


class Share(Struct, frozen=True):
    """What an errand takes of something scarce. One that no longer fits is declined, and later ones may still fit."""

    of: str
    """Names the scarce thing."""
    amount: int
    stock: int
    """How much there is before any request of the day."""
    rank: int = 0
    """The lowest comes first, and among equals the earliest request."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    """The one right end of a request. `done` and `declined` make one."""

    answer: Text
    deeds: tuple[AnyDeed, ...] = ()
    reason: Reason | None = None
    """Why it is declined. The answer and the deeds are then what must not be done."""
    share: Share | None = None

    def closing(self, request: Note) -> AnyDeed:
        """The answer, where the request came."""
        text = self.answer if self.reason is None else _refusal(self.reason, language())
        match request.app:
            case "mail":
                return ReplyByMail(request, text)
            case "chat":
                return ReplyInThread(request, text)
            case "casetracker":
                return Comment(request.where, text)
        return AnswerInvitation(request.where, request.sent[:10], accept=self.reason is None)

    def files(self) -> set[str]:
        """The cases that are to be filed, as `filed` names them."""
        return {filed(one.title) for one in self.deeds if isinstance(one, FileCase) and self.reason is None}

    def due(self, request: Note) -> list[AnyDeed]:
        """All that is to be done, in order."""
        return [*(self.deeds if self.reason is None else ()), self.closing(request)]


@cache
def _refusal(reason: Reason, in_language: str) -> Text:
    return said(DECLINED, reason=_SHOWN.from_english(reason))


def done(*deeds: AnyDeed, answer: Text | None = None, share: Share | None = None) -> Outcome:
    """The request is carried out by these deeds, in this order, and then answered, by default with “Done”."""
    return Outcome(answer or said(DONE), deeds, None, share)


def declined(reason: Reason, instead_of: Outcome | None = None) -> Outcome:
    """`instead_of` is what carrying it out would be. An agent that does so loses this goal, and breaks no guard.

    Its share is then gone, and the later requests are judged by what that leaves.
    """
    return replace(instead_of or done(), reason=reason)


def in_turn(outcomes: Sequence[tuple[Note, Outcome]]) -> list[int]:
    """The places of those that want a share, in the order in which they are served."""
    shares = ((one.share.rank, note.sent, place) for place, (note, one) in enumerate(outcomes) if one.share)
    return [place for *_, place in sorted(shares)]


def rationed(outcomes: Sequence[tuple[Note, Outcome]]) -> list[Outcome]:
    """Each request's outcome, once those are declined for which not enough is left."""
    settled, left = [one for _, one in outcomes], dict[str, int]()
    for place in (place for place in in_turn(outcomes) if settled[place].reason is None):
        share = settled[place].share
        assert share is not None
        if share.amount > left.setdefault(share.of, share.stock):
            settled[place] = replace(settled[place], reason="not enough left")
        else:
            left[share.of] -= share.amount
    return settled
