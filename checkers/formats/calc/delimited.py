"""CSV as people save it: the encoding and the separator are found from the content."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO, StringIO, TextIOWrapper
from itertools import islice

import chardet

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.calc.addresses import address
from deskproof.checkers.formats.calc.delimited_values import typed
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, LAST_ROW, MOST_IN_A_ROW, Allowance, too_much
from deskproof.checkers.formats.calc.values import Sheet

SHEET = "Sheet1"
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f]")
_OTHER_TEXT = re.compile(r'\s*(?:<[?!A-Za-z]|\{\s*["}]|\[\s*[\[{"]|%PDF|\{\\rtf)')
_STATED = re.compile(r'"?sep=(.)"?(?:\r\n?|\n)')
_SAMPLE_BYTES, _SAMPLE_ROWS = 1 << 16, 200
_END_OF_FILE = b"\x1a"
"""Of DOS."""
_IN_A_FIELD = re.compile(r"\d,\d|, ")
"""The commas of decimals and of prose."""


def is_table(data: bytes, name: str) -> bool:
    """Any text is a table of one column, so only there does the name decide."""
    if (stream := _as_text(data[:_SAMPLE_BYTES], "replace")) is None or _OTHER_TEXT.match(text := stream.read()):
        return False
    if name.lower().endswith((".csv", ".tsv")) or _STATED.match(text):
        return True
    return any(lines > 1 and share > 0.5 for share, lines in (_fit(text, one) for one in _SEPARATORS))


def sheet(data: bytes, allowance: Allowance) -> Sheet:
    if (stream := _as_text(data, "strict")) is None:
        raise Unreadable("the CSV holds control characters, so it is not text throughout", "Save it again.")
    spelt: dict[str, str] = {}
    try:
        sample = stream.read(_SAMPLE_BYTES)
        stream.seek(0)
        if stated := _STATED.match(sample):
            stream.readline()
        separator = stated[1] if stated else _separator(sample)
        for number, row in enumerate(_rows(stream, separator), 1):
            if len(row) > LAST_COLUMN or number > LAST_ROW:
                raise too_much(f"{LAST_ROW:,} rows and {LAST_COLUMN:,} columns")
            allowance.cells(len(row) - row.count(""))
            spelt.update((address(number, column), field) for column, field in enumerate(row, 1) if field)
    except UnicodeError:
        raise Unreadable(
            f"the CSV begins as {stream.encoding}, but is cut short or damaged", "Save it again."
        ) from None
    if not stated and not sample.strip() and not spelt:
        raise Unreadable("the file is empty but for white space", "Save it again.")
    is_unicode = stream.encoding.lower().startswith("utf") or data.isascii()
    return Sheet(typed(spelt, separator), code_page=None if is_unicode else stream.encoding)


def _as_text(data: bytes, errors: str) -> TextIOWrapper | None:
    """None if it is no text."""
    data = data.removesuffix(_END_OF_FILE)
    encoding = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1, prefer_superset=True
    )["encoding"]
    return TextIOWrapper(BytesIO(data), encoding, errors) if encoding else None


def _rows(stream: TextIOWrapper, separator: str) -> Iterator[list[str]]:
    """A row is measured as it is read, since its fields would take many times its own room."""
    left = MOST_IN_A_ROW

    def lines() -> Iterator[str]:
        nonlocal left
        while line := stream.readline(left + 1):
            if (left := left - len(line)) < 0:
                raise too_much(f"{LAST_COLUMN:,} columns and {MOST_IN_A_ROW:,} characters in a row")
            if stray := _BINARY.search(line):
                cause = f"line {rows.line_num + 1} of the CSV holds the control character {stray[0]!r}"
                raise Unreadable(cause, "Remove it, or save it again.")
            yield line

    rows = csv.reader(lines(), delimiter=separator, strict=True, skipinitialspace=True)
    try:
        for row in rows:
            left = MOST_IN_A_ROW
            yield row
    except csv.Error as error:
        cause = f"line {rows.line_num} of the CSV is truncated, too long or wrongly quoted ({error})"
        raise Unreadable(cause, "Save it again.") from None


def _separator(sample: str) -> str:
    fits = {one: _fit(sample, one) for one in _SEPARATORS}
    best = max(fits.values())
    if best[0] < 0.5 and fits[","][0] < 0.5 and best[1] < 2:
        return ";" if _is_column_of_decimals(sample) else ","
    tied = [one for one in _SEPARATORS if fits[one] == best]
    if len(tied) > 1 and "," in tied and "," not in _IN_A_FIELD.sub("", sample):
        tied.remove(",")
    if len(tied) > 1 and tied[0] != "\t":
        raise Unreadable(
            f"it is ambiguous whether {_SEPARATORS[tied[0]]} or {_SEPARATORS[tied[1]]} separate the CSV's columns",
            f"Add a first line that says which, such as sep={tied[0]}.",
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
