"""Proves that tasks are graded rightly. docs/audit.md gives the five rules."""
