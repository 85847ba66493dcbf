"""Harbour Cases: a case tracker with a paged list, a board and a page for each case."""
