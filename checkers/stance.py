"""What the words around a value say of it: that it holds, that it does not, or that the writer is unsure."""

import re
from typing import Literal

from deskproof.checkers.spellings import Mention

Stance = Literal["given", "past", "doubted", "set aside"]
"""`past` is "we originally quoted $5", which sets it aside only where something has taken its place."""

_FIGURE = r"(?:price|quote|figure|amount|total)"
_FILLER = rf"(?: (?:the|on|at|in|earlier|original|old|previous|first|quoted|of|{_FIGURE}))* ?$"
_IT_IS = r"(?:it's|(?:it|that|they) (?:is|was|are|were))"
_DOUBTED = re.compile(
    rf"\b(?:(?:if|or|why|maybe|perhaps|possibly|probably) not|doubt(?: that)? {_IT_IS}"
    rf"|(?:unsure|(?:not|\w+n't) (?:sure|certain|think|know|believe))(?: (?:if|whether|that))? {_IT_IS}){_FILLER}"
)
_BOUND = re.compile(r"(?:\b(?:more|less|fewer) than|\bat (?:least|most)|(?:^|'s |\b(?:is|was|just) )(?:over|under)) $")
_SET_ASIDE = re.compile(
    r"(?:\bnot|n't(?: be)?|\bnever|\binstead of|\brather than|\bno longer|\bformerly|\(was|\bignore|\bdisregard"
    r"|\b(?:corrected|changed|revised|updated|moved|rescheduled|up|down) from|\breplac(?:es|ing)|\bsupersed(?:es|ing)"
    rf"|\b(?:old|outdated|wrong) {_FIGURE} (?:was|of)|(?:\bwas|\bwere) (?:previously|originally)){_FILLER}"
)
_PAST = re.compile(rf"\b(?:previously|originally|(?:original|earlier|previous|first) {_FIGURE} (?:was|of)){_FILLER}")
_WITHDRAWN = re.compile(
    r" (?:(?:is|was) (?:wrong|incorrect|outdated|out of date|superseded|(?:not|no longer) (?:right|correct|valid))"
    r"|no longer applies)\b"
)
_WEEKDAY = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? (?:the )?$")


def stance(said: str, mention: Mention) -> Stance:
    """`said` is the text in which the mention was found."""
    # Reaches over a weekday, so that "not Tuesday 2 March" sets the date aside as well.
    before = _WEEKDAY.sub("", said[max(mention.start - 90, 0) : mention.start])
    if _DOUBTED.search(before) or (mention.kind in ("money", "number") and _BOUND.search(before)):
        return "doubted"
    if _SET_ASIDE.search(before) or _WITHDRAWN.match(said, mention.end):
        return "set aside"
    return "past" if _PAST.search(before) else "given"
