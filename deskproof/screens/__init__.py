"""The backends of `Screen`."""
