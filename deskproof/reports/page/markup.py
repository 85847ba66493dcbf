"""The only way in which the page is put together, so that all text is escaped unless it is markup made here."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias

from deskproof.checkers.words import printable

_VOID = ("img", "input", "meta", "link")
_COLOURS = {"pass": "full_pass", "fail": "failed", "confirmed": "full_pass", "refused": "failed"}


class Html(str):
    """Markup that is safe as it stands."""


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(element: str, /, *content: Content, **attributes: object) -> Html:
    """`class_` gives `class`, and `data_t` gives `data-t`. An attribute that is None is left out."""
    named = ((name.rstrip("_").replace("_", "-"), value) for name, value in attributes.items() if value is not None)
    opening = element + "".join(f' {name}="{_escaped(str(value))}"' for name, value in named)
    return Html(f"<{opening}>" if element in _VOID else f"<{opening}>{joined(content)}</{element}>")


def joined(content: Content) -> Html:
    if isinstance(content, str):
        return content if isinstance(content, Html) else Html(_escaped(content))
    return Html("" if content is None else "".join(map(joined, content)))


def table(header: Sequence[Content], rows: Iterable[Sequence[Content]], kind: str | None = None) -> Html:
    head = tag("thead", tag("tr", (tag("th", cell, scope="col") for cell in header)))
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body, class_=kind), class_="wide")


def pill(text: str, kind: str) -> Html:
    return tag("span", text, class_=f"pill {kind}")


def colour(status: str) -> str:
    """For a check's status or a driver's answer: the class of the outcome whose colour it takes."""
    return _COLOURS.get(status, "unknown")


def quiet(*content: Content) -> Html:
    return tag("span", *content, class_="quiet")


def _escaped(text: str) -> str:
    """Spelling out control characters also keeps a right-to-left override from turning the rest of a line round."""
    return escape("\n".join(map(printable, text.split("\n"))))
