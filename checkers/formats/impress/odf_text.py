"""The text of an OpenDocument shape."""

import re
from collections.abc import Iterator

from deskproof.checkers.formats.impress.limits import Allowance, number
from deskproof.checkers.formats.impress.odf_styles import (
    DRAW,
    OFFICE,
    TABLE,
    TEXT,
    Properties,
    Styles,
    colour,
    inheriting,
    length,
    percent,
)
from deskproof.checkers.formats.impress.values import CLEAR, POINT, vanishes
from deskproof.checkers.formats.xml import Element

_PARAGRAPHS = (f"{TEXT}p", f"{TEXT}h")
_HOLDERS = (
    *(f"{TEXT}list", f"{TEXT}list-item", f"{TEXT}list-header", f"{DRAW}text-box", f"{DRAW}image"),
    *(f"{TABLE}table{part}" for part in ("", "-header-rows", "-row", "-cell")),
)
_SIGNS = {f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


class Text:
    def __init__(self, shape: Element, style: Properties, styles: Styles, allowance: Allowance) -> None:
        self._styles, self._allowance = styles, allowance
        self.sizes, self.inks = set[int](), set[str]()
        lines = ["".join(self._line(paragraph, style)) for paragraph in _paragraphs(shape)]
        self.text = "\n".join(lines) if any(lines) else ""

    def _line(self, paragraph: Element, style: Properties) -> Iterator[str]:
        self._after_space = True
        return self._pieces(paragraph, "paragraph", style)

    def _pieces(self, element: Element, family: str, above: Properties) -> Iterator[str]:
        style = inheriting(above, self._styles.named(family, element.get(f"{TEXT}style-name")))
        yield self._run(element.text, style)
        for child in element:
            if child.tag == f"{TEXT}s" or child.tag in _SIGNS:
                self._allowance.letters(count := max(int(number(child.get(f"{TEXT}c", "1"))), 1))
                self._after_space = False
                yield _SIGNS.get(child.tag, " ") * count
            elif not child.tag.startswith(OFFICE):
                yield "".join(self._pieces(child, "text", style))
            yield self._run(child.tail, style)

    def _run(self, letters: str | None, style: Properties) -> str:
        """White space in the XML counts as one space, and as none at the start of a paragraph."""
        run = _WHITE_SPACE.sub(" ", letters or "")
        if run := run.removeprefix(" ") if self._after_space else run:
            self._allowance.letters(len(run))
            self._after_space = run.endswith(" ")
        if run.strip():
            size = style.get("size", "18pt")
            self.sizes.add(round(POINT * (percent(size) * 0.18 if "%" in size else length(size) * 72 / 2540)))
            self.inks.add(_ink(style))
        return run


def _ink(style: Properties) -> str:
    if style.get("automatic") == "true" or "ink" not in style:
        return ""
    ink, highlight = colour(style["ink"]), style.get("highlight", "transparent")
    is_lost = highlight != "transparent" and vanishes(ink, colour(highlight))
    return CLEAR if is_lost or percent(style.get("ink-opacity", "100%")) < 50 else ink


def _paragraphs(holder: Element) -> Iterator[Element]:
    for child in holder:
        if child.tag in _PARAGRAPHS:
            yield child
        elif child.tag in _HOLDERS:
            yield from _paragraphs(child)
