"""The work of `run`, and what it prints as its trials end."""

import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing

from deskproof.apps.trial.arguments import settings_of
from deskproof.checkers.words import printable
from deskproof.cli.output import progress, say, say_json
from deskproof.parallel import Workers
from deskproof.trials.results import Results
from deskproof.trials.running import Batch
from deskproof.trials.trial import Trial
from deskproof.trials.wording import described, tally


def run_trials(args: Namespace) -> int:
    def tell(text: str) -> None:
        print(text, file=sys.stderr, flush=True) if args.json else say(text)

    names = [*([args.suite] if args.suite else []), *args.tasks]
    settings, workers = settings_of(args), Workers(args.jobs, args.cluster)
    batch = Batch(names, args.seeds, args.repeat, settings, args.screen, dict(args.set), args.salt_file, workers)
    if batch.left_out:
        tell(f"Left out, since they need the real pointer and so the foreground: {', '.join(batch.left_out)}.")
    with Results(args.out, batch.shared) as results, ExitStack() as held:
        # A CI job is cancelled with SIGTERM, which must clear up as Ctrl+C does.
        held.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        (reused, notes), total = batch.reusable(results), len(batch.slots)
        for note in notes:
            tell(note)
        if reused:
            tell(f"Reused {len(reused)} of {total} trials from {args.out}.")
        numbers, unscored = iter(range(len(reused) + 1, total + 1)), []

        def graded() -> Iterator[Trial]:
            ends = batch.ends(results, reused, args.retries)
            with progress("Trials", total - len(reused)) as count, closing(ends):
                for path, end in ends:
                    if path not in reused:
                        tell(f"[{next(numbers)}/{total}] {_told(path, end)}")
                        count()
                    if isinstance(end, str):
                        unscored.append(path)
                        continue
                    if args.json:
                        say_json(end)
                    yield end

        tell(tally(graded()))
    if unscored:
        logs = results.folder.path("unscored")
        tell(f"{len(unscored)} not scored; {logs} says why. The same command tries them again.")
    return 3 if unscored else 0


def _told(path: str, end: Trial | str) -> str:
    return described(path, end) if isinstance(end, Trial) else printable(f"{path}: not scored: {end}")
