"""Removes a folder if this process is killed before it can."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

# Twice, since a program that is being ended with its desktop may write once more.
_SCRIPT = 'read -r _; rm -rf -- "$1"; sleep 10; rm -rf -- "$1"'


@contextmanager
def removed_if_killed(folder: str) -> Iterator[None]:
    """A shell waits on a pipe that only our end closes. In a session of its own, a signal to our group misses it."""
    if os.name != "posix":
        yield
        return
    quiet = subprocess.DEVNULL
    command = ["/bin/sh", "-c", _SCRIPT, "deskproof-janitor", os.path.abspath(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True) as shell:
        try:
            yield
        finally:
            shell.kill()
            shell.wait()
