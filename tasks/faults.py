"""Finds the line of a task's own code that its author can mend, when that code has raised an exception."""

import inspect
import os
from collections.abc import Collection
from traceback import extract_tb

from deskproof.core.errors import TaskError
from deskproof.tasks.screen import ScreenError

Place = tuple[str | None, int | None]
"""A file, and a line of it."""


def defined_at(function: object) -> Place:
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    return (code.co_filename, code.co_firstlineno) if code else (None, None)


def task_error(error: BaseException, lead: str, folders: Collection[str], otherwise: Place) -> TaskError:
    """At the last line that ran in one of the folders. If that called other code, the cause says where it ended."""
    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    file, line = next((one for one in reversed(places) if os.path.dirname(one[0]) in folders), otherwise)
    cause = f"{lead} {type(error).__name__}: {error}".removesuffix(": ").removesuffix(".")
    if places and places[-1] != (file, line) and not isinstance(error, ScreenError):
        cause += " (from {}, line {})".format(*places[-1])
    return TaskError(cause, file=file, line=line)
