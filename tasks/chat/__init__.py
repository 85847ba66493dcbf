"""Tasks in Harbour Chat."""
