"""The command line: a thin layer over the Python API."""

import sys
import warnings
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import Any

import click

import deskproof
from deskproof.core.errors import TaskLeftOut
from deskproof.core.task_folders import task_folders, using_folders
from deskproof.guest.cli import OF_THE_LAUNCHER, CommandLine
from deskproof.guest.cli.options import PATH

_MODULES = {
    "runs": ("list", "setup", "solve", "inspect", "play", "doctor"),
    "check": ("check",),
    "trials": ("run", "judge"),
    "report": ("report",),
    "conformance": ("conformance",),
    "serve": ("serve",),
    "authoring": ("new", "new-app", "audit", "export"),
}
_TASKS_FROM = click.Option(["--tasks-from"], metavar="DIR", type=PATH, multiple=True, help="A folder of your tasks.")


class _WithOtherTasks(CommandLine):
    """`--tasks-from` may stand before any command, or among its options."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (command := copy(super().get_command(ctx, cmd_name))) and command.callback:
            command.params = [*command.params, _TASKS_FROM]
            command.callback = partial(_with_tasks, ctx, command.callback)
        return command


def _with_tasks(top: click.Context, command: Callable[..., int | None], tasks_from: tuple[str], **given: Any) -> int:
    """The command goes on without a broken task, but must not exit as if it had covered them all."""
    folders, named, show_other = (*top.params["tasks_from"], *tasks_from), set[str](), warnings.showwarning

    def show(message: Warning | str, *rest: Any, **more: Any) -> None:
        if not isinstance(message, TaskLeftOut):
            show_other(message, *rest, **more)
        elif str(message) not in named:
            named.add(str(message))
            print(f"deskproof: left out: {message}", file=sys.stderr)

    if top.invoked_subcommand == "new":  # Its folder may be empty, or yet to be made.
        given["dir"], folders = given["dir"] or next(iter(folders), "."), ()
    with using_folders(task_folders()), warnings.catch_warnings(action="always", category=TaskLeftOut):
        warnings.showwarning = show
        for folder in folders:
            deskproof.add_tasks(folder)
        return max(command(**given) or 0, 2 if named else 0)


COMMAND_LINE = _WithOtherTasks(
    "deskproof",
    OF_THE_LAUNCHER | {name: f"{__name__}.{module}" for module, names in _MODULES.items() for name in names},
    params=[_TASKS_FROM],
    help="Seeded desktop apps and state checkers for computer-use agents.",
    epilog="Exit status: 0 pass or success, 1 fail, 2 a wrong call or unreadable input, 3 unknown, 4 a bug.",
)


def main(argv: Sequence[str] | None = None) -> int:
    return COMMAND_LINE.run(argv)
