"""The rule for messages in runs of version 1, whose briefs dictated no wording.

The text gives the right value, and no other of its kind. A bare number is of the kind only where it stands in a list
with the right value, or on its line and looks like it: a street number in a signature is no amount.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from deskproof.apps.kit.office.text import dollars
from deskproof.apps.mail.state import Message
from deskproof.checkers.checks import Finding
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.mail import Log, Test
from deskproof.checkers.phrases import Says
from deskproof.checkers.spellings import Mention, mentions
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, shown
from deskproof.core.dates import clock, spoken_day

NOT_JUDGED = (
    "The wording of the message was not judged, since this run's brief dictated none. It had to give the right value, "
    "and no other of its kind."
)

# A long dash is punctuation, and never a sign.
_DASHES = str.maketrans({"–": " - ", "—": " - ", "−": "-", "‑": "-", "‐": "-"})
_YEAR = re.compile(r"20[23]\d")
_LIKE_A_SUM = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d\d)?|\d{3,}\.\d\d")
_CHOICE = r" ?(?:/|,? ?\(?or(?: maybe| perhaps| possibly| else)?(?: the)?) ?"
_LIST = rf"{_CHOICE}| ?(?:[,;|&-]|,? ?(?:and|to))? ?"


def rule(evidence: Evidence, judge: Says) -> Says:
    """Has the verdict say that this rule was used."""

    def noted(text: str) -> Finding:
        evidence.notes.append(NOT_JUDGED)
        return judge(text)

    return noted


def in_mail(evidence: Evidence, judge: Says, *, subject_will_do: bool = False) -> Test:
    """Another value counts in the subject too."""

    def test(log: Log, mail: Message) -> Finding:
        whole = rule(evidence, judge)(f"{mail.subject}\n{mail.body}")
        return judge(mail.body) if whole.holds and not subject_will_do else whole

    return test


def gives_amount(text: str, cents: int, decoys: Collection[int]) -> Finding:
    def split(line: str) -> tuple[list[Mention], list[Mention]]:
        everything = mentions(line)
        found = [one for one in everything if one.kind in ("money", "number")]
        right = [one for one in found if cents in one.readings]
        alike = [one for one in found if _is_of_a_size(one.readings[0], cents)]
        sums = [
            one
            for one in found
            if one.kind == "money" or one.readings[0] in decoys or _LIKE_A_SUM.fullmatch(one.within(line))
        ]
        if any(one.kind == "number" for one in right):
            sums += [one for one in alike if not _YEAR.fullmatch(one.within(line))]
        return right, [*sums, *_listed_with(line, alike, right), *_listed_with(line, everything, right, _CHOICE)]

    return _judged(text, dollars(cents), split)


def gives_number(text: str, number: int) -> Finding:
    """Dates, times, money and ids like CS-12 are no numbers."""

    def split(line: str) -> tuple[list[Mention], list[Mention]]:
        found = [one for one in mentions(line) if one.kind == "number"]
        right = [one for one in found if 100 * number in one.readings]
        # The word "one" is more often a pronoun than a count.
        return right, [*(one for one in found if one.within(line) != "one"), *_listed_with(line, found, right)]

    return _judged(text, str(number), split)


def gives_day(text: str, day: str) -> Finding:
    def split(line: str) -> tuple[list[Mention], list[Mention]]:
        found = mentions(line)
        right = [one for one in found if one.kind == "day" and one.is_on(day)]
        others = [one for one in found if one.kind in ("day", "weekday") and not one.is_on(day)]
        either = [one for one in found if one.kind == "number" or one in right]
        return right, [*others, *_listed_with(line, either, right, _CHOICE)]

    return _judged(text, spoken_day(day), split)


def gives_time(text: str, minutes: int, end: int) -> Finding:
    """The meeting's `end` may stand beside it."""

    def split(line: str) -> tuple[list[Mention], list[Mention]]:
        found = [_as_time(line, one) for one in mentions(line) if one.kind in ("time", "number")]
        times = [one for one in found if one.kind == "time"]
        right = [one for one in times if minutes in one.readings]
        return right, [*(one for one in times if end not in one.readings), *_listed_with(line, found, right, _CHOICE)]

    return _judged(text, clock(minutes), split)


def gives_reference(text: str, reference: str, beside: Iterable[str] = ()) -> Finding:
    """For an id such as CS-1042, which may also be `cs 1042`, `#1042` or `1042`. Those of `beside` may be there too."""
    (prefix, number), named = _parts(reference), {_parts(one)[1] for one in (reference, *beside)}
    # After its prefix it may follow any punctuation. Without, it must not be the end of another number or id.
    start = rf"(?:(?<![^\W_])({prefix.casefold()}(?: ?- ?|[ _])?#?)|(?<![\w$-])(?<!\d\.)(#?))"
    pattern = re.compile(rf"{start}(\d{{1,20}})(?!\w|[.:]\d|-\d+\b)")

    def split(line: str) -> tuple[list[Mention], list[Mention]]:
        days = [one for one in mentions(line) if one.kind == "day"]
        found = [
            Mention("other", *match.span(), (int(match[3]), bool(match[1] or match[2])))
            for match in pattern.finditer(line)
            if match[1] or not any(one.covers(match.start()) for one in days)
        ]
        allowed = [one for one in found if one.readings[0] in named]
        alike = [one for one in found if one in allowed or len(str(one.readings[0])) == len(str(number))]
        near = (one for one in alike if allowed and _is_near(one.readings[0], number))
        others = [
            *(one for one in found if one.readings[1]),
            *(one for one in near if not _YEAR.fullmatch(one.within(line))),
            *_listed_with(line, alike, allowed),
        ]
        return [one for one in found if one.readings[0] == number], [one for one in others if one not in allowed]

    return _judged(text, reference, split)


def _parts(reference: str) -> tuple[str, int]:
    prefix = reference.rstrip("0123456789")
    return prefix.rstrip("-"), int(reference.removeprefix(prefix))


def _is_near(reading: object, number: int) -> bool:
    return isinstance(reading, int) and abs(reading - number) <= 10 ** (len(str(number)) - 2)


def _is_of_a_size(reading: object, cents: int) -> bool:
    return isinstance(reading, int) and abs(cents) <= 10 * abs(reading) <= 100 * abs(cents)


def _as_time(line: str, number: Mention) -> Mention:
    """`14.30`, and a number after "at", are times where a time is looked for."""
    spelt = number.within(line)
    after_at = line.endswith("at ", 0, number.start) and not line[: number.start - 3][-1:].isalpha()
    found = re.fullmatch(r"(\d\d?)\.([0-5]\d)", spelt) or (after_at and re.fullmatch(r"(\d\d?)([0-5]\d)?", spelt))
    times = mentions(f"{found[1]}:{found[2] or '00'}") if found else []
    return number._replace(kind="time", readings=times[0].readings) if times and times[0].kind == "time" else number


def _listed_with(
    line: str, found: Sequence[Mention], right: Sequence[Mention], joins: str = _LIST
) -> Iterator[Mention]:
    """Those that stand in one list with a right one, as in "1200 or 1300"."""
    for a, b in pairwise(found):
        if (a in right) != (b in right) and re.fullmatch(joins, line[a.end : b.start]):
            yield b if a in right else a


def _judged(text: str, wanted: str, split: Callable[[str], tuple[list[Mention], list[Mention]]]) -> Finding:
    """`split` gives a line's mentions of the right value, and all that are of its kind."""
    given, others = False, dict[str, None]()
    for line in map(folded, text.translate(_DASHES).splitlines()):
        right, of_its_kind = split(line)
        given |= bool(right)
        others |= dict.fromkeys(shown(one.within(line)) for one in of_its_kind if one not in right)
    if not given:
        return Finding(False, f"expected {wanted}; the text is {shown(text)}", wanted, text)
    if others:
        return Finding(False, f"expected {wanted} alone; the text also gives {listed(others)}", wanted, text)
    return Finding(True, f"the text gives {wanted}", wanted, text)
