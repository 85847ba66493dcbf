"""Tasks in GnuCash."""
