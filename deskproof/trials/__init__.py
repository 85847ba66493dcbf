"""Trials of agents: running them, judging their records, and reading the results."""
