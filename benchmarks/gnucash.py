"""The GnuCash reader against piecash, and against itself on a tenth of the input."""

import sqlite3
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from importlib import import_module
from typing import Literal

from benchmarks.measure import Ratio, Sample, compared, on_the_processor, written
from deskproof import read_book
from deskproof.fixtures.company import company
from deskproof.fixtures.gnucash import books
from deskproof.fixtures.rng import Rng

TRANSACTIONS = 5_000
ROUNDS = 5
_ONE_READING = """
import sys, time
from deskproof.checkers.formats.gnucash import from_sqlite, from_xml, read_path
began = time.process_time()
book = read_path(sys.argv[1])
print(1000 * (time.process_time() - began))
"""
Row = tuple[str, list[tuple[str, int]]]


def write_book(folder: str, storage: Literal["xml", "sqlite"], count: int) -> str:
    rng = Rng("benchmark")
    firm, book = company(rng), books.empty_book(rng, storage)
    costs = books.site_costs(book)
    bookings = (
        books.transfer(firm.workday(-n // 4), f"Payment {n}", rng.between(1, 10**5), books.CHECKING, rng.choice(costs))
        for n in range(count)
    )
    return str(written(books.document(books.booked(rng, book, bookings)), f"{folder}/{count}.{storage}"))


def with_every_version(path: str) -> None:
    """piecash wants the version of each table, which GnuCash adds when it first opens a seeded book."""
    versions = import_module("piecash.core.session").version_supported["3.7"]
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany("INSERT OR IGNORE INTO versions VALUES (?, ?)", versions.items())


def by_deskproof(path: str) -> list[Row]:
    return [
        (one.description, [(split.account, split.value.numerator) for split in one.splits])
        for one in read_book(path).transactions.values()
    ]


def by_piecash(path: str) -> list[Row]:
    with warnings.catch_warnings(action="ignore"), import_module("piecash").open_book(path) as book:
        return [
            (one.description, [(split.account.fullname, split.value.as_integer_ratio()[0]) for split in one.splits])
            for one in book.transactions
        ]


def timed_afresh(path: str) -> Sample:
    """In one process a small book would reuse the memory of the round before, and a large one could not."""
    return (float(subprocess.check_output([sys.executable, "-P", "-c", _ONE_READING, path])),)


def ratios() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        for storage in ("xml", "sqlite"):
            small, large = (write_book(folder, storage, count) for count in (TRANSACTIONS, 10 * TRANSACTIONS))
            readings = partial(timed_afresh, large), partial(timed_afresh, small)
            yield compared(f"GnuCash {storage}: 50,000 / 5,000 transactions", *readings, ROUNDS, most=12)
        with_every_version(small)
        if sorted(by_deskproof(small)) != sorted(by_piecash(small)):
            raise AssertionError("the two readers differ")
        readings = (partial(on_the_processor, read, small) for read in (by_deskproof, by_piecash))
        yield compared("GnuCash sqlite: 5,000 transactions / piecash", *readings, ROUNDS, most=1 / 15)
