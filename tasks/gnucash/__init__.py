"""Tasks in GnuCash, and what any such task is made from."""

from deskproof.checkers.formats.gnucash import Book, Transaction
from deskproof.fixtures.gnucash import books
from deskproof.fixtures.gnucash.books import CARD, CHECKING, OPENING, PAYABLE
from deskproof.tasks.pages.gnucash import TYPES, BookPage

__all__ = ["CARD", "CHECKING", "OPENING", "PAYABLE", "TYPES", "Book", "BookPage", "Transaction", "books"]
