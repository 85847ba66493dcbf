"""The cascade: an element's attributes, then style sheets, then its `style`. tinycss2 parses them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import tinycss2
from tinycss2.color3 import RGBA, parse_color

from deskproof.checkers.formats.inkscape.limits import MOST_SELECTORS, Allowance, invalid, too_much, unsupported
from deskproof.checkers.formats.xml import Element
from deskproof.checkers.words import shown

Style = dict[str, str]

INHERITED = {
    "fill": "black",
    "fill-opacity": "1",
    "color": "black",
    "visibility": "visible",
    "font-size": "medium",
    "stroke": "none",
    "stroke-linecap": "butt",
    "stroke-opacity": "1",
    "stroke-width": "1",
    **dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), "none"),
}
OWN = {
    "display": "inline",
    "opacity": "1",
    "mix-blend-mode": "normal",
    "stop-color": "black",
    "stop-opacity": "1",
    **dict.fromkeys(("clip-path", "mask", "filter"), "none"),
}
"""Both have the properties that are read, each with its value where nothing sets it."""
INITIAL = INHERITED | OWN
_SIMPLE = re.compile(r"(?=.)(\*|[\w-]++)?((?:[.#][\w-]++)*+)")


class _Declared(NamedTuple):
    usual: Style
    important: Style


class _Rule(NamedTuple):
    weight: tuple[int, int, int]
    needs: frozenset[str]
    """A tag, `.class`es and `#id`s."""
    declared: _Declared


class Styles:
    def __init__(self, sheets: Iterable[str], allowance: Allowance) -> None:
        self._allowance = allowance
        self._known: dict[str, _Declared] = {}
        self._rules: list[_Rule] = []
        for sheet in sheets:
            for rule in _rules(allowance.letters(sheet)):
                self._rules.append(rule)
                if len(self._rules) > MOST_SELECTORS:
                    raise too_much(f"{MOST_SELECTORS} selectors")
        self._rules.sort(key=lambda rule: rule.weight)

    def of(self, element: Element, parent: Style) -> Style:
        if (text := element.get("style", "")) not in self._known:
            self._known[text] = _declared(self._allowance.letters(text))
        names = {str(element.tag).rpartition("}")[2], f"#{element.get('id')}"}
        names.update(f".{name}" for name in self._allowance.letters(element.get("class", "")).split())
        declared = [*(rule.declared for rule in self._rules if rule.needs <= names), self._known[text]]
        own = {name: value.strip() for name in INITIAL if (value := element.get(name))}
        for part in (*(one.usual for one in declared), *(one.important for one in declared)):
            own |= part
        style = parent | OWN | {name: parent[name] if value == "inherit" else value for name, value in own.items()}
        if style["color"].lower() == "currentcolor":
            style["color"] = parent["color"]
        self._allowance.letters("".join(value for name, value in style.items() if value != INITIAL[name]))
        return style


def colour(text: str, current: str) -> tuple[str, float]:
    """As `#rrggbb`, with its opacity. Inkscape may add the same colour in a profile's terms."""
    text = current if text.lower() == "currentcolor" else text
    if not isinstance(parsed := parse_color(text.partition("icc-color(")[0]), RGBA):
        raise invalid("a colour", text)
    return "#" + "".join(f"{round(255 * min(max(one, 0), 1)):02x}" for one in parsed[:3]), float(parsed.alpha)


def _rules(sheet: str) -> Iterator[_Rule]:
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "error":
            raise invalid("a style sheet", sheet)
        if rule.type == "at-rule":
            if rule.lower_at_keyword != "font-face":
                raise unsupported(f"the CSS rule {shown('@' + rule.at_keyword)}")
            continue
        declared = _declared(rule.content)
        for selector in tinycss2.serialize(rule.prelude).split(","):
            if not (simple := _SIMPLE.fullmatch(selector.strip())):
                raise unsupported(f"the CSS selector {shown(selector.strip())}")
            tags = {simple[1]} - {None, "*"}
            weight = simple[2].count("#"), simple[2].count("."), len(tags)
            yield _Rule(weight, frozenset((*tags, *re.findall(r"[.#][\w-]+", simple[2]))), declared)


def _declared(source: str | list[Any]) -> _Declared:
    declared = _Declared({}, {})
    for one in tinycss2.parse_declaration_list(source, skip_comments=True, skip_whitespace=True):
        if one.type == "declaration" and one.lower_name in INITIAL and (value := tinycss2.serialize(one.value).strip()):
            (declared.important if one.important else declared.usual)[one.lower_name] = value
    return declared
