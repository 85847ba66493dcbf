"""The process that owns an agent, and ends all that the agent started, however far that forked.

It reads its request as one line of JSON, and stops the agent when its input closes. The agent writes to its standard
error. It prints `started`, or why not, and then the exit status of an agent that ended by itself.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from queue import SimpleQueue

from deskproof.core.platform import APART, start_thread
from deskproof.guest.descendants import subreaper

_GRACE_SECONDS = 1


def main() -> None:
    if not (line := sys.stdin.buffer.readline()):
        return
    request = json.loads(line)
    try:
        agent = subprocess.Popen(
            request["words"],
            env=request["env"],
            cwd=request["cwd"],
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            **APART,
        )
    except (OSError, ValueError) as error:
        _say(str(getattr(error, "strerror", error)))
        return
    _say("started")
    endings: SimpleQueue[int | bytes] = SimpleQueue()
    start_thread(lambda: endings.put(agent.wait()))
    start_thread(lambda: endings.put(os.read(0, 1)))
    if isinstance(status := endings.get(), int):
        _say(str(status))


def _say(line: str) -> None:
    with suppress(BrokenPipeError):
        os.write(1, f"{line}\n".encode(errors="replace"))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt), subreaper(_GRACE_SECONDS):
        main()
    os._exit(0)
