"""What `deskproof` and `deskproof-apps` share: how a command is found and run, and what its exit status is."""

import gc
import os
import sys
import traceback
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

import click
from click.shell_completion import shell_complete

from deskproof.core.errors import FULL_DISK, NO_MEMORY, DeskproofError, TaskError
from deskproof.core.garbage import no_collection
from deskproof.core.release import RELEASE
from deskproof.guest.cli.output import OutputClosed

OF_THE_LAUNCHER = {"launch": f"{__name__}.launch"} | dict.fromkeys(("advance", "stop"), f"{__name__}.under_way")
_PRINTED_BY_CLICK = {"-h", "--help", "--version"}


class CommandLine(click.Group):
    def __init__(self, name: str, modules: Mapping[str, str], **settings: Any) -> None:
        """`modules` says where each command is. Only the one in use is imported."""
        super().__init__(name, context_settings={"help_option_names": ["-h", "--help"]}, **settings)
        self._modules = modules
        click.version_option(RELEASE, prog_name=name, message="%(prog)s %(version)s")(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        with no_collection():  # What loading makes is no garbage.
            module = import_module(self._modules[cmd_name])
        found = vars(module).values()
        return next(one for one in found if isinstance(one, click.Command) and one.name == cmd_name)

    def run(self, argv: Sequence[str] | None = None) -> int:
        """Not click's `main`, which exits with 1 on Ctrl+C or a closed pipe. Here 1 means "fail"."""
        name = str(self.name)
        if instruction := os.environ.get(variable := f"_{name.upper().replace('-', '_')}_COMPLETE"):
            return shell_complete(self, {}, name, variable, instruction)
        for stream in (sys.stdout, sys.stderr):
            if reconfigure := getattr(stream, "reconfigure", None):
                reconfigure(errors="backslashreplace")
        words = list(sys.argv[1:] if argv is None else argv)
        if words[:1] == ["help"]:
            words = [*words[1:2], "--help"]
        try:
            with self.make_context(name, [*words]) as context:
                return int(self.invoke(context) or 0)
        except click.exceptions.Exit as end:
            return end.exit_code
        except click.ClickException as error:
            error.show()
            return 2
        except KeyboardInterrupt:
            return 130
        except Exception as error:  # noqa: BLE001  Python's own status for a crash is 1 too.
            if isinstance(error, OSError) and not _PRINTED_BY_CLICK.isdisjoint(words):
                error = OutputClosed(error)
            if (cause := _cause(error)) is None:
                traceback.print_exception(error)
                print(f"{name}: this is a bug in Deskproof. Please report it with the lines above.", file=sys.stderr)
            elif cause:
                print(f"{name}: {cause}", file=sys.stderr)
            return 4 if cause is None or isinstance(error, TaskError) else 2
        finally:
            if argv is None:
                gc.freeze()  # The process is about to end, and collecting its garbage would add a seventh to a `check`.


def _cause(error: Exception) -> str | None:
    """None for a bug. A reader that has gone, as `head` does, needs no words."""
    if isinstance(error, OutputClosed):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python would try to flush it again.
        (refusal,) = error.args
        return "" if isinstance(refusal, BrokenPipeError) else f"the output cannot be written: {refusal.strerror}."
    if isinstance(error, OSError) and error.errno in FULL_DISK:
        return f"{error.filename or 'A file'} cannot be written: {error.strerror}."
    return NO_MEMORY if isinstance(error, MemoryError) else str(error) if isinstance(error, DeskproofError) else None
