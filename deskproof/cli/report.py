"""`report`."""

import sys
from typing import Any

import click

import deskproof
from deskproof.checkers.words import printable
from deskproof.guest.cli.options import PATH, json_option, option
from deskproof.guest.cli.output import say, say_json
from deskproof.reports import words
from deskproof.reports.spreadsheet import groups_csv, trials_csv
from deskproof.reports.terminal import as_text


@click.command("report")
@click.argument("paths", metavar="DIR...", type=PATH, nargs=-1, required=True)
@click.option("--by", metavar="FIELD", multiple=True, help="A field, label or option; or skill or errand. Repeatable.")
@option("--baseline", metavar="DIR", type=PATH, help="Earlier trials of the same instances.")
@json_option("one object with every figure and trial")
@click.option("--csv", is_flag=True, help="Print one trial a row; with --by, one group a row.")
@option("--junit", metavar="FILE", type=PATH, help="Write JUnit XML, with a case for each trial.")
@option("--html", metavar="FILE", type=PATH, help="Write one page with charts, and a replay of each trial.")
def report_command(paths: tuple[str], as_json: bool, csv: bool, **given: Any) -> int:
    """Add up trials, compare them, and replay them.

    It exits 0 whatever the grades. With --baseline it exits 1 on a drop beyond noise, and 3 if no trial has a pair.
    """
    if as_json and csv:
        raise click.UsageError("Give --json or --csv, not both.")
    made = deskproof.report(*paths, **given)
    if csv:
        say((groups_csv if given["by"] else trials_csv)(made))
        for note in (*made.notes, *([words.verdict(made.baseline)] if made.baseline else [])):
            print(printable(f"note: {note}"), file=sys.stderr)
    else:
        say_json(made) if as_json else say(as_text(made))
    return made.exit_status
