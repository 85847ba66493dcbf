"""Tasks in which something gets in the way."""
