"""`History`: the pages that chrome://history lists, and the files that chrome://downloads does."""

from deskproof.checkers.formats.chrome.values import Download, DownloadState, Visited
from deskproof.checkers.formats.sqlite import database

CHAIN_END = 0x20000000
STATES: dict[int, DownloadState] = {0: "in progress", 1: "complete", 2: "cancelled", 4: "interrupted"}

# Chrome leaves out the steps of a redirect, visits in frames (3, 4), and those that a search keyword implies (10).
_PAGES = f"""
SELECT CAST(ifnull(urls.url, '') AS TEXT), CAST(ifnull(title, '') AS TEXT),
    group_concat(CAST(ifnull(visit_time, 0) AS INTEGER))
FROM visits JOIN urls ON urls.id = visits.url
WHERE NOT hidden AND transition & {CHAIN_END} AND transition & 255 NOT IN (3, 4, 10)
GROUP BY 1
"""
_CHAINS = "SELECT id, CAST(ifnull(url, '') AS TEXT) FROM downloads_url_chains ORDER BY chain_index"
# One with no name was given up before it was saved, and a transient one is Chrome's own.
_DOWNLOADS = """
SELECT id, CAST(target_path AS TEXT), CAST(ifnull(received_bytes, 0) AS INTEGER),
    CAST(ifnull(start_time, 0) AS INTEGER), state
FROM downloads WHERE NOT transient AND target_path != '' ORDER BY id
"""


def read_history(data: bytes, name: str) -> tuple[tuple[Visited, ...], tuple[Download, ...]]:
    with database(data, name) as connection:
        pages = [_visited(*row) for row in connection.execute(_PAGES)]
        final = dict(connection.execute(_CHAINS))
        downloads = tuple(
            Download(final.get(key, ""), parts[-1], size, started, STATES.get(state, "interrupted"), parts[-2])
            for key, path, size, started, state in connection.execute(_DOWNLOADS)
            if (parts := _parts(path))
        )
    return tuple(sorted(pages, key=lambda page: (-page.last_visit, page.url))), downloads


def _visited(url: str, title: str, times: str) -> Visited:
    *earlier, last = sorted(map(int, times.split(",")))
    return Visited(url, title, last, tuple(earlier))


def _parts(path: str) -> list[str]:
    """At least two. The profile may come from Windows."""
    return ["", *path.split("/" if path.startswith("/") or "\\" not in path else "\\")]
