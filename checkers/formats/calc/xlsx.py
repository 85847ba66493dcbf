"""Office Open XML workbooks, transitional and strict. Parts are found by their relationships, not by their names."""

import posixpath
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from deskproof.checkers.formats import Unreadable, xml
from deskproof.checkers.formats.archive import Archive
from deskproof.checkers.formats.calc import quantities, xlsx_styles
from deskproof.checkers.formats.calc.limits import MOST_LETTERS, Allowance, damaged
from deskproof.checkers.formats.calc.values import Cell, Contents, Sheet
from deskproof.checkers.formats.calc.xlsx_sheet import TRUE, Shared, SheetReader, unescaped, words
from deskproof.checkers.formats.xml import Element

USUAL_BOOK = "xl/workbook.xml"


class _Link(NamedTuple):
    id: str
    kind: str
    part: str


class Package:
    def __init__(self, archive: Archive, name: str) -> None:
        self.archive, self.name = archive, name

    def tree(self, part: str) -> Element:
        return xml.parse(*self.source(part))

    def source(self, part: str) -> tuple[bytes, str]:
        return self.archive.read(part), f"{self.name}: {ascii(part[:80])[1:-1]}"

    def links(self, part: str) -> list[_Link]:
        folder, file = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{file}.rels")) not in self.archive:
            return []
        return [
            _Link(one.get("Id", ""), one.get("Type", "").rpartition("/")[2], self._part(folder, one.get("Target", "")))
            for one in self.tree(listing)
            if one.get("TargetMode") != "External"
        ]

    def linked(self, links: list[_Link], kind: str, usual: str = "") -> str | None:
        """Writers list parts that they then leave out, and leave out the listing of parts that are there."""
        parts = (*(link.part for link in links if link.kind == kind), usual)
        return next((part for part in parts if part and part in self.archive), None)

    def _part(self, folder: str, target: str) -> str:
        part = posixpath.normpath(posixpath.join(folder, target.replace("\\", "/"))).lstrip("/")
        return part if part in self.archive else unquote(part)


def book(archive: Archive, name: str, allowance: Allowance) -> Contents:
    package = Package(archive, name)
    main = package.linked(package.links(""), "officeDocument", USUAL_BOOK)
    if main is None or main.endswith(".bin") or not (root := package.tree(main)).tag.endswith("workbook"):
        raise Unreadable("this ZIP archive is not an .ods or .xlsx workbook", "Save it as one of those.")
    return _sheets(package, root, package.links(main), allowance), dict(_names(root))


def _names(book: Element) -> Iterator[tuple[str, str]]:
    tabs = book.iterfind("{*}sheets/{*}sheet")
    scopes = {str(place): unescaped(tab.get("name", "")) + "!" for place, tab in enumerate(tabs)}
    for one in book.iterfind("{*}definedNames/{*}definedName"):
        if not (name := one.get("name", "")).startswith("_xlnm."):  # Such as the print range.
            yield f"{scopes.get(one.get('localSheetId', ''), '')}{name}".lower(), one.text or ""


def _sheets(package: Package, book: Element, links: list[_Link], allowance: Allowance) -> Iterator[tuple[str, Sheet]]:
    styles = package.linked(links, "styles", "xl/styles.xml")
    strings = package.linked(links, "sharedStrings", "xl/sharedStrings.xml")
    from_1904 = any(one.get("date1904") in TRUE for one in book.iterchildren("{*}workbookPr"))
    texts = list(map(words, package.tree(strings).iterchildren("{*}si"))) if strings else []
    longest = max(map(len, texts), default=0)
    tree = package.tree(styles) if styles else None
    shared = Shared(
        [Cell("text", unescaped(text)) if text else None for text in texts],
        xlsx_styles.kinds(tree) if tree is not None else {},
        xlsx_styles.codes(tree) if tree is not None else {},
        datetime(1904, 1, 1) if from_1904 else quantities.EPOCH,
        allowance,
    )
    parts = {link.id: link.part for link in links}
    for tab in book.iterfind("{*}sheets/{*}sheet"):
        title = unescaped(tab.get("name", ""))
        link = next((str(value) for key, value in tab.items() if str(key).endswith("}id")), None)
        if link == "":  # Excel lists a macro module as a sheet with no part.
            continue
        if link is None or link not in parts:
            raise damaged(f"the sheet {title[:80]!r} has no part")
        sheet = SheetReader(*package.source(parts[link]), shared).sheet(title)
        if longest * len(sheet.cells) > MOST_LETTERS // 100:
            allowance.copies(sheet.cells.values())
        yield title, _with_extras(replace(sheet, hidden=tab.get("state", "visible") != "visible"), package, parts[link])


def _with_extras(sheet: Sheet, package: Package, part: str) -> Sheet:
    links = package.links(part)
    if notes := package.linked(links, "comments"):
        comments = {
            note.get("ref", ""): "".join(unescaped(words(text)) for text in note.iterchildren("{*}text"))
            for note in package.tree(notes).iterfind("{*}commentList/{*}comment")
        }
        sheet = replace(sheet, comments=comments)
    drawing = package.linked(links, "drawing")
    return replace(sheet, drawings=len(package.tree(drawing))) if drawing else sheet
