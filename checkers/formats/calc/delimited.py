"""CSV as people save it: the encoding and the separator are found from the content."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from deskproof.checkers.formats.calc.addresses import address
from deskproof.checkers.formats.calc.delimited_values import typed
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, LAST_ROW, Allowance, Refusal, too_much
from deskproof.checkers.formats.calc.values import Sheet

SHEET = "Sheet1"
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f]")
_OTHER_TEXT = re.compile(r'\s*(?:<[?!A-Za-z]|\{\s*["}]|\[\s*[\[{"]|%PDF|\{\\rtf)')
_STATED = re.compile(r'"?sep=(.)"?(?:\r\n?|\n)')
_SAMPLE_BYTES, _SAMPLE_ROWS = 1 << 16, 200
_STRAY_SHARE = 0.03
"""Packed data is about a tenth control characters. Text with fewer is a damaged table, and is told so."""
_IN_A_FIELD = re.compile(r"\d,\d|, ")
"""The commas of decimals and of prose."""


def is_table(data: bytes, name: str) -> bool:
    """Any text is a table of one column, so only there does the name decide."""
    text = data[:_SAMPLE_BYTES].decode(_encoding(data), "replace").rstrip("\x1a")
    if len(_BINARY.findall(text)) > _STRAY_SHARE * len(text) or _OTHER_TEXT.match(text):
        return False
    if name.lower().endswith((".csv", ".tsv")) or _STATED.match(text):
        return True
    return any(lines > 1 and share > 0.5 for share, lines in (_fit(text, one) for one in _SEPARATORS))


def sheet(data: bytes, allowance: Allowance) -> Sheet:
    text = _decoded(data)
    if not text.strip():
        raise Refusal("the file is empty but for white space. Save it again.")
    if stated := _STATED.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _separator(text[:_SAMPLE_BYTES])
    spelt: dict[str, str] = {}
    rows = csv.reader(StringIO(text, newline=None), delimiter=separator, strict=True, skipinitialspace=True)
    try:
        for number, row in enumerate(rows, 1):
            if len(row) > LAST_COLUMN or number > LAST_ROW:
                raise too_much(f"{LAST_ROW:,} rows and {LAST_COLUMN:,} columns")
            allowance.cells(len(row) - row.count(""))
            spelt.update((address(number, column), field) for column, field in enumerate(row, 1) if field)
    except csv.Error as error:
        raise Refusal(
            f"line {rows.line_num} of the CSV is truncated, too long or wrongly quoted ({error}). Save it again."
        ) from None
    return Sheet(typed(spelt, separator))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    return "utf-8" if 4 * max(even, odd) <= len(head) else "utf-16-le" if odd > even else "utf-16-be"


def _decoded(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # Windows saves its own code page with no mark. Text that is UTF-8 up to some damage is not that.
        plain = encoding == "utf-8" and data.decode(errors="ignore").isascii()
        if not plain or "\ufffd" in (text := data.decode("cp1252", "replace")):
            raise Refusal(f"byte {error.start:,} of the CSV is not {error.encoding}. Save it as UTF-8.") from None
    if stray := _BINARY.search(text := text.rstrip("\x1a")):
        line = text.count("\n", 0, stray.start()) + 1
        raise Refusal(f"line {line} of the CSV holds the control character {stray[0]!r}. Remove it, or save it again.")
    return text


def _separator(sample: str) -> str:
    fits = {one: _fit(sample, one) for one in _SEPARATORS}
    best = max(fits.values())
    if best[0] < 0.5 and fits[","][0] < 0.5 and best[1] < 2:
        return ";" if _is_column_of_decimals(sample) else ","
    tied = [one for one in _SEPARATORS if fits[one] == best]
    if len(tied) > 1 and "," in tied and "," not in _IN_A_FIELD.sub("", sample):
        tied.remove(",")
    if len(tied) > 1 and tied[0] != "\t":
        raise Refusal(
            f"it is ambiguous whether {_SEPARATORS[tied[0]]} or {_SEPARATORS[tied[1]]} separate the CSV's columns. "
            f"Add a first line that says which, such as sep={tied[0]}"
        )
    return ";" if tied == [","] and _is_column_of_decimals(sample) else tied[0]


def _is_column_of_decimals(sample: str) -> bool:
    """One heading, and under it nothing but numbers with decimal commas."""
    heading, *lines = sample.strip().splitlines()[:_SAMPLE_ROWS] or [""]
    return "," not in heading and bool(lines) and all(re.fullmatch(r"-?[\d.]*(,\d+)?", line) for line in lines)


def _fit(sample: str, separator: str) -> tuple[float, int]:
    """The share and the number of the lines that it splits into equally many columns, two or more."""
    widths = [len(row) for row in islice(_leniently(sample, separator), _SAMPLE_ROWS) if row]
    lines = max(Counter(width for width in widths if width > 1).values(), default=0)
    return (lines / len(widths) if lines else 0), lines


def _leniently(sample: str, separator: str) -> Iterator[list[str]]:
    """A line that this separator leaves wrongly quoted counts as one column."""
    rows = csv.reader(StringIO(sample, newline=None), delimiter=separator, strict=True, skipinitialspace=True)
    while True:
        try:
            yield from rows
        except csv.Error:
            yield [""]
        else:
            return
