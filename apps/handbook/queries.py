"""The order of the pages, and what a search finds."""

from collections.abc import Iterator

from deskproof.apps.handbook.state import Handbook, Page
from deskproof.core.text import matches, words_in

_EXCERPT, _LEAD = 12, 3
"""Words in all, and before the one that was found."""


def chapters(state: Handbook) -> dict[str, list[str]]:
    """The ids of each chapter's pages. A stored table has its keys sorted as text, which puts `p10` before `p2`."""
    grouped: dict[str, list[str]] = {}
    for key in sorted(state.pages, key=lambda key: (len(key), key)):
        grouped.setdefault(state.pages[key].chapter, []).append(key)
    return grouped


def reading_order(state: Handbook) -> list[str]:
    return [key for keys in chapters(state).values() for key in keys]


def results(state: Handbook) -> dict[str, str]:
    """An excerpt of each page that has every word of the query. Those that have them in their title come first."""
    pages, query = state.pages, state.query
    found = [key for key in reading_order(state) if matches(query, pages[key].title, *_lines(pages[key]))]
    found.sort(key=lambda key: not matches(query, pages[key].title))
    return {key: _excerpt(pages[key], query.split()) for key in found}


def _lines(page: Page) -> Iterator[str]:
    for section in page.sections:
        yield from (paragraph.removeprefix("- ") for paragraph in section.paragraphs)
        yield from (" · ".join(filter(None, cells)) for cells in (*section.rows, section.columns))
        yield section.heading


def _excerpt(page: Page, wanted: list[str]) -> str:
    words = words_in(max(_lines(page), key=lambda line: sum(matches(one, line) for one in wanted), default=""))
    # Where words have no space between them, what was searched for may run on into the next.
    starts = ("".join(words[at:]).partition(" ")[0] for at in range(len(words)))
    found = (
        any(matches(one, text[: len(word) + len(one) - 1]) for one in wanted)
        for word, text in zip(words, starts, strict=True)
    )
    hit = next((at for at, is_hit in enumerate(found) if is_hit), 0)
    start = max(min(hit - _LEAD, len(words) - _EXCERPT), 0)
    end = start + _EXCERPT
    return f"{'…' if start else ''}{''.join(words[start:end]).rstrip()}{'…' if end < len(words) else ''}"
