"""PowerPoint's .pptx: slides, each on a layout, which is on a master."""

import posixpath
from functools import cached_property
from itertools import pairwise
from urllib.parse import unquote

from deskproof.checkers.formats import Unreadable, xml
from deskproof.checkers.formats.archive import Archive
from deskproof.checkers.formats.impress.limits import Allowance, damaged, number, too_much
from deskproof.checkers.formats.impress.pptx_colours import FILL_TAGS, Theme, tag
from deskproof.checkers.formats.impress.pptx_shapes import EMU, PLACEHOLDER, ShapeTree, first, text_of
from deskproof.checkers.formats.impress.values import WHITE, Deck, Shape, Slide
from deskproof.checkers.formats.xml import Element

MOST_INHERITED = 2_000
"""Tags in a placeholder or a style that slides inherit from. Each shape that does is charged a search of them."""
_FALSE = ("0", "false")
_ON_A_MASTER = {"ctrTitle": "title", **{kind: kind for kind in ("title", "dt", "ftr", "sldNum", "hdr")}}
"""Any other kind of placeholder inherits from the master's body."""


class _Part:
    def __init__(self, archive: Archive, path: str, file: str) -> None:
        self._archive, self._path, self._file = archive, path, file

    @cached_property
    def root(self) -> Element:
        return xml.parse(self._archive.read(self._path), f"{self._file}: {self._path[:80]}")

    @cached_property
    def links(self) -> dict[str, str]:
        """The path of each part that it refers to, by the link's id, and by `/` and the end of its type."""
        folder, name = posixpath.split(self._path)
        if (path := posixpath.join(folder, "_rels", f"{name}.rels")) not in self._archive:
            return {}
        return {
            key: posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", ""))))
            for link in _Part(self._archive, path, self._file).root
            if link.get("TargetMode") != "External"
            for key in (link.get("Id", ""), "/" + link.get("Type", "").rpartition("/")[2])
        }

    @cached_property
    def placeholders(self) -> dict[str, Element]:
        """By `type` and by `idx`."""
        found: dict[str, Element] = {}
        for shape in self.root.iterfind("{*}cSld/{*}spTree/{*}sp"):
            if (mark := shape.find(PLACEHOLDER)) is not None:
                found.setdefault(f"idx {mark.get('idx', '0')}", _small(shape))
                found.setdefault(mark.get("type", "obj"), shape)
        return found

    @cached_property
    def text_styles(self) -> dict[str, Element]:
        styles = (*self.root.iterfind("{*}txStyles/*"), *self.root.iterfind("{*}defaultTextStyle"))
        return {tag(one): _small(one) for one in styles}

    @cached_property
    def background(self) -> Element | None:
        found = self.root.find("{*}cSld/{*}bg")
        return None if found is None else _small(found)

    @cached_property
    def roles(self) -> Element | None:
        return next(
            (one for path in ("{*}clrMapOvr/{*}overrideClrMapping", "{*}clrMap") for one in self.root.iterfind(path)),
            None,
        )


class _Package:
    def __init__(self, archive: Archive, name: str) -> None:
        self._archive, self._name, self._allowance = archive, name, Allowance()
        self._shared: dict[str, _Part] = {}
        self._themes: dict[_Part | None, Theme] = {}
        self._behind: dict[_Part, tuple[Shape, ...]] = {}
        main = self._linked(_Part(archive, "", name), "officeDocument")
        if main is None or tag(main.root) != "presentation":
            raise Unreadable("this archive is not a presentation", "Give an .odp, .fodp or .pptx file.")
        self._main = main

    def deck(self) -> Deck:
        slides: list[Slide] = []
        for listed in self._main.root.iterfind("{*}sldIdLst/{*}sldId"):
            link = next((str(value) for name, value in listed.items() if str(name).endswith("}id")), "")
            if link not in self._main.links:
                raise damaged(f"its slide {len(slides) + 1} is missing")
            slides.append(self._slide(_Part(self._archive, self._main.links[link], self._name)))
        if not slides:
            raise damaged("it has no slide")
        if (size := self._main.root.find("{*}sldSz")) is None:
            return Deck(tuple(slides))
        return Deck(tuple(slides), *(round(number(size.get(side, "0")) / EMU) for side in ("cx", "cy")))

    def _slide(self, slide: _Part) -> Slide:
        if tag(slide.root) != "sld":
            raise damaged("one of its slides is some other part")
        layout = self._linked(slide, "slideLayout")
        master = self._linked(layout, "slideMaster")
        parts, drawn = [one for one in (slide, layout, master) if one], self._linked(master, "theme")
        if drawn not in self._themes:
            self._themes[drawn] = Theme(drawn.root if drawn else None)
        theme = self._themes[drawn]
        theme.roles = next((one.roles for one in parts if one.roles is not None), None)

        def inherited(mark: Element | None) -> tuple[list[Element], list[Element]]:
            if mark is None or layout is None or master is None:
                return [], list(self._main.text_styles.values())
            own, kind = layout.placeholders, mark.get("type", "obj")
            near = own.get(f"idx {mark.get('idx')}", own.get(kind))
            general = _ON_A_MASTER.get(kind, "body")
            style = master.text_styles.get(f"{general}Style", master.text_styles.get("otherStyle"))
            shapes = [one for one in (near, master.placeholders.get(general)) if one is not None]
            return shapes, [] if style is None else [style]

        behind: tuple[Shape, ...] = ()
        for above, part in pairwise(parts):
            if above.root.get("showMasterSp") in _FALSE:
                break
            if part not in self._behind:
                self._behind[part] = ShapeTree(theme, inherited, self._allowance, placeholders=False).shapes(part.root)
            behind = self._behind[part] + behind
        self._allowance.slide(behind)
        shapes = ShapeTree(theme, inherited, self._allowance, placeholders=True).shapes(slide.root)
        return Slide(shapes, _background(parts, theme), slide.root.get("show") in _FALSE, self._notes(slide), behind)

    def _notes(self, slide: _Part) -> str:
        if (path := slide.links.get("/notesSlide")) is None:
            return ""
        body = _Part(self._archive, path, self._name).root.iterfind("{*}cSld/{*}spTree/{*}sp")
        text = "\n".join(text_of(one) for one in body if one.find(f"{PLACEHOLDER}[@type='body']") is not None)
        self._allowance.letters(len(text))
        return text

    def _linked(self, part: _Part | None, kind: str) -> _Part | None:
        if part is None or (path := part.links.get(f"/{kind}")) is None:
            return None
        return self._shared.setdefault(path, _Part(self._archive, path, self._name))


def deck(archive: Archive, name: str) -> Deck:
    return _Package(archive, name).deck()


def _small(element: Element) -> Element:
    if sum(1 for _ in element.iter()) > MOST_INHERITED:
        raise too_much(f"{MOST_INHERITED:,} tags in one placeholder, background or style")
    return element


def _background(parts: list[_Part], theme: Theme) -> str:
    given = [one.background for one in parts if one.background is not None][:1]
    if (reference := first(given, "{*}bgRef")) is not None:
        return theme.referred(reference).fill or WHITE
    fills = (fill for one in given for holder in one.iterfind("{*}bgPr") for fill in holder.iterchildren(*FILL_TAGS))
    return next((theme.paint(fill).fill for fill in fills), "") or WHITE
