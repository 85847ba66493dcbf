"""`launch`. The first app's process loads Qt on another core while this one loads the launcher."""

from pkgutil import resolve_name

import click

from deskproof.guest.cli.options import PATH, json_option
from deskproof.guest.cli.output import say, say_json
from deskproof.guest.launcher.children import first_app


@click.command("launch")
@click.argument("run", type=PATH)
@json_option("an array of {app, pid, window}. On X11, window is the id that xdotool takes")
def launch_command(run: str, as_json: bool) -> None:
    """Start a run's apps on the current display.

    RUN is a run folder, or its guest folder alone. The command returns once every window is painted and takes input.
    The outside program then has the keyboard, or the first app if there is none.

    An app that was stopped or killed resumes from its journal. If all the apps are running, the command refuses.
    """
    first = first_app()
    try:
        guest = resolve_name("deskproof.core.guest_folder:guest_of")(run)
        apps = resolve_name("deskproof.guest.launcher.launch:launch")(guest, first=first)
    finally:
        if not first.name:
            first.end()
    lines = (f"{app.app} is ready: process {app.pid}, window {app.window}" for app in apps)
    say_json(apps) if as_json else say("\n".join(lines))
