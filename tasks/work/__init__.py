"""The working days: one role a file."""
