"""`deskproof-apps`: the command of the frozen bundle, which is all that a guest has of Deskproof."""

import sys
from runpy import run_module

from deskproof.core.platform import AS_CHILD
from deskproof.guest.cli import OF_THE_LAUNCHER, CommandLine

_COMMAND_LINE = CommandLine(
    "deskproof-apps",
    OF_THE_LAUNCHER | {name: f"deskproof.guest.cli.{name}" for name in ("trial", "selftest", "doctor")},
    help="Deskproof's apps, for the agent's machine. Runs are set up and graded elsewhere, with `deskproof`.",
    epilog="Exit status: 0 success, 1 something is missing, 2 a wrong call or unreadable input, 4 a bug in Deskproof.",
)


def main() -> int:
    if len(sys.argv) > 2 and sys.argv[1] == AS_CHILD and sys.argv[2].startswith("deskproof.guest."):
        del sys.argv[:2]
        run_module(sys.argv[0], run_name="__main__")
        return 0
    return _COMMAND_LINE.run()


if __name__ == "__main__":
    sys.exit(main())
