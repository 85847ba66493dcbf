"""Starts an outside program so that it reaches its documents and the system's files, and nothing else."""

SETTING = "DESKPROOF_CONFINEMENT"
