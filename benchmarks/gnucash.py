"""The GnuCash reader against piecash, and against itself on a tenth of the input."""

import gc
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from importlib import import_module
from typing import Literal

from benchmarks.measure import Ratio, Sample, in_turns
from deskproof.checkers.formats.gnucash import read_path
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
    document = books.document(books.booked(rng, book, bookings))
    with open(path := os.path.join(folder, f"{count}.{storage}"), "wb") as file:
        file.write(document.files()[document.name])
    return path


def with_every_version(path: str) -> None:
    """piecash wants the version of each table, which GnuCash adds when it first opens a seeded book."""
    versions = import_module("piecash.core.session").version_supported["3.7"]
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany("INSERT OR IGNORE INTO versions VALUES (?, ?)", versions.items())


def by_deskproof(path: str) -> list[Row]:
    return [
        (one.description, [(split.account, split.value.numerator) for split in one.splits])
        for one in read_path(path).transactions.values()
    ]


def by_piecash(path: str) -> list[Row]:
    with warnings.catch_warnings(action="ignore"), import_module("piecash").open_book(path) as book:
        return [
            (one.description, [(split.account.fullname, split.value.as_integer_ratio()[0]) for split in one.splits])
            for one in book.transactions
        ]


def timed(read: Callable[[str], object], path: str) -> Sample:
    gc.collect()
    began = time.process_time()
    read(path)
    return (1000 * (time.process_time() - began),)


def timed_afresh(path: str) -> Sample:
    """In one process a small book would reuse the memory of the round before, and a large one could not."""
    return (float(subprocess.check_output([sys.executable, "-P", "-c", _ONE_READING, path])),)


def ratios() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        for storage in ("xml", "sqlite"):
            small, large = (write_book(folder, storage, count) for count in (TRANSACTIONS, 10 * TRANSACTIONS))
            figures = in_turns(partial(timed_afresh, large), partial(timed_afresh, small), ROUNDS)[0]
            yield Ratio(f"GnuCash {storage}: 50,000 / 5,000 transactions", *figures, "ms", 12)
        with_every_version(small)
        if sorted(by_deskproof(small)) != sorted(by_piecash(small)):
            raise AssertionError("the two readers differ")
        figures = in_turns(partial(timed, by_deskproof, small), partial(timed, by_piecash, small), ROUNDS)[0]
        yield Ratio("GnuCash sqlite: 5,000 transactions / piecash", *figures, "ms", 1 / 15)
