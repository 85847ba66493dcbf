"""Writes trial.json for runs in which a trial was recorded, or for every run under a folder.

It exits 0 for a full pass, 1 for a trial that failed or disturbed the user, 2 for a run with no trial to score and
3 for an unknown one; for several, the highest.
"""

import sys
from argparse import ArgumentParser, Namespace

from deskproof.apps.errors import DeskproofError
from deskproof.batch import find_runs
from deskproof.checkers.words import printable
from deskproof.cli.arguments import json_flag
from deskproof.cli.output import progress, say, say_json
from deskproof.trials.judging import judge
from deskproof.trials.wording import described, tally

_STATUSES = {"full_pass": 0, "disturbed": 1, "failed": 1, "unknown": 3}


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="RUN", nargs="+")
    json_flag(parser, "one trial a line, in path order")


def run(args: Namespace) -> int:
    runs, trials, status = find_runs(args.paths), [], 0
    with progress("Judging", len(runs)) as count:
        for path in runs:
            count()
            try:
                trials.append(trial := judge(path))
            except DeskproofError as error:
                print(printable(f"deskproof: {path}: {error}"), file=sys.stderr)
                status = max(status, 2)
                continue
            say_json(trial) if args.json else say(described(path, trial))
            status = max(status, _STATUSES[trial.outcome])
    if len(runs) > 1 and not args.json:
        say(tally(trials))
    return status
