"""`run` and `judge`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from functools import partial
from typing import Any

import click

from deskproof.agents.running import MODEL_SEEDS, model_batch
from deskproof.checkers.words import printable
from deskproof.cli.models import asked_of_model, model_options, model_progress
from deskproof.cli.options import (
    cluster_option,
    jobs_option,
    salt_option,
    seeds_option,
    set_option,
    suite_option,
    task_argument,
)
from deskproof.cli.output import cancellable, progress
from deskproof.core.errors import DeskproofError
from deskproof.guest.cli.options import PATH, json_option, option, whole_number
from deskproof.guest.cli.output import say, say_json
from deskproof.guest.cli.trial_options import settings_options
from deskproof.parallel.dispatch import Workers
from deskproof.reports.words import described, tally
from deskproof.runs.batch import find_runs
from deskproof.trials.judging import judge
from deskproof.trials.results import Results
from deskproof.trials.running import Batch
from deskproof.trials.trial import Trial

_STATUSES = {"full_pass": 0, "disturbed": 1, "failed": 1, "unknown": 3}


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    if not (text.isascii() and width.isdecimal() and height.isdecimal()):
        raise click.BadParameter(f"{text!r} is not a size, such as 1440x900")
    return int(width), int(height)


def _batch(
    names: list[str], jobs: int | None, cluster: str | None, model: str | None, **given: Any
) -> tuple[Batch, Callable[[int], AbstractContextManager[Callable[[], object]]]]:
    """With what shows its progress."""
    asked = asked_of_model(model, given)
    if model is None:
        if given["seeds"] is None:
            raise click.UsageError("Missing option '--seeds'.")
        return Batch(names, workers=Workers(jobs, cluster), **given), partial(progress, "Trials")
    given |= {"seeds": given["seeds"] or MODEL_SEEDS, "labels": given.pop("settings").labels}
    batch = model_batch()(names, model=model, asked=asked, jobs=jobs, **given)
    return batch, partial(model_progress, batch)


@click.command("run")
@task_argument("tasks", metavar="[TASK]...", nargs=-1)
@suite_option()
@seeds_option()
@option("--out", metavar="DIR", type=PATH, required=True, help="A new folder, or one to resume.")
@model_options
@partial(settings_options, required=False)
@option("--screen", metavar="WxH", type=_size, default=(1440, 900), help="The desktop's size. By default 1440x900.")
@option("--repeat", metavar="N", type=whole_number(1), default=1, help="Trials of each task and seed. By default 1.")
@option("--retries", metavar="N", type=whole_number(), default=2, help="Retries of an unscored trial. By default 2.")
@jobs_option("Trials at once. By default one a core, or one for two cores in real time; up to 16 for a model.")
@cluster_option
@set_option
@salt_option
@json_option("one trial a line, in the order of task, seed and repeat")
def run_command(tasks: tuple[str], suite: str | None, out: str, retries: int, as_json: bool, **given: Any) -> int:
    """Run a model or an agent on tasks, and judge each trial.

    Give --model, or --agent and --seeds. A model gets seed 0 by default. Each trial gets a fresh desktop. The same
    command resumes. It exits 0 when every trial was graded, whatever the grades, and 3 when one could not be.
    """

    def tell(text: str) -> None:
        print(text, file=sys.stderr, flush=True) if as_json else say(text)

    batch, shown = _batch([*([suite] if suite else []), *tasks], **given)
    if batch.left_out:
        tell(f"Left out, since they need the real pointer and so the foreground: {', '.join(batch.left_out)}.")
    with Results(out, batch.shared) as results, cancellable():
        (reused, notes), total = batch.reusable(results), len(batch.planned)
        for note in (*notes, *([f"Reused {len(reused)} of {total} trials from {out}."] if reused else [])):
            tell(note)
        numbers, unscored = iter(range(len(reused) + 1, total + 1)), []

        def graded() -> Iterator[Trial]:
            with (
                shown(total - len(reused)) as count,
                closing(batch.ends(results, reused, retries)) as ends,
            ):
                for path, end in ends:
                    if path not in reused:
                        told = printable(f"{path}: not scored: {end}") if isinstance(end, str) else described(path, end)
                        tell(f"[{next(numbers)}/{total}] {told}")
                        count()
                    if isinstance(end, str):
                        unscored.append(path)
                        continue
                    if as_json:
                        say_json(end)
                    yield end

        tell(tally(graded()))
    if unscored:
        logs = results.folder.path("unscored")
        tell(f"{len(unscored)} not scored; {logs} says why. The same command tries them again.")
    return 3 if unscored else 0


@click.command("judge")
@click.argument("paths", metavar="RUN...", type=PATH, nargs=-1, required=True)
@json_option("one trial a line, in path order")
def judge_command(paths: tuple[str], as_json: bool) -> int:
    """Judge trials that were recorded elsewhere.

    It writes trial.json into each RUN, or every run under a folder. It exits 0 for a full pass, 1 for a trial that
    failed or disturbed the user, 2 for a run with no trial to score and 3 for an unknown one; for several, the highest.
    """
    runs, trials, status = find_runs(paths), [], 0
    with progress("Judging", len(runs)) as count:
        for path in runs:
            try:
                trials.append(trial := judge(path))
                say_json(trial) if as_json else say(described(path, trial))
                status = max(status, _STATUSES[trial.outcome])
            except DeskproofError as error:
                print(printable(f"deskproof: {path}: {error}"), file=sys.stderr)
                status = max(status, 2)
            count()
    if len(runs) > 1 and not as_json:
        say(tally(trials))
    return status
