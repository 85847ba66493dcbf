"""Starts a run's apps on the current display, and returns once every window takes input."""

from argparse import ArgumentParser, Namespace

from deskproof.apps.errors import DeskproofError
from deskproof.apps.launcher.cli import json_flag
from deskproof.apps.launcher.standby import quickest_standby


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run, or its guest folder")
    json_flag(parser, "an array of {app, pid, window}")


def run(args: Namespace) -> int:
    first = quickest_standby()
    # Imported only now, so that the app loads Qt in the meantime.
    from deskproof.apps.launcher.cli.output import say, say_json
    from deskproof.apps.launcher.launch import launch
    from deskproof.apps.launcher.places import guest_of

    try:
        guest = guest_of(args.run)
    except DeskproofError:
        first.end()
        raise
    apps = launch(guest, None, first)
    if args.json:
        say_json(apps)
    else:
        say("\n".join(f"{app.app} is ready: process {app.pid}, window {app.window}" for app in apps))
    return 0
