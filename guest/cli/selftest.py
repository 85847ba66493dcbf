"""`deskproof-apps selftest`."""

import click

from deskproof.guest.cli.options import json_option
from deskproof.guest.cli.output import say, say_json
from deskproof.guest.trial.desktops.choice import this_desktop
from deskproof.guest.trial.records import CRITERIA
from deskproof.guest.trial.selftest import selftest


@click.command("selftest")
@json_option("an object that says of each criterion, and of the rule terminal, whether it was caught")
def selftest_command(as_json: bool) -> int:
    """Say which disturbances the monitor catches on this desktop.

    It opens the user's window, provokes each of the eight criteria, and opens a window that counts as a terminal. So it
    moves the pointer, the focus and the workspace, and replaces the clipboard. Keep your hands off meanwhile.

    Every trial starts with the same test, and counts as measured only what that caught. It exits 1 if one was missed.
    """
    with this_desktop(with_user=True) as desktop:
        found = selftest(desktop)
    caught = {str(name): found[name] for name in CRITERIA} | {"terminal": found["terminal"]}
    if as_json:
        say_json(caught)
        return int(not all(caught.values()))
    say("\n".join(f"{name:20}{'caught' if was else 'missed'}" for name, was in caught.items()))
    if not caught["terminal"]:
        say("\nGUI only cannot be measured here, so no trial can be a full pass.")
    elif not all(caught.values()):
        say("\nWhat was missed is unmeasured here, so no trial in the background can be a full pass.")
    return int(not all(caught.values()))
