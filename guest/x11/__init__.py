"""A client of an X display."""
