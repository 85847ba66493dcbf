"""Falling blocks, with a preview of the next pieces."""
