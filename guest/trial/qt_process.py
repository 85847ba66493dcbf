"""A process of `user_window/`, whose methods the recorder calls. The recorder itself loads no Qt."""

import json
import subprocess
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from deskproof.core.errors import GUEST_COMMAND, DeskproofError
from deskproof.core.platform import APART, child_command, start_thread
from deskproof.guest.launcher.children import READY_SECONDS
from deskproof.guest.trial.records import Criterion
from deskproof.guest.user_window import MARK


class QtProcess:
    def __init__(self, name: str, module: str, env: Mapping[str, str]) -> None:
        self.on_fired: Callable[[Criterion, str], object] = lambda criterion, detail: None
        """Called in another thread, and before any answer that the process gave later."""
        self._name, self._said, self._asking, pipe = name, b"", threading.Lock(), subprocess.PIPE
        self._answers = SimpleQueue[list[Any]]()
        self._process = subprocess.Popen(
            child_command(module), stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=env, **APART
        )
        self._reader = start_thread(self._read)

    def ask(self, method: str, *arguments: object) -> Any:
        assert self._process.stdin
        with self._asking:
            with suppress(OSError, ValueError, Empty):
                self._process.stdin.write(json.dumps([method, *arguments]).encode() + b"\n")
                self._process.stdin.flush()
                if self._reader.is_alive() and (answer := self._answers.get(timeout=READY_SECONDS)):
                    return answer[0]
            self.end()  # Or a late answer would be taken for the next one.
        cause = self._said.decode(errors="replace").strip() or f"It was ended, or took more than {READY_SECONDS} s."
        raise DeskproofError(
            f"{self._name} did not answer. {cause}\n", f"`{GUEST_COMMAND} doctor` checks this machine."
        )

    def end(self) -> None:
        assert self._process.stdin
        self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        self._process.wait()
        self._reader.join(READY_SECONDS)

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if not (line.startswith(MARK) and line.endswith(b"\n")):
                    self._said = (self._said + line if line.strip() else self._said)[-2000:]
                    continue
                kind, value = json.loads(line.removeprefix(MARK))
                self.on_fired(*value) if kind == "fired" else self._answers.put([value])
        self._answers.put([])
