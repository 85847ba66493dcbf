"""The reward `progress`: what an episode has been paid so far, and what it is owed after a step."""

from collections.abc import Mapping
from contextlib import suppress

from deskproof.checkers.live import LiveEvidence
from deskproof.checkers.verdict import score
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.runs.grading import run_checks
from deskproof.runs.task_file import TaskFile, open_run


class Earnings:
    """It lives in the caller's process, so the key comes no nearer to the agent than without it."""

    def __init__(self, run: Folder, file: TaskFile, for_grader: Mapping[str, bytes]) -> None:
        opened = open_run(run, file)
        self._task, self._key, self._options = opened.task, opened.typed("key", "Key"), file.options
        self._allowed = self._task.allowed(self._key)
        start = {name.removeprefix("start/"): data for name, data in for_grader.items()}
        self._evidence = LiveEvidence(run, start, file.start, file.version)
        self.paid = 0.0

    def pay(self) -> float:
        """The change in the score since it was last paid. What cannot be judged yet pays nothing."""
        before = self.paid
        with suppress(DeskproofError):  # If the fault lasts, the verdict names it.
            if self._evidence.catch_up(self._allowed):
                checks = run_checks(self._task, self._key, self._evidence, self._options)
                if all(check.status != "unknown" for check in checks):
                    self.paid = score(checks) or 0.0
        return self.paid - before
