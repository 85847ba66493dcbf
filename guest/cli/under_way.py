"""The commands for a run that is under way."""

import click

from deskproof.core.guest_folder import guest_of
from deskproof.guest.cli.options import PATH
from deskproof.guest.cli.output import say
from deskproof.guest.launcher.advance import advance
from deskproof.guest.launcher.stop import stop


@click.command("advance", context_settings={"ignore_unknown_options": True})  # So that -1 is a number.
@click.argument("run", type=PATH)
@click.argument("seconds", type=float)
def advance_command(run: str, seconds: float) -> None:
    """Move a paused run's clock forward.

    RUN must be set up with `--set clock=paused`, launched, and not stopped. SECONDS is at most a day, and counts to the
    millisecond. The command returns once the open windows show the events that fell due.
    """
    say(f"The clock reads {advance(guest_of(run), seconds):.3f} s.")


@click.command("stop")
@click.argument("run", type=PATH)
def stop_command(run: str) -> None:
    """Close a run's apps, and record how its files end.

    Stop a run before you check it, or `check` cannot tell if a journal has lost its last lines. Nothing is saved on the
    agent's behalf.

    An app first acts on the keys and clicks that it was already sent. One that has not ended after 20 seconds is
    killed.
    """
    apps = stop(guest_of(run))
    say(f"Stopped {', '.join(apps)}." if apps else "Nothing was running.")
