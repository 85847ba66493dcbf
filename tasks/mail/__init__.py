"""Tasks in Harbour Mail."""
