"""The command line: a thin layer over the Python API, with one module a command. Only the one in use is imported."""

import gc
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from deskproof.apps.errors import DeskproofError

_COMMANDS = {
    "list": "show the tasks",
    "setup": "write a run folder and print its brief",
    "launch": "start a run's apps on the current display",
    "stop": "close a run's apps and seal its journals",
    "solve": "play the reference solution or a mistake",
    "check": "grade runs",
    "inspect": "show what a journal holds",
    "play": "try a task yourself",
    "audit": "prove that tasks are graded rightly",
    "doctor": "say what this machine lacks",
}
_USAGE = "\n".join(
    (
        "usage: deskproof COMMAND [ARGUMENTS]\n",
        "Seeded desktop apps and state checkers for computer-use agents.\n",
        *(f"  {name:9}{summary}" for name, summary in _COMMANDS.items()),
        "\n`deskproof COMMAND --help` says more; `deskproof --version` gives the release.",
        "Exit status: 0 pass or success, 1 fail, 2 a wrong call or unreadable input, 3 unknown, 4 a bug in Deskproof.",
    )
)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
    except DeskproofError as error:
        print(f"deskproof: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # noqa: BLE001  Python's own status for a crash is 1, which here means "fail".
        return _crashed(error)
    if argv is None:
        gc.freeze()  # The process is about to end, and collecting its garbage first would only take time.
    return status


def _run(argv: Sequence[str]) -> int:
    name = argv[0] if argv else ""
    if not name:
        print(_USAGE, file=sys.stderr)
        return 2
    if name in ("-h", "--help", "help", "--version"):
        from importlib.metadata import version

        from deskproof.cli.output import say

        say(f"deskproof {version('deskproof')}" if name == "--version" else _USAGE)
        return 0
    if name not in _COMMANDS:
        raise DeskproofError(f"There is no command {name!r}. Use one of {', '.join(_COMMANDS)}.")
    command = import_module(f"deskproof.cli.{name}")
    parser = ArgumentParser(f"deskproof {name}", description=command.__doc__, formatter_class=_Help, allow_abbrev=False)
    command.declare(parser)
    status: int = command.run(parser.parse_intermixed_args(argv[1:]))
    return status


class _Help(RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100)  # Asking the terminal imports shutil, a tenth of a `check`.


def _crashed(error: Exception) -> int:
    from traceback import print_exception

    from deskproof.cli.output import OutputClosed

    if isinstance(error, OutputClosed):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python would try to flush it again.
        if not isinstance(error.__cause__, BrokenPipeError):
            print(f"deskproof: the output cannot be written: {error}.", file=sys.stderr)
        return 2
    print_exception(error)
    print("deskproof: this is a bug in Deskproof. Please report it with the lines above.", file=sys.stderr)
    return 4
