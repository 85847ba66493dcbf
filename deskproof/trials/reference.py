"""`--agent reference`: the task's own solution as an agent. It takes RUN REPORT_FILE CONDITION [MCP_CONFIG]."""

import sys

from deskproof.core.catalog import is_program
from deskproof.core.errors import DeskproofError, TaskError
from deskproof.core.guest_folder import guest_of, read_plan
from deskproof.core.whole import write_output
from deskproof.runs.solving import solve
from deskproof.screens.driver_client import UnusableDriver


def main(run: str, report_file: str, condition: str, mcp_config: str | None = None) -> int:
    status = "done"
    try:
        if mcp_config is None:
            solve(run, via="atspi" if condition == "background" and _in_own_apps(run) else "x11")
        else:
            solve(run, via="driver", mcp_config=mcp_config, delivery=condition)
    except (UnusableDriver, TaskError) as error:
        print(*str(error).split(), file=sys.stderr)
        return 1
    except DeskproofError as error:
        print(error, file=sys.stderr)
        status = "blocked"
    write_output(report_file, status.encode())
    return 0


def _in_own_apps(run: str) -> bool:
    return not any(map(is_program, read_plan(guest_of(run)).value.apps))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
