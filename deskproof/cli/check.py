"""Grades runs, or every run under a folder. The exit status is the highest of theirs."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from deskproof.batch import check_runs, find_runs
from deskproof.cli.arguments import json_flag, whole_number
from deskproof.cli.output import progress, say, say_json, say_verdict


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+")
    json_flag(parser, "one verdict a line, in path order")
    parser.add_argument("--jobs", metavar="N", type=whole_number, help="processes; by default as many as pay")


def run(args: Namespace) -> int:
    runs, status = find_runs(args.paths), 0
    tally = Counter[str]()
    with progress("Checking", len(runs)) as count:
        for verdict in check_runs(runs, args.jobs):
            (say_json if args.json else say_verdict)(verdict)
            status = max(status, verdict.exit_status)
            tally[verdict.verdict] += 1
            count()
    if len(runs) > 1 and not args.json:
        say(f"{len(runs)} runs: " + ", ".join(f"{tally[kind]} {kind}" for kind in ("pass", "fail", "unknown")))
    return status
