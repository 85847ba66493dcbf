import sqlite3
from contextlib import closing

import pytest

from deskproof.fixtures.company import company
from deskproof.fixtures.gnucash import books
from deskproof.fixtures.rng import Rng


@pytest.fixture(scope="session")
def written():
    """A seeded book's bytes, by storage."""
    found = {}
    for storage in ("xml", "sqlite"):
        document = books.document(books.company_book(Rng(1), company(Rng(1)), storage))
        found[storage] = document.files()[document.name]
    return found


@pytest.fixture(scope="session")
def altered(written):
    """`altered(script)` gives the SQLite book after some SQL."""

    def alter(script):
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(written["sqlite"])
            database.executescript(script)
            return database.serialize()

    return alter
