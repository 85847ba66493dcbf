"""Starts a supervisor, and lets go of it."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from deskproof.core.errors import DeskproofError
from deskproof.guest.needs import require_desktop


@contextmanager
def isolated_desktop(width: int = 1440, height: int = 900) -> Iterator[dict[str, str]]:
    """Starts a private X11 desktop, and gives the whole environment for a program that is to run on it."""
    require_desktop()
    command = [sys.executable, "-P", "-m", "deskproof.desktop.supervisor", f"{width}x{height}"]
    # In a session of its own, Ctrl+C does not reach it: it ends when its input closes, as that does if we are killed.
    supervisor = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, start_new_session=True
    )
    with supervisor:
        assert supervisor.stdin
        assert supervisor.stdout
        try:
            report = json.loads(supervisor.stdout.readline() or '{"error": "its supervisor ended"}')
            if "error" in report:
                raise DeskproofError(
                    f"The desktop did not start: {report['error']}\n`deskproof doctor` checks this machine."
                )
            yield report["env"]
        finally:
            with suppress(BrokenPipeError):
                supervisor.stdin.write(b"\n")  # Closing is not enough while a forked child of ours holds the pipe too.
            supervisor.wait()
