"""The Chrome reader against itself on a tenth of the input."""

import gc
import os
import tempfile
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Ratio, Sample, in_turns
from deskproof.checkers.formats.chrome import Bookmark, BookmarkFolder, Cookie, Profile, Tab, Visited, read_path
from deskproof.checkers.formats.chrome.values import BAR, MOBILE, OTHER
from deskproof.fixtures.document import Document

PAGES = 5_000
ROUNDS = 7


def write_profile(folder: str, pages: int) -> str:
    """With a fifth as many bookmarks and cookies, and a fiftieth as many tabs."""
    visits = [Visited(f"http://site{n % 97}.test/page/{n}", f"Page {n}", 10**16 - n) for n in range(pages)]
    marks = tuple(Bookmark(page.title, page.url) for page in visits[::5])
    profile = Profile(
        bookmarks=(BookmarkFolder(BAR, marks), BookmarkFolder(OTHER), BookmarkFolder(MOBILE)),
        history=tuple(visits),
        cookies=tuple(Cookie(f"site{n}.test", "id", str(n), 10**16, None) for n in range(pages // 5)),
        tabs=tuple(Tab(page.url, page.title) for page in visits[::50]),
    )
    for name, data in Document("chrome", os.path.join(folder, str(pages)), profile).files().items():
        os.makedirs(os.path.dirname(name), exist_ok=True)
        with open(name, "wb") as file:
            file.write(data)
    return os.path.join(folder, str(pages))


def timed(path: str) -> Sample:
    gc.collect()
    began = time.process_time()
    read_path(path)
    return (1000 * (time.process_time() - began),)


def ratios() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        large, small = (partial(timed, write_profile(folder, pages)) for pages in (10 * PAGES, PAGES))
        yield Ratio("Chrome: 50,000 / 5,000 pages of history", *in_turns(large, small, ROUNDS)[0], "ms", 12)
