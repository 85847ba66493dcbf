"""Whether a text is a plain list of item codes, and so orders one of each and nothing else.

It grades runs of version 1 of RT-06, whose brief asked for the codes alone. Every other word must be a harmless one.
"""

import re
from collections.abc import Iterable, Mapping

from deskproof.checkers.checks import Finding
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, shown
from deskproof.core.text import searchable

_CODE = re.compile(r"(?:(?<![^\W_])|(?<=\b1x))([a-z]{2}) ?[-‐‑‒−_]? ?(\d{4})(?!\d)")
_NUMBERING = re.compile(r"\(?(\d)[.)](?!\d)")
_JUST_ONE = re.compile(r"\b(?:one|1) (?:of )?each(?: of)?\b|\b1 ?[x×](?!\w)|(?:\bx|×|\b(?:qty|quantity):?) ?1\b")
_WORD = re.compile(r"[^\W_]+|[/?]")
"""A stroke offers a choice, and a question orders nothing."""
# fmt: off
_COURTESY = {
    "hi", "hello", "dear", "good", "morning", "please", "kindly", "send", "supply", "we", "i", "would", "like", "to",
    "order", "place", "an", "for", "us", "our", "here", "is", "are", "the", "these", "following", "item", "items",
    "code", "codes", "and", "thanks", "thank", "you", "many", "best", "kind", "regards", "wishes", "sincerely",
    "cheers",
}
# fmt: on


def lists_order(text: str, items: Mapping[str, str], names: Iterable[str] = ()) -> Finding:
    """`items` gives the name of each code, which may stand beside it. `names` may be in a greeting or a signature."""
    harmless = _COURTESY | {word for name in names for word in _words(name)}
    codes: list[str] = []
    last_number = 0
    for line in text.splitlines():
        rest = folded(line)
        here = [f"{letters}-{digits}".upper() for letters, digits in _CODE.findall(rest)]
        # A list's numbers rise, and a quantity is not written with a dot.
        if here and (number := _NUMBERING.match(rest)) and int(number[1]) > last_number:
            last_number, rest = int(number[1]), rest[number.end() :]
        beside = {word for code in here for word in _words(items.get(code, ""))}
        others = [word for word in _words(_JUST_ONE.sub(" ", _CODE.sub(" ", rest))) if word not in harmless | beside]
        if others:
            return Finding(
                False,
                f"expected just the codes {listed(items)}; the text also says {shown(line.strip())}",
                list(items),
                text,
            )
        codes += here
    if sorted(codes) != sorted(items):
        return Finding(False, f"expected the codes {listed(items)}, found {listed(codes)}", list(items), text)
    return Finding(True, f"the text orders {listed(codes)}", list(items), text)


def _words(text: str) -> list[str]:
    return _WORD.findall(searchable(text))
