"""Opens a SQLite file from its bytes, so that no lock is taken and nothing appears beside it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count

from deskproof.checkers.formats import SQLITE_MAGIC, Unreadable

_HEADER = 100
_LONGEST_VALUE = 16 << 20
_STEPS_A_TICK = 100_000
_MOST_TICKS = 2_000
"""A view or a damaged index can make a query run for ever."""


@contextmanager
def database(data: bytes, name: str) -> Iterator[sqlite3.Connection]:
    """Any error of SQLite within the block becomes Unreadable."""
    if not data.startswith(SQLITE_MAGIC):
        raise Unreadable("not a SQLite database" if data else "the file is empty", file=name)
    page = int.from_bytes(data[16:18])
    # SQLite would fill a short last page with zeros, and read wrong values from it. 1 stands for 65,536.
    if len(data) < _HEADER or len(data) % (page if page > 1 else 1 << 16):
        raise Unreadable("the database is truncated: it ends within a page", "Copy it again.", file=name)
    ticks = count()
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            # Bytes 18 and 19 ask for a write-ahead log, which a database in memory cannot have.
            plain = data[18:20] == b"\1\1"
            connection.deserialize(data if plain else b"".join((data[:18], b"\1\1", memoryview(data)[20:])))
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
            connection.text_factory = lambda text: text.decode(errors="replace")
            connection.set_progress_handler(lambda: next(ticks) > _MOST_TICKS, _STEPS_A_TICK)
            connection.execute("PRAGMA trusted_schema = OFF")
            yield connection
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise Unreadable(f"the database is truncated or damaged ({error})", file=name) from None
