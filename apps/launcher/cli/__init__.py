"""What `deskproof` and `deskproof-apps` share: how a command is found and run, and the commands of the launcher."""

import gc
import os
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module

from deskproof.apps.errors import FULL_DISK, NO_MEMORY, DeskproofError
from deskproof.apps.release import RELEASE

LAUNCH = (f"{__name__}.launch", "start a run's apps on the current display")
STOP = (f"{__name__}.stop", "close a run's apps and seal its journals")
ADVANCE = (f"{__name__}.advance", "move a paused run's clock on")


class CommandLine:
    def __init__(self, name: str, about: str, statuses: str, commands: Mapping[str, tuple[str, str]]) -> None:
        """A command is a module, which has `declare(parser)` and `run(args)`, and a summary. Only one is imported."""
        self._name, self._about, self._statuses, self._commands = name, about, statuses, commands

    def main(self, argv: Sequence[str] | None = None) -> int:
        for stream in (sys.stdout, sys.stderr):
            if reconfigure := getattr(stream, "reconfigure", None):
                reconfigure(errors="backslashreplace")
        try:
            status = self._run(sys.argv[1:] if argv is None else argv)
        except DeskproofError as error:
            print(f"{self._name}: {self._in_own_name(str(error))}", file=sys.stderr)
            return 2
        except KeyboardInterrupt:
            return 130
        except Exception as error:  # noqa: BLE001  Python's own status for a crash is 1, which here means "fail".
            return self._crashed(error)
        if argv is None:
            gc.freeze()  # The process is about to end, and collecting its garbage first would only take time.
        return status

    def _run(self, argv: Sequence[str]) -> int:
        name = argv[0] if argv else ""
        if not name:
            print(self._usage(), file=sys.stderr)
            return 2
        if name in ("-h", "--help", "help", "--version"):
            from deskproof.apps.launcher.cli.output import say

            say(f"{self._name} {RELEASE}" if name == "--version" else self._usage())
            return 0
        if name not in self._commands:
            raise DeskproofError(f"There is no command {name!r}. Use one of {', '.join(self._commands)}.")
        command = import_module(self._commands[name][0])
        parser = ArgumentParser(
            f"{self._name} {name}", description=command.__doc__, formatter_class=_Help, allow_abbrev=False
        )
        for kind in (None, "store"):
            parser.register("action", kind, _Once)
        command.declare(parser)
        return self._call(parser, argv[1:], command.run)

    def _call(self, parser: ArgumentParser, words: Sequence[str], run: Callable[[Namespace], int]) -> int:
        return run(parser.parse_intermixed_args(words))

    def _usage(self) -> str:
        lines = (
            f"usage: {self._name} COMMAND [ARGUMENTS]\n",
            f"{self._about}\n",
            *(f"  {name:9}{summary}" for name, (_, summary) in self._commands.items()),
            f"\n`{self._name} COMMAND --help` says more; `{self._name} --version` gives the release.",
            f"Exit status: {self._statuses}.",
        )
        return "\n".join(lines)

    def _in_own_name(self, message: str) -> str:
        """Messages advise `deskproof stop`, and a guest has only `deskproof-apps`."""
        for name in self._commands:
            message = message.replace(f"`deskproof {name}`", f"`{self._name} {name}`")
        return message

    def _crashed(self, error: Exception) -> int:
        from traceback import print_exception

        from deskproof.apps.launcher.cli.output import OutputClosed

        if isinstance(error, OutputClosed):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python would try to flush it again.
            if not isinstance(error.__cause__, BrokenPipeError):
                print(f"{self._name}: the output cannot be written: {error}.", file=sys.stderr)
            return 2
        if isinstance(error, OSError) and error.errno in FULL_DISK:
            print(f"{self._name}: {error.filename or 'A file'} cannot be written: {error.strerror}.", file=sys.stderr)
            return 2
        if isinstance(error, MemoryError):
            print(f"{self._name}: {NO_MEMORY}", file=sys.stderr)
            return 2
        print_exception(error)
        print(f"{self._name}: {self._blame(error)}", file=sys.stderr)
        return 4

    def _blame(self, error: Exception) -> str:
        return "this is a bug in Deskproof. Please report it with the lines above."


def json_flag(parser: ArgumentParser, shape: str) -> None:
    parser.add_argument("--json", action="store_true", help=f"print {shape}")


class _Once(Action):
    """Two values for a flag that takes one are a slip, and keeping the last would hide it."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, value: object, flag: str | None = None) -> None:
        if flag and vars(self).setdefault("_first", value) != value:
            parser.error(f"{flag} is given twice, with different values. It takes one.")
        setattr(namespace, self.dest, value)


class _Help(RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100)  # Asking the terminal imports shutil, a tenth of a `check`.
