"""The process that owns an agent, and ends all that the agent started, however far that forked.

It reads its order as one line of JSON, and stops the agent when its input closes. The agent writes to its standard
error. It prints `started`, or why not, and then the exit status of an agent that ended by itself.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from deskproof.apps.programs.descendants import adopt_orphans, descendants, end_descendants

_GRACE_SECONDS = 1


def main() -> None:
    adopt_orphans()
    if not (line := sys.stdin.buffer.readline()):
        return
    order = json.loads(line)
    try:
        agent = subprocess.Popen(
            order["words"],
            env=order["env"],
            cwd=order["cwd"],
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        _say(str(getattr(error, "strerror", error)))
        return
    _say("started")
    over = threading.Event()

    def await_agent() -> None:
        status = agent.wait()
        if not over.is_set():
            _say(str(status))
            over.set()

    def await_word() -> None:
        os.read(0, 1)
        over.set()

    for wait in (await_agent, await_word):
        threading.Thread(target=wait, daemon=True).start()
    over.wait()
    _end_all()


def _say(line: str) -> None:
    with suppress(BrokenPipeError):
        os.write(1, f"{line}\n".encode(errors="replace"))


def _end_all() -> None:
    """All at once, or a child could act on while its parent takes its time."""
    deadline = time.monotonic() + _GRACE_SECONDS
    _signal_all(signal.SIGTERM)
    with suppress(ChildProcessError):
        while time.monotonic() < deadline:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(0.005)
        _signal_all(signal.SIGKILL)
        with suppress(ProcessLookupError, PermissionError):
            end_descendants()


def _signal_all(number: int) -> None:
    for pid in descendants():
        with suppress(ProcessLookupError, PermissionError):
            os.kill(pid, number)


if __name__ == "__main__":
    main()
    os._exit(0)
