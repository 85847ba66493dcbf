"""Names the libraries that the apps lack here, and exits 1 if there are any. The outside programs are optional."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

from deskproof.apps.launcher.cli import json_flag
from deskproof.apps.launcher.cli.output import say, say_json
from deskproof.apps.launcher.machine import CONFINEMENT, OPTIONAL, Need, guest_needs, program_needs, remedy, serves
from deskproof.apps.programs.installed import INSTALLATIONS


def declare(parser: ArgumentParser) -> None:
    json_flag(parser, "an array of {name, use, found, package, installer}")


def run(args: Namespace) -> int:
    return report(args, guest_needs(), lambda app: f"the tasks whose launch.json names {app}")


def report(args: Namespace, needs: Sequence[Need], tasks_with: Callable[[str], str]) -> int:
    """`tasks_with` says which tasks need an outside program."""
    fix = remedy(need for need in needs if need.use != OPTIONAL)
    if args.json:
        say_json(needs)
        return 1 if fix else 0
    for use in dict.fromkeys(need.use for need in needs):
        missing = ", ".join(need.name for need in needs if need.use == use and not need.found)
        say(f"{use:18}" + (f"missing {missing}" if missing else "ok"))
    if any(need.name == CONFINEMENT and need.found for need in needs):
        from deskproof.apps.programs.confinement.choice import describe  # For Linux alone.

        say(f"\n{describe()}")
    absent = [need.name for need in needs if need.use == OPTIONAL and not need.found]
    if fix:
        say(f"\nTo install what is missing:\n{fix}")
    else:
        say("\nNothing is missing that every task needs." if absent else "\nNothing is missing.")
    for need, advice in program_needs(INSTALLATIONS) if absent else ():
        if need.name in absent:
            tasks = ", ".join(tasks_with(app) for app in INSTALLATIONS if serves(need, app))
            say(f"\n{advice}\nIt is needed only to launch {tasks}.")
    return 1 if fix else 0
