import json
from fractions import Fraction
from pathlib import Path

import pytest

from deskproof.checkers.formats.gnucash import as_json, as_lines, may_be, read_path
from deskproof.checkers.gnucash import differences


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


@pytest.mark.corpus("gnucash/*.gnucash")
def test_a_book_of_the_corpus_reads_as_gnucash_reports_it(corpus_file):
    book = read_path(corpus_file)
    expected = json.loads(Path(f"{corpus_file}.expected.json").read_text(encoding="utf-8"))
    assert facts(json.loads(json.dumps(as_json(book)))) == facts(expected)
    assert may_be("", corpus_file.read_bytes())
    assert len(as_lines(book)) > len(book.accounts) + len(book.transactions)
    assert not list(differences(book, read_path(corpus_file)))
