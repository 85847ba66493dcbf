import json
import os
from fractions import Fraction
from pathlib import Path

import pytest

from deskproof.checkers.formats.gnucash import as_json, as_lines, read_path, recognises
from deskproof.checkers.gnucash import differences

CORPUS = os.environ.get("DESKPROOF_CORPUS")
BOOKS = sorted(Path(CORPUS, "gnucash").glob("*.gnucash")) if CORPUS else []


def facts(book):
    accounts = {
        path: (one["type"], one["commodity"], Fraction(one["balance"])) for path, one in book["accounts"].items()
    }
    transactions = [
        (
            *(one[name] for name in ("guid", "date", "num", "description")),
            sorted(
                (s["account"], Fraction(s["value"]), Fraction(s["quantity"]), s["memo"], s["reconcile"])
                for s in one["splits"]
            ),
        )
        for one in book["transactions"]
    ]
    return accounts, transactions


if BOOKS:  # pytest reports an empty list of cases as a skipped test.

    @pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.stem)
    def test_a_book_of_the_corpus_reads_as_gnucash_reports_it(path):
        book = read_path(path)
        expected = json.loads(Path(f"{path}.expected.json").read_text(encoding="utf-8"))
        assert facts(json.loads(json.dumps(as_json(book)))) == facts(expected)
        assert recognises(path.read_bytes())
        assert len(as_lines(book)) > len(book.accounts) + len(book.transactions)
        assert not list(differences(book, read_path(path)))
