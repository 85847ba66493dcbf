"""The commands of the launcher. `RUN` is a run folder, or its guest folder alone."""

import click

from deskproof.core.guest_folder import guest_of
from deskproof.guest.cli.options import PATH, json_option
from deskproof.guest.cli.output import say, say_json
from deskproof.guest.launcher.advance import advance
from deskproof.guest.launcher.launch import launch
from deskproof.guest.launcher.stop import stop


@click.command("launch")
@click.argument("run", type=PATH)
@json_option("an array of {app, pid, window}")
def launch_command(run: str, as_json: bool) -> None:
    """Start a run's apps on the current display.

    It returns once every window takes input. RUN is a run folder, or its guest folder alone.
    """
    apps = launch(guest_of(run))
    lines = (f"{app.app} is ready: process {app.pid}, window {app.window}" for app in apps)
    say_json(apps) if as_json else say("\n".join(lines))


@click.command("advance", context_settings={"ignore_unknown_options": True})  # So that -1 is a number.
@click.argument("run", type=PATH)
@click.argument("seconds", type=float)
def advance_command(run: str, seconds: float) -> None:
    """Move a paused run's clock forward.

    It is for runs set up with `--set clock=paused`, and returns once the windows show what fell due.
    """
    say(f"The clock reads {advance(guest_of(run), seconds):.3f} s.")


@click.command("stop")
@click.argument("run", type=PATH)
def stop_command(run: str) -> None:
    """Close a run's apps and seal its journals.

    It never saves on the agent's behalf.
    """
    apps = stop(guest_of(run))
    say(f"Stopped {', '.join(apps)}." if apps else "Nothing was running.")
