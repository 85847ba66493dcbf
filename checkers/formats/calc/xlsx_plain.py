"""Takes the plain cells of a sheet of an .xlsx from its text, which saves a quarter of the time to read it.

A plain cell has an address, and either nothing or a value with at most a formula of its own.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from deskproof.checkers.formats import Unreadable, xml
from deskproof.checkers.formats.xml import PlainElement
from deskproof.checkers.formats.xml_text import TEXT, is_utf8, unescaped

Entry = tuple[str, str | None, str | None, str | None, str | None, str | None]
"""A cell's address, style, type, formula without its `=`, value and inline text."""
MARK = "plain-cells"

_CELL = re.compile(
    r'<c r="([A-Z]{1,3}+[1-9][0-9]{0,7}+)"(?: s="([0-9]++)"|)(?: t="([a-z]++)"|)'
    rf'(?:/>|>(?:<f(?: aca="false"|)>({TEXT})</f>|)<v>(?!<)({TEXT})</v></c>)()|(?s:.+)'
)
"""Its groups are an `Entry`. Anything else ends the search, with no address."""
_ROW_END = b"</row>"


def branches(data: bytes, name: str, within: str, taken: dict[str, list[Entry]]) -> Iterator[PlainElement]:
    """As `xml.branches`. A `MARK` stands for a row's cells, which are put in `taken` under its attribute `key`."""
    rest = data
    with suppress(Unreadable):
        xml.admit(data, name)
        if is_utf8(data) and b"<!" not in data and MARK.encode() not in data:  # No comment, and no CDATA.
            rest = _taken_out(data, taken)
    try:
        yield from xml.branches(rest, name, within)
    except Unreadable:
        for _ in xml.branches(data, name, within):  # The place of the damage is that in the whole text.
            pass
        raise


def _taken_out(data: bytes, taken: dict[str, list[Entry]]) -> bytes:
    rows = data.split(_ROW_END)
    for place, row in enumerate(rows[:-1]):
        if (start := row.find(b"<c ")) >= 0 and (entries := _entries(row[start:])):
            taken[str(place)] = entries
            rows[place] = row[:start] + f'<{MARK} key="{place}"><v/></{MARK}>'.encode()  # As deep as a cell.
    return _ROW_END.join(rows)


def _entries(source: bytes) -> list[Entry]:
    try:
        cells = _CELL.findall(text := source.decode())
        if "&" in text:
            cells = [tuple(map(unescaped, cell)) for cell in cells]
    except (UnicodeDecodeError, KeyError):
        return []
    return cells if cells[-1][0] and "<v>" in text else []
