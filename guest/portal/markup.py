"""The portal's pages as HTML. Only `_tag` makes markup, and it escapes all that it is given."""

from collections.abc import Collection
from functools import cache
from html import escape
from importlib.resources import files
from urllib.parse import urlencode

from deskproof.guest.portal.state import OPTIONAL, SETTINGS_PATH, Page, Row, Section, Site

ICON_PATH = "/favicon.svg"
_EMPTY = ("meta", "link", "img", "input")
_PURPOSES = {
    "preferences": "Remember your layout and region.",
    "analytics": "Count visits, so that we can see which pages are read.",
    "advertising": "Let our partners show you offers on other sites.",
}


class _Markup(str):
    pass


def page_html(site: Site, path: str, *, asking: bool) -> str:
    return _document(site, site.title(path), path, _page(site.pages[path]), _banner(site, path) if asking else "")


def missing_html(site: Site) -> str:
    page = Page("Page not found", "There is no page at this address. The menu above leads to all that we have.")
    return _document(site, f"{page.heading} - {site.name}", "/", _page(page), "")


def settings_html(site: Site, back: str, ticked: Collection[str]) -> str:
    def choice(title: str, purpose: str, **box: str | bool) -> _Markup:
        return _tag("label", _tag("input", type="checkbox", **box), _tag("span", title, _tag("small", purpose)))

    choices = [choice("Necessary", "Keep the site working, and remember this choice.", checked=True, disabled=True)]
    choices += [choice(kind.title(), _PURPOSES[kind], name=kind, checked=kind in ticked) for kind in OPTIONAL]
    # Enter in a form presses its first button, which must be the one that the boxes belong to.
    buttons = _button("Save choices", "ticked", "s"), _button("Refuse optional cookies", "none", "r", "quiet")
    form = _form(back, *choices, _tag("div", *buttons, class_="buttons"))
    heading = _page(Page("Cookie settings", f"Choose which cookies {site.name} may store in your browser."))
    return _document(site, site.title(SETTINGS_PATH), back, [*heading, _tag("section", form)], "")


def icon_svg(site: Site) -> str:
    square = _tag("rect", width="32", height="32", rx="6", fill=site.colour)
    style = "font: bold 21px sans-serif; text-anchor: middle"
    letter = _tag("text", site.name[:1], x="16", y="24", fill="#fff", style=style)
    return _tag("svg", square, letter, xmlns="http://www.w3.org/2000/svg", viewBox="0 0 32 32")


def _tag(tag: str, /, *children: str, **attributes: str | bool) -> _Markup:
    """An attribute that is False is left out. `class_` and `aria_label` stand for `class` and `aria-label`."""
    stated = "".join(
        f" {name.rstrip('_').replace('_', '-')}" + ("" if value is True else f'="{escape(value)}"')
        for name, value in attributes.items()
        if value is not False
    )
    inside = "".join(child if isinstance(child, _Markup) else escape(child) for child in children)
    return _Markup(f"<{tag}{stated}>" + ("" if tag in _EMPTY else f"{inside}</{tag}>"))


def _document(site: Site, title: str, path: str, content: list[_Markup], banner: str) -> str:
    head = _tag("meta", charset="utf-8"), _tag("title", title), _tag("link", rel="icon", href=ICON_PATH), _style()
    brand = _tag("a", _tag("img", src=ICON_PATH, alt=""), site.name, href="/", class_="brand")
    menu = _tag("nav", *(_tag("a", link.text, href=link.to) for link in site.menu))
    settings = _tag("a", "Cookie settings", href=_settings(path)) if site.asks_consent else ""
    parts = _tag("header", _tag("div", brand, menu)), _tag("main", *content)
    page = _tag("div", *parts, _tag("footer", _tag("span", f"© {site.name}"), settings), inert=bool(banner))
    body = _tag("body", page, banner, style=f"--brand: {site.colour}")
    return "<!doctype html>" + _tag("html", _tag("head", *head), body, lang="en")


@cache
def _style() -> _Markup:
    return _tag("style", _Markup(files("deskproof.guest.portal").joinpath("style.txt").read_text("utf-8")))


def _page(page: Page) -> list[_Markup]:
    facts = [_tag("div", _tag("dt", label), _tag("dd", value)) for label, value in page.facts]
    top = [_tag("h1", page.heading), _tag("p", page.summary, class_="summary")]
    return [*top, *([_tag("dl", *facts)] if facts else []), *map(_section, page.sections)]


def _section(section: Section) -> _Markup:
    parts = [_tag("h2", section.heading), *(_tag("p", text) for text in section.paragraphs)]
    if section.rows:
        header = _tag("tr", *(_tag("th", column) for column in section.columns))
        parts.append(_tag("table", header, *map(_row, section.rows)))
    return _tag("section", *parts)


def _row(row: Row) -> _Markup:
    cells = (_tag("a", text, href=row.to) if row.to and not at else text for at, text in enumerate(row.cells))
    return _tag("tr", *(_tag("td", cell) for cell in cells))


def _banner(site: Site, path: str) -> _Markup:
    words = f"{site.name} uses necessary cookies, and optional ones for preferences, analytics and advertising."
    manage = _tag("a", "Manage cookies", href=_settings(path), accesskey="m")
    form = _form(path, _tag("div", manage, _button("Accept all", "all", "a"), class_="buttons"))
    parts = _tag("h2", "We value your privacy"), _tag("p", words), form
    box = _tag("div", *parts, class_="banner", role="dialog", aria_modal="true", aria_label="Cookie consent")
    return _tag("div", box, class_="cover")


def _form(back: str, *parts: str) -> _Markup:
    return _tag("form", *parts, method="post", action=_settings(back))


def _button(text: str, accepts: str, key: str, look: str | bool = False) -> _Markup:
    return _tag("button", text, name="accept", value=accepts, accesskey=key, class_=look)


def _settings(back: str) -> str:
    return f"{SETTINGS_PATH}?{urlencode({'back': back})}"
