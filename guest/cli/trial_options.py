"""The options that `deskproof run` and `deskproof-apps trial` share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from deskproof.guest.cli.options import option, pairs_option, whole_number
from deskproof.guest.trial.records import CONDITIONS, OVERLAYS, Limits, Settings
from deskproof.guest.trial.request import forbidden_tools

_AGENT = "The agent's command. It may hold {brief}, {mcp_config}, {report_file} and {wait}."
_CONDITION = "With background, a simulated user types in another window meanwhile. By default foreground."
_TIMEOUT = "How long the agent may take. By default 360, more in a task with a clock. A pace below 100 stretches it."
_FORBID = "The driver's tools that the agent must not call. It replaces the default list."
_OVERLAY = "How the names of the driver's own windows begin. Those do not count as disturbing the user."


def _names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (name.strip() for name in text.split(","))))


def settings_options(command: Callable[..., int], required: bool = True) -> Callable[..., int]:
    """Gives the command `settings`. `required` is whether it needs an agent."""

    @option("--agent", metavar="CMD", required=required, help=_AGENT)
    @option("--condition", type=click.Choice(CONDITIONS), default="foreground", help=_CONDITION)
    @option("--driver", metavar="CMD", help="A driver's MCP server, which the agent reaches through {mcp_config}.")
    @option("--timeout", metavar="SECONDS", type=whole_number(1), help=_TIMEOUT)
    @option("--max-calls", metavar="N", type=whole_number(), help="End the trial at a call to the driver past N.")
    @option("--forbid", metavar="TOOL,...", type=_names, help=_FORBID)
    @option("--overlay", metavar="NAME,...", type=_names, default=OVERLAYS, help=_OVERLAY)
    @pairs_option("--label", metavar="K=V", example="build=nightly", help="Kept in trial.json, to report by.")
    @wraps(command)
    def with_settings(agent: str, driver: str | None, **given: Any) -> int:
        settings = Settings(
            agent=agent,
            driver=driver,
            condition=given.pop("condition"),
            limits=Limits.asked(given.pop("timeout"), given.pop("max_calls")),
            forbidden_tools=forbidden_tools(driver, given.pop("forbid")),
            overlays=tuple(given.pop("overlay")),
            labels=given.pop("label"),
        )
        return command(settings=settings, **given)

    return with_settings
