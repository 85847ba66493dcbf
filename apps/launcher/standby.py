"""An app's process, started before it is known which app it will be, so that it loads Qt while the run is read."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress

from deskproof.apps.errors import DeskproofError

_SIGKILL = 9
AS_CHILD = "--as-child"
"""What a frozen executable takes in place of Python's `-m`."""


def child_command(module: str) -> list[str]:
    """-P keeps a checkout in the working folder from shadowing the installed package."""
    return [sys.executable, *((AS_CHILD,) if getattr(sys, "frozen", False) else ("-P", "-m")), module]


class Standby:
    """The process reads its order from standard input, and ends if that closes first."""

    MODULE = "deskproof.apps.kit.main"

    def __init__(self, env: Mapping[str, str] | None = None) -> None:
        its_input, orders = os.pipe()
        output, its_output = os.pipe()
        self._orders, self.output = open(orders, "wb", buffering=0), open(output, "rb")  # noqa: SIM115
        try:
            self._start(env, its_input, its_output)
        except OSError as error:
            self._orders.close()
            self.output.close()
            raise DeskproofError(f"An app's process cannot be started: {error}.") from None
        finally:
            os.close(its_input)
            os.close(its_output)

    def become(self, guest: str, app: str) -> None:
        with self._orders, suppress(BrokenPipeError):  # If it has ended, its output says why.
            self._orders.write(os.fsencode(f"{app} {os.path.abspath(guest)}"))

    def end(self) -> None:
        self.kill()
        self.wait()
        self._orders.close()
        self.output.close()

    def kill(self) -> None:
        self._process.kill()

    def wait(self) -> int:
        return self._process.wait()

    def _start(self, env: Mapping[str, str] | None, its_input: int, its_output: int) -> None:
        from subprocess import Popen

        command = child_command(self.MODULE)
        self._process = Popen(
            command, stdin=its_input, stdout=its_output, stderr=its_output, env=env, start_new_session=True
        )
        self.pid = self._process.pid


class Supervisor(Standby):
    """For an outside program. It is asked to end and never killed, since it must end the program first."""

    MODULE = "deskproof.apps.programs.main"

    def __init__(self, env: Mapping[str, str] | None = None) -> None:
        if sys.platform != "linux":
            raise DeskproofError("Calc, GnuCash and Chrome are launched only on Linux with X11. Use a Linux guest.")
        super().__init__(env)

    def kill(self) -> None:
        self._process.terminate()


class Timekeeper(Standby):
    MODULE = "deskproof.apps.launcher.timekeeper"


class _Forked(Standby):
    def kill(self) -> None:
        os.kill(self.pid, _SIGKILL)

    def wait(self) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def _start(self, env: Mapping[str, str] | None, its_input: int, its_output: int) -> None:
        self.pid = os.fork()
        if self.pid:
            return
        try:
            os.setsid()
            for source, target in ((its_input, 0), (its_output, 1), (its_output, 2)):
                os.dup2(source, target)
            os.closerange(3, os.sysconf("SC_OPEN_MAX"))
            from deskproof.apps.kit.main import main

            os._exit(main())
        finally:  # Whatever goes wrong, the copy must not return into the launcher's code.
            sys.__excepthook__(*sys.exc_info())
            os._exit(1)


def quickest_standby() -> Standby:
    """A command that has only just started forks, which saves starting Python again. Any other process must not."""
    fresh = sys.platform == "linux" and not sys.modules.keys() & {"threading", "msgspec", "PySide6"}
    return _Forked() if fresh else Standby()
