"""Closes what launch started, and seals the journals. It never saves on the agent's behalf."""

from argparse import ArgumentParser, Namespace

from deskproof.apps.launcher.cli.output import say
from deskproof.apps.launcher.places import guest_of
from deskproof.apps.launcher.stop import stop


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run, or its guest folder")


def run(args: Namespace) -> int:
    apps = stop(guest_of(args.run))
    say(f"Stopped {', '.join(apps)}." if apps else "Nothing was running.")
    return 0
