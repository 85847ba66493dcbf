"""Proves that tasks are graded rightly. docs/reference/audit.md says how."""
