"""Says what this machine lacks, and the command that installs it.

It exits 1 if anything is missing but the outside programs, which only some tasks need.
"""

from argparse import Namespace

from deskproof.apps.launcher.cli.doctor import declare as declare
from deskproof.apps.launcher.cli.doctor import report
from deskproof.apps.launcher.machine import doctor


def run(args: Namespace) -> int:
    return report(args, doctor(), _tasks_with)


def _tasks_with(app: str) -> str:
    from deskproof.listing import list_tasks

    return ", ".join(task.id for task in list_tasks() if app in task.apps)
