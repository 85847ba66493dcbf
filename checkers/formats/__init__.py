"""Readers of other programs' files. They give plain values, start nothing and change no byte."""

from deskproof.apps.errors import Damaged


class Unreadable(Damaged):
    """Truncated, encrypted, empty, of another format or past a limit. The message names the file and says which."""
