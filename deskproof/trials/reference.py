"""`--agent reference`: the task's own solution as an agent. It takes RUN REPORT_FILE [MCP_CONFIG CONDITION]."""

import sys

from deskproof.apps.errors import DeskproofError
from deskproof.solving import solve


def main(run: str, report_file: str, mcp_config: str | None = None, condition: str = "foreground") -> int:
    status = "done"
    try:
        if mcp_config is None:
            solve(run, via="x11")
        else:
            solve(run, via="driver", mcp_config=mcp_config, delivery=condition)
    except DeskproofError as error:
        print(error, file=sys.stderr)
        status = "blocked"
    with open(report_file, "w", encoding="utf-8") as report:
        report.write(status)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
