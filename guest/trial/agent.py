"""The agent under test: its process, and what it prints."""

import json
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB
from deskproof.core.platform import APART, child_command, start_thread, time_limit
from deskproof.guest.trial.false_starts import why_unstartable

_SUPERVISOR = "deskproof.guest.trial.agent_supervisor"
_KEPT = 8 * MIB
"""Of the start of the output, and as much of its end."""
_END_SECONDS = time_limit(20)


class Agent:
    """Making one starts only its supervisor, which gets ready while the apps do."""

    def __init__(self) -> None:
        self.ended = threading.Event()
        self.status: int | None = None
        """Null unless it ended by itself."""
        pipe = subprocess.PIPE
        self._supervisor = subprocess.Popen(
            child_command(_SUPERVISOR), stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, **APART
        )
        self._head, self._tail, self._printed = bytearray(), bytearray(), 0
        self._reader = start_thread(self._read_output)

    def start(self, words: Sequence[str], env: Mapping[str, str], cwd: str) -> None:
        assert self._supervisor.stdin
        assert self._supervisor.stdout
        with suppress(BrokenPipeError):
            self._supervisor.stdin.write(json.dumps({"words": words, "env": dict(env), "cwd": cwd}).encode() + b"\n")
        if (answer := self._supervisor.stdout.readline().decode().strip()) != "started":
            cause = why_unstartable(words[0], answer or "its supervisor ended")
            raise DeskproofError(f"The agent {words[0]} cannot be started: {cause}.")
        start_thread(self._await_status)

    def close(self) -> None:
        """Ends it and all that it started."""
        assert self._supervisor.stdin
        self._supervisor.stdin.close()
        try:
            self._supervisor.wait(_END_SECONDS)
        except subprocess.TimeoutExpired:
            self._supervisor.kill()

    def output(self) -> bytes:
        self._reader.join(_END_SECONDS)
        left_out = self._printed - len(self._head) - len(self._tail)
        return bytes(self._head + (b"\n[%d bytes left out]\n" % left_out if left_out else b"") + self._tail)

    def _await_status(self) -> None:
        assert self._supervisor.stdout
        with self._supervisor.stdout as answers, suppress(ValueError):
            self.status = int(answers.readline())
        self.ended.set()

    def _read_output(self) -> None:
        assert self._supervisor.stderr
        with self._supervisor.stderr as output:
            while data := output.read(1 << 16):
                self._printed += len(data)
                (self._head if len(self._head) < _KEPT else self._tail).extend(data)
                del self._tail[:-_KEPT]
