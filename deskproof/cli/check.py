"""`check`, alone in its module so that it starts quickly."""

from collections import Counter
from contextlib import closing

import click

from deskproof.cli.options import cluster_option, jobs_option
from deskproof.cli.output import progress, say_verdict
from deskproof.guest.cli.options import PATH, json_option
from deskproof.guest.cli.output import say, say_json
from deskproof.parallel.dispatch import Workers
from deskproof.runs.batch import check_runs, collect_garbage_seldom, find_runs


@click.command("check")
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@json_option("one verdict a line, in path order")
@jobs_option("Processes. By default one a core, if each gets 100 runs.")
@cluster_option
def check_command(paths: tuple[str, ...], as_json: bool, jobs: int | None, cluster: str | None) -> int:
    """Grade runs.

    A PATH is a run, an archive of one, or a folder with runs under it. The exit status is the highest of the runs'.
    A run that cannot be read gets its line, and does not stop the others. Nothing is written, and no display is needed.
    """
    collect_garbage_seldom()
    runs, status, tally = find_runs(paths, archives=True), 0, Counter[str]()
    with progress("Checking", len(runs)) as count, closing(check_runs(runs, Workers(jobs, cluster))) as verdicts:
        for verdict in verdicts:
            (say_json if as_json else say_verdict)(verdict)
            status = max(status, verdict.exit_status)
            tally[verdict.verdict] += 1
            count()
    if len(runs) > 1 and not as_json:
        say(f"{len(runs)} runs: " + ", ".join(f"{tally[kind]} {kind}" for kind in ("pass", "fail", "unknown")))
    return status
