"""Closes what launch started, and seals the journals. It never saves on the agent's behalf."""

from argparse import ArgumentParser, Namespace

from deskproof.cli.output import say
from deskproof.launching import stop


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run, or its guest folder")


def run(args: Namespace) -> int:
    apps = stop(args.run)
    say(f"Stopped {', '.join(apps)}." if apps else "Nothing was running.")
    return 0
