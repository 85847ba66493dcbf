"""The number format that each cell style of an OpenDocument spreadsheet comes to."""

from collections.abc import Iterable, Iterator
from itertools import islice

from deskproof.checkers.formats.calc.number_formats import GENERAL, respelt
from deskproof.checkers.formats.calc.odf_cells import OFFICE, STYLE
from deskproof.checkers.formats.xml import Element

NUMBER = "{urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0}"
_GROUPS = (f"{OFFICE}styles", f"{OFFICE}automatic-styles")
_MOST_DIGITS = 30
_MOST_PARENTS = 100
# Short, and then long.
_PARTS = {
    "day": ("d", "dd"),
    "month": ("m", "mm"),
    "year": ("yy", "yyyy"),
    "day-of-week": ("ddd", "dddd"),
    "quarter": ("q", "qq"),
    "week-of-year": ("ww", "ww"),
    "era": ("g", "ggg"),
    "hours": ("h", "hh"),
    "minutes": ("m", "mm"),
    "seconds": ("s", "ss"),
    "am-pm": ("am/pm", "am/pm"),
    "text-content": ("@", "@"),
    "boolean": ('"TRUE";"TRUE";"FALSE"',) * 2,
}
_USUAL_CONDITIONS = (
    ["value()<=1.7976931348623157E+308"],
    ["value()>=0"],
    ["value()>0", "value()<0"],
    ["value()>0", "value()<0", "value()=0"],
)


class CellFormats(dict[str, str]):
    """By the name of a cell style. Each is worked out when it is first asked for."""

    def __init__(self, roots: Iterable[Element]) -> None:
        """Of two styles of one name, that of the later root counts."""
        styles = [one for root in roots for group in root.iterchildren(*_GROUPS) for one in group]
        self._numbers = {one.get(f"{STYLE}name"): one for one in styles if one.tag.startswith(NUMBER)}
        self._cells = {one.get(f"{STYLE}name"): one for one in styles if one.get(f"{STYLE}family") == "table-cell"}

    def __missing__(self, name: str) -> str:
        code, style = GENERAL, self._cells.get(name)
        for _ in range(_MOST_PARENTS):
            if style is None:
                break
            if (number := self._numbers.get(style.get(f"{STYLE}data-style-name", ""))) is not None:
                code = respelt(self._code(number))
                break
            style = self._cells.get(style.get(f"{STYLE}parent-style-name", ""))
        self[name] = code
        return code

    def _code(self, style: Element) -> str:
        """A format of several sections is its last, with a condition that leads to each of the others."""
        maps = style.findall(f"{STYLE}map")[:3]
        conditions = [one.get(f"{STYLE}condition", "").replace(" ", "") for one in maps]
        sections = []
        for one, condition in zip(maps, conditions, strict=True):
            target = self._numbers.get(one.get(f"{STYLE}apply-style-name"))
            stated = "" if conditions in _USUAL_CONDITIONS else f"[{condition.removeprefix('value()')}]"
            sections.append(stated + ("" if target is None else "".join(_section(target))))
        return ";".join([*sections, "".join(_section(style))])


def _section(style: Element) -> Iterator[str]:
    elapsed = style.get(f"{NUMBER}truncate-on-overflow") == "false"
    for part in islice(style, 64):
        name, text = part.tag.removeprefix(NUMBER), (part.text or "")[:255].replace('"', "'")
        if name in ("text", "currency-symbol"):
            yield f'"{text}"'.replace("%", '"%"' if style.tag == f"{NUMBER}percentage-style" else "%")
        elif name in ("number", "scientific-number", "fraction"):
            yield _digits(part, name)
        elif name in _PARTS:
            code = _PARTS[name][part.get(f"{NUMBER}style") == "long"]
            code += "mm" if part.get(f"{NUMBER}textual") == "true" else ""
            places = _count(part, "decimal-places")
            yield (f"[{code}]" if elapsed else code) + ("." + "0" * places if places else "")
            elapsed = False


def _digits(part: Element, kind: str) -> str:
    grouped, least = part.get(f"{NUMBER}grouping") == "true", _count(part, "min-integer-digits")
    whole = ("0" * least).rjust(4 if grouped else 1, "#")
    whole = f"{whole[:-3]},{whole[-3:]}" if grouped else whole
    if kind == "fraction":
        above, below = ("?" * (_count(part, f"min-{side}-digits") or 1) for side in ("numerator", "denominator"))
        return f"{whole} {above}/{_count(part, 'denominator-value') or below}"
    if part.get(f"{NUMBER}decimal-places") is None and kind == "number" and not grouped and least <= 1:
        return "general"
    places = _count(part, "decimal-places")
    fixed = _count(part, "min-decimal-places", 0 if part.get(f"{NUMBER}decimal-replacement") == "" else places)
    code = whole + ("." + ("0" * fixed).ljust(places, "#") if places else "")
    if kind == "scientific-number":
        return f"{code}e+{'0' * (_count(part, 'min-exponent-digits') or 1)}"
    code += "," * (part.get(f"{NUMBER}display-factor", "").partition(".")[0].count("0") // 3)
    return code + "".join(f'"{one.text or ""}"' for one in islice(part, 8))


def _count(part: Element, name: str, usual: int = 0) -> int:
    """In any namespace: Calc wrote some of these in its own before the standard had them."""
    spelt = next((str(value) for key, value in part.items() if str(key).endswith(f"}}{name}")), "")
    return min(int(spelt), _MOST_DIGITS) if spelt.isdecimal() and len(spelt) < 10 else usual
