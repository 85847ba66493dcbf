"""Results to standard output, and progress to a terminal."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from deskproof.checkers.verdict import Verdict
from deskproof.checkers.words import printable
from deskproof.guest.cli.output import say


def say_verdict(verdict: Verdict) -> None:
    about = f" ({verdict.task}, seed {verdict.seed})" if verdict.task else ""
    score = "" if verdict.score is None else f", score {verdict.score:.2g}"
    lines = [f"{verdict.run}: {verdict.verdict}{score}{about}"]
    for check in verdict.checks:
        detail = "" if check.detail in verdict.notes else f": {check.detail}"
        lines.append(f"  {check.status:8}{check.kind:6}{check.name}{detail}")
    for note in verdict.notes:
        lines += f"  note: {note}".splitlines() if verdict.cause == "bug" else [f"  note: {note}"]
    say("\n".join(map(printable, lines)))


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[], object]]:
    """Gives the function that counts one."""
    if total < 20 or not (sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    with click.progressbar(length=total, label=what, show_pos=True, file=sys.stderr) as bar:
        yield lambda: bar.update(1)


@contextmanager
def cancellable() -> Iterator[None]:
    """A CI job is cancelled with SIGTERM, which must clear up as Ctrl+C does."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
