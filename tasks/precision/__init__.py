"""Tasks that need the pointer in just the right place."""
