"""Takes a book's plain transactions from the text of its XML, which nearly halves the time to read it.

A plain one has its fields in GnuCash's order, and no slot but its day and its notes.
"""

import re
from fractions import Fraction
from functools import lru_cache

from deskproof.checkers.formats.gnucash.stored import StoredSplit, StoredTransaction, amount
from deskproof.checkers.formats.xml_text import GAP, TEXT, WORD, is_usual, unescaped

MARK = "plain-transaction"
"""The attribute of an element that stands for one."""

_SPACES = {prefix: f"http://www.gnucash.org/XML/{prefix}" for prefix in ("gnc", "trn", "split", "slot", "cmdty", "ts")}
_START, _END = b'<gnc:transaction version="2.0.0">', b"</gnc:transaction>"
_STAND_IN = f'<gnc:transaction {MARK}=""><a><a><a><a/></a></a></a>'.encode()
"""As deep as a transaction, for the limit on nesting."""
_GUID, _STAMP = "[0-9a-f]{32}", r"<ts:date>([-:\d]{10} [:\d]{8} [-+]\d{4})</ts:date>" + GAP
_AMOUNT = re.compile(r"([-+]?\d{1,19})(?:\s*/\s*(-?\d{1,19}))?")


def _field(tag: str, content: str, kind: str = "") -> str:
    return f'<{tag} type="{kind}">{content}</{tag}>{GAP}' if kind else f"<{tag}>{content}</{tag}>{GAP}"


def _holding(tag: str, *fields: str) -> str:
    return _field(tag, GAP + "".join(fields))


def _optional(field: str) -> str:
    return f"(?:{field}|)"


_DAY = _field("slot:key", "date-posted"), _field("slot:value", GAP + _field("gdate", f"({WORD})"), "gdate")
_NOTES = _field("slot:key", "notes"), _field("slot:value", f"({TEXT})", "string")
_TRANSACTION = re.compile(
    GAP
    + _field("trn:id", f"({_GUID})", "guid")
    + _holding("trn:currency", _field("cmdty:space", WORD), _field("cmdty:id", f"({WORD})"))
    + _optional(_field("trn:num", f"({TEXT})"))
    + _holding("trn:date-posted", _STAMP)
    + _holding("trn:date-entered", _STAMP)
    + _field("trn:description", f"({TEXT})")
    + _holding("trn:slots", _holding("slot", *_DAY), _optional(_holding("slot", *_NOTES)))
    + f"<trn:splits>{GAP}",
    re.ASCII,
)
_SPLIT = re.compile(
    _holding(
        "trn:split",
        _field("split:id", _GUID, "guid"),
        _optional(_field("split:memo", f"({TEXT})")),
        _optional(_field("split:action", f"({TEXT})")),
        _field("split:reconciled-state", "([a-z])"),
        _optional(_holding("split:reconcile-date", _STAMP)),
        _field("split:value", f"({WORD})"),
        _field("split:quantity", f"({WORD})"),
        _field("split:account", f"({_GUID})", "guid"),
    ),
    re.ASCII,
)


def taken_out(data: bytes) -> tuple[bytes, list[StoredTransaction]]:
    """The text with a stand-in for each plain transaction, and those in their order."""
    if not is_usual(data, _SPACES) or MARK.encode() in data:
        return data, []
    parts, taken = data.split(_END), []
    for place, part in enumerate(parts[:-1]):
        before, start, inside = part.rpartition(_START)
        try:
            if start and (transaction := _transaction(inside.decode())):
                taken.append(transaction)
                parts[place] = before + _STAND_IN
        except (ValueError, KeyError):
            continue
    return _END.join(parts), taken


def _transaction(text: str) -> StoredTransaction | None:
    if not (found := _TRANSACTION.match(text)):
        return None
    guid, currency, num, stamp, _, description, day, notes = found.groups("")
    splits, at = [], found.end()
    while split := _SPLIT.match(text, at):
        memo, action, state, _, value, quantity, account = split.groups("")
        splits.append(
            StoredSplit(account, amount_in(value), amount_in(quantity), unescaped(memo), unescaped(action), state)
        )
        at = split.end()
    if text[at:].rstrip(" \n") != "</trn:splits>":
        return None
    slots = {"date-posted": day, "notes": unescaped(notes)}
    return StoredTransaction(guid, stamp, unescaped(num), unescaped(description), currency, slots, splits)


@lru_cache(maxsize=1024)
def amount_in(text: str) -> Fraction:
    if not (found := _AMOUNT.fullmatch(text)):
        raise ValueError(f"{text[:40]!r} is not an amount")
    return amount(int(found[1]), int(found[2] or 1))
