"""`doctor`, as the bundle has it, and the report that the host's shares."""

from collections.abc import Callable, Sequence

import click

from deskproof.core.catalog import programs
from deskproof.guest.cli.options import json_option
from deskproof.guest.cli.output import say, say_json
from deskproof.guest.needs import CONFINEMENT, OPTIONAL, Need, guest_needs, program_needs, remedy
from deskproof.guest.programs.confinement.choice import describe

needs_option = json_option("an array of {name, use, found, package, installer}")


@click.command("doctor")
@needs_option
def doctor_command(as_json: bool) -> int:
    """Say what this machine lacks. It exits 1 if the apps cannot run."""
    return report(guest_needs(), lambda app: f"the tasks whose launch.json names {app}", as_json=as_json)


def report(needs: Sequence[Need], tasks_with: Callable[[str], str], *, as_json: bool) -> int:
    """`tasks_with` says which tasks need an outside program."""
    fix = remedy(need for need in needs if need.use != OPTIONAL)
    if as_json:
        say_json(needs)
        return 1 if fix else 0
    for use in dict.fromkeys(need.use for need in needs):
        missing = ", ".join(need.name for need in needs if need.use == use and not need.found)
        say(f"{use:18}" + (f"missing {missing}" if missing else "ok"))
    if any(need.name == CONFINEMENT and need.found for need in needs):
        say(f"\n{describe()}")
    absent = [need.name for need in needs if need.use == OPTIONAL and not need.found]
    if fix:
        say(f"\nTo install what is missing:\n{fix}")
    else:
        say("\nNothing is missing that every task needs." if absent else "\nNothing is missing.")
    for need, advice, apps in program_needs(programs()) if absent else ():
        if need.name in absent:
            say(f"\n{advice}\nIt is needed only to launch {', '.join(map(tasks_with, apps))}.")
    return 1 if fix else 0
