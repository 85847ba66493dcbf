"""Reports on the trials under some folders: pass rates with their intervals, what went wrong, and which gaps are noise.

It exits 0 whatever the grades. With --baseline it exits 1 on a drop beyond noise, and 3 if no trial has a pair.
"""

import sys
from argparse import ArgumentParser, Namespace

from deskproof.checkers.words import printable
from deskproof.cli.output import say, say_json
from deskproof.reports import words
from deskproof.reports.spreadsheet import groups_csv, trials_csv
from deskproof.reports.summary import report
from deskproof.reports.terminal import as_text


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="DIR", nargs="+", help="what `deskproof run` wrote, or any folder with trials under it")
    add("--by", metavar="FIELD", action="append", default=[], help="a field or label to group by; may be repeated")
    add("--baseline", metavar="DIR", help="earlier trials of the same instances")
    printed = parser.add_mutually_exclusive_group()
    printed.add_argument("--json", action="store_true", help="print one object with every figure and trial")
    printed.add_argument("--csv", action="store_true", help="print one trial a row; with --by, one group a row")
    add("--junit", metavar="FILE", help="write JUnit XML, with a case for each trial")
    add("--html", metavar="FILE", help="write one page with charts, and a replay of each trial")


def run(args: Namespace) -> int:
    made = report(*args.paths, by=args.by, baseline=args.baseline, junit=args.junit, html=args.html)
    if args.json:
        say_json(made)
    elif args.csv:
        say((groups_csv if args.by else trials_csv)(made))
        for note in (*made.notes, *([words.verdict(made.baseline)] if made.baseline else [])):
            print(printable(f"note: {note}"), file=sys.stderr)
    else:
        say(as_text(made))
    return made.exit_status
