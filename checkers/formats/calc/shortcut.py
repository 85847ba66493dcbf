"""Reads the plain cells of a large sheet without making an element of each, which would take most of the time.

A pattern matches whole, well-formed cells of the commonest shapes. Each run of them is lifted out, and a marker is left
in its place. The XML parser gets all the rest, so it still decides the structure, and reads every unusual cell.

The patterns spell an optional part `(?:…|)`, which the engine runs faster than `(?:…)?`.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import compress, count
from typing import Any

from deskproof.checkers.formats import xml
from deskproof.checkers.formats.calc.limits import MOST_CELLS
from deskproof.checkers.formats.xml import Element

MARKER = "deskproof-run"
SPACE = r"[ \t\r\n]*+"
# Left to the parser: what XML forbids, and white space that it would rewrite.
_LETTERS = r"[^<>&\x00-\x1f\ufffe\uffff{}]*+"
_ESCAPES = (("&lt;", "<"), ("&gt;", ">"), ("&quot;", '"'), ("&apos;", "'"), ("&amp;", "&"))
_DECLARED = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf-8["'])""", re.IGNORECASE)
_BINDING = re.compile(r"""xmlns:([\w.-]+)\s*=\s*["']([^"']*)""")
Fields = tuple[Any, ...]
"""The pattern's groups for one cell. Each is text, or None."""


def _escaped(ends_at: str) -> str:
    plain = _LETTERS.format(ends_at)
    return f"{plain}(?:(?=&)(?:&(?:lt|gt|quot|apos|amp);{plain})+|)"


BARE, TEXT, ATTRIBUTE = _LETTERS.format(""), _escaped(""), _escaped('"')


class Shortened:
    def __init__(
        self, data: bytes, name: str, pattern: re.Pattern[str], prefix: str = "", bound: Mapping[str, str] = {}
    ) -> None:
        """The pattern's named groups are those that may hold escapes.

        `prefix` is the one on its own tag, and `bound` has the namespaces that it takes its prefixes to mean.
        """
        self._runs: dict[str | None, tuple[int, int]] = {}
        self._columns: list[list[Any]] = []
        self.root = xml.parse(self._lift(data, pattern, prefix, bound) or data, name)

    def run(self, marker: Element) -> Iterable[Fields]:
        start, end = self._runs.get(marker.get("n"), (0, 0))
        return zip(*[column[start:end] for column in self._columns], strict=True)

    def _lift(self, data: bytes, pattern: re.Pattern[str], prefix: str, bound: Mapping[str, str]) -> bytes | None:
        if _DECLARED.search(data, 0, 1000) or b"\0" in data[:4]:
            return None
        try:
            parts = pattern.split(data.decode(), MOST_CELLS + 1)
        except UnicodeDecodeError:
            return None
        step = pattern.groups + 1
        gaps = parts[::step]
        ends = [*compress(count(1), gaps[1:-1]), len(gaps) - 1]
        runs = {str(start): (start, end) for start, end in zip([0, *ends], ends, strict=False)}
        rest = "".join([f'{gaps[start]}<{prefix}{MARKER} n="{start}"/>' for start, _ in runs.values()] + gaps[-1:])
        if len(gaps) == 1 or "<![CDATA[" in rest or rest.count(MARKER) != len(runs):
            return None
        if any(bound.get(declared, space) != space for declared, space in _BINDING.findall(rest)):
            return None
        self._runs.update(runs.items())
        self._columns = [parts[group::step] for group in range(1, step)]
        if b"&" in data:
            for group in pattern.groupindex.values():
                self._columns[group - 1] = _unescaped(self._columns[group - 1])
        return rest.encode()


def _unescaped(column: list[Any]) -> list[Any]:
    if "&" not in "".join(filter(None, column)):
        return column
    return [_plain(text) if text and "&" in text else text for text in column]


def _plain(text: str) -> str:
    for escape, letter in _ESCAPES:
        text = text.replace(escape, letter)
    return text
