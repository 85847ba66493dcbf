"""Results to standard output, and progress to a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from deskproof.apps.launcher.cli.output import say as say
from deskproof.apps.launcher.cli.output import say_json as say_json

if TYPE_CHECKING:
    from deskproof.checkers.verdict import Verdict


def say_verdict(verdict: "Verdict") -> None:
    from deskproof.checkers.words import printable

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
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        line = bar.add_task(what, total=total)
        yield lambda: bar.advance(line)
