"""The Chrome reader against itself on a tenth of the input."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Ratio, compared, on_the_processor, written
from deskproof import read_profile
from deskproof.checkers.formats.chrome import Bookmark, BookmarkFolder, Cookie, Profile, Tab, Visited
from deskproof.checkers.formats.chrome.values import BAR, MOBILE, OTHER
from deskproof.fixtures.document import Document

PAGES = 5_000
ROUNDS = 7


def write_profile(folder: str, pages: int) -> Path:
    """With a fifth as many bookmarks and cookies, and a fiftieth as many tabs."""
    visits = [Visited(f"http://site{n % 97}.test/page/{n}", f"Page {n}", 10**16 - n) for n in range(pages)]
    marks = tuple(Bookmark(page.title, page.url) for page in visits[::5])
    profile = Profile(
        bookmarks=(BookmarkFolder(BAR, marks), BookmarkFolder(OTHER), BookmarkFolder(MOBILE)),
        history=tuple(visits),
        cookies=tuple(Cookie(f"site{n}.test", "id", str(n), 10**16, None) for n in range(pages // 5)),
        tabs=tuple(Tab(page.url, page.title) for page in visits[::50]),
    )
    return written(Document("chrome", "chrome", profile), f"{folder}/{pages}")


def ratios() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        large, small = (partial(on_the_processor, read_profile, write_profile(folder, n)) for n in (10 * PAGES, PAGES))
        yield compared("Chrome: 50,000 / 5,000 pages of history", large, small, ROUNDS, most=12)
