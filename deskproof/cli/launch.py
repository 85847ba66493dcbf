"""Starts a run's apps on the current display, and returns once every window takes input."""

from argparse import ArgumentParser, Namespace

from deskproof.apps.launcher.standby import quickest_standby
from deskproof.cli.arguments import json_flag


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run, or its guest folder")
    json_flag(parser, "an array of {app, pid, window}")


def run(args: Namespace) -> int:
    first = quickest_standby()
    # Imported only now, so that the app loads Qt in the meantime.
    from deskproof.cli.output import say, say_json
    from deskproof.launching import launch_with

    apps = launch_with(first, args.run)
    if args.json:
        say_json(apps)
    else:
        say("\n".join(f"{app.app} is ready: process {app.pid}, window {app.window}" for app in apps))
    return 0
