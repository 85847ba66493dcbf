"""Starts a run's apps on the current display, and returns once every window takes input."""

from argparse import ArgumentParser, Namespace

from deskproof.cli.arguments import json_flag
from deskproof.cli.output import say, say_json
from deskproof.launching import launch


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run, or its guest folder")
    json_flag(parser, "an array of {app, pid, window}")


def run(args: Namespace) -> int:
    apps = launch(args.run)
    if args.json:
        say_json(apps)
    else:
        say("\n".join(f"{app.app} is ready: process {app.pid}, window {app.window}" for app in apps))
    return 0
