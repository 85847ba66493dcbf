"""Takes the plain rows of an OpenDocument spreadsheet from its text, which halves the time to read it.

Such a row is shown and not repeated. Each of its cells has only the usual attributes, in Calc's order, and at most one
paragraph with no markup.
"""

import re
from contextlib import suppress

from deskproof.checkers.formats import Unreadable, xml
from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.odf_cells import NOTE, SPACES, TABLE, Entry, entry_of
from deskproof.checkers.formats.xml import Element
from deskproof.checkers.formats.xml_text import GAP, TEXT, WORD, is_usual, unescaped

Rows = list[list[Entry]]

_SPACES = {prefix: SPACES[prefix] for prefix in ("office", "table", "text", "calcext")}
_CELL = re.compile(
    rf'(?: table:style-name="({WORD})"|)'
    rf'(?: table:number-columns-repeated="({WORD})"|)'
    rf'(?: table:formula="({TEXT})"|)'
    rf'(?: office:value-type="(?!date"(?! office:date-value="\d+-))({WORD})"|)'  # A count of days needs the epoch.
    r'(?: office:currency="[A-Z]{3}"|)'
    rf'(?: office:value="({WORD})"|)'
    rf'(?: office:date-value="({WORD})"|)'
    rf'(?: office:time-value="({WORD})"|)'
    rf'(?: office:boolean-value="({WORD})"|)'
    rf'(?: office:string-value="({TEXT})"|)'
    rf'(?: calcext:value-type="({WORD})"|)'
    rf"(?:/>|>{GAP}<text:p>({TEXT})</text:p>{GAP}</table:table-cell>){GAP}",
    re.ASCII,
)
"""Its groups are the `ATTRIBUTES`, and then the paragraph."""
_ROW = re.compile(rf'(?s:(.*?))<table:table-row(?: table:style-name="{WORD}"|)>{GAP}'.encode())
_CELL_START, _ROW_END = b"<table:table-cell", b"</table:table-row>"
_HOLDERS = [f"{TABLE}table{group}" for group in ("", "-row-group", "-header-rows", "-rows")]
_MARK = "plain-rows"
_STAND_IN = f"<{_MARK}><a><a/></a></{_MARK}>".encode()
"""As deep as a row, for the limit on nesting."""


def parse(data: bytes, name: str) -> tuple[Element, dict[Element, Rows]]:
    """The root, with one element in the place of each run of plain rows, and the rows for each of those."""
    xml.admit(data, name)
    if is_usual(data, _SPACES):
        rest, runs = _taken_out(data)
        with suppress(Unreadable):  # The place of the damage is that in the whole text.
            root = xml.parse(rest, name)
            marks = list(filter(_is_in_a_table, root.iter(_MARK)))
            # What looked like a row may be in a comment or in CDATA, and a file may have such marks of its own.
            if len(marks) == len(runs) and rest.count(_MARK.encode()) == 2 * len(runs):
                return root, dict(zip(marks, runs, strict=True))
    return xml.parse(data, name), {}


def _is_in_a_table(mark: Element) -> bool:
    """One within a note is a part of its text."""
    above = [one.tag for one in mark.iterancestors()]
    return bool(above) and above[0] in _HOLDERS and NOTE not in above


def _taken_out(data: bytes) -> tuple[bytes, list[Rows]]:
    *parts, last = data.split(_ROW_END)
    rest: list[bytes] = []
    runs: list[Rows] = []
    entry = _Entries().__getitem__
    for part in parts:
        head, *cells = part.split(_CELL_START)
        try:
            row = list(map(entry, cells)) if (found := _ROW.fullmatch(head)) else None
        except (ValueError, KeyError):
            row = None
        if not found or row is None:
            rest += part, _ROW_END
        elif rest and rest[-1] is _STAND_IN and not found[1].strip(b" \n"):
            runs[-1].append(row)
        else:
            rest += found[1], _STAND_IN
            runs.append([row])
    return b"".join([*rest, last]), runs


class _Entries(dict[bytes, Entry]):
    """By what follows a cell's name, since many are alike. Raises ValueError or KeyError for one that is not plain."""

    def __missing__(self, source: bytes) -> Entry:
        if not (found := _CELL.fullmatch(text := source.decode())):
            raise KeyError(source)
        parts = [part and unescaped(part) for part in found.groups()] if "&" in text else found.groups()
        entry = self[source] = entry_of(parts, quantities.EPOCH)
        return entry
