"""`deskproof-apps trial`, and the options that `deskproof run` shares with it."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from msgspec.structs import replace

from deskproof.core.errors import DeskproofError
from deskproof.core.guest_folder import guest_of
from deskproof.core.release import RELEASE
from deskproof.guest.cli.options import PATH, option, pairs_option, whole_number
from deskproof.guest.cli.output import say
from deskproof.guest.trial.recorder import record
from deskproof.guest.trial.records import CONDITIONS, FOLDER, MODEL_DOWN, OVERLAYS, Limits, Settings
from deskproof.guest.trial.request import REFERENCE, TrialRequest, forbidden_tools, require_startable, split

_AGENT = "The agent's command. It may hold {brief}, {mcp_config}, {report_file} and {wait}."
_CONDITION = "With background, a simulated user types in another window meanwhile. By default foreground."
_TIMEOUT = "How long the agent may take. By default 360."
_FORBID = "The driver's tools that the agent must not call. It replaces the default list."
_OVERLAY = "How the names of the driver's own windows begin. Those do not count as disturbing the user."


def _names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (name.strip() for name in text.split(","))))


def settings_options(command: Callable[..., int]) -> Callable[..., int]:
    """Gives the command `settings`."""

    @option("--agent", metavar="CMD", required=True, help=_AGENT)
    @option("--condition", type=click.Choice(CONDITIONS), default="foreground", help=_CONDITION)
    @option("--driver", metavar="CMD", help="A driver's MCP server, which the agent reaches through {mcp_config}.")
    @option("--timeout", metavar="SECONDS", type=whole_number(1), default=Limits().seconds, help=_TIMEOUT)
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
            limits=Limits(given.pop("timeout"), given.pop("max_calls")),
            forbidden_tools=forbidden_tools(driver, given.pop("forbid")),
            overlays=tuple(given.pop("overlay")),
            labels=given.pop("label"),
        )
        return command(settings=settings, **given)

    return with_settings


@click.command("trial")
@click.argument("guest_dir", type=PATH)
@settings_options
@option("--repeat-number", metavar="N", type=whole_number(), default=0, help="Which try this is, from 0.")
def trial_command(guest_dir: str, settings: Settings, repeat_number: int) -> int:
    """Record one trial of an agent on this desktop.

    GUEST_DIR is a fresh copy of a run's guest folder, which `deskproof judge` grades afterwards on the host. It exits 0
    when the trial was recorded, however the agent ended, or 75 if the agent did: then try a fresh copy.
    """
    if settings.agent == REFERENCE:
        raise DeskproofError("A guest holds no solutions", "Use `deskproof run --agent reference` on the host.")
    guest, settings = guest_of(guest_dir), replace(settings, repeat=repeat_number)
    words = tuple(split(settings.agent, "agent"))
    require_startable(settings, words)
    made = record(TrialRequest(guest.root, settings, words, dict(os.environ), os.getcwd(), RELEASE))
    seconds = (made.ending.t - made.started) / 1000
    say(f"Recorded into {guest.path(FOLDER)}: {made.ending.how.replace('_', ' ')} after {seconds:.1f} s.")
    if made.fault:
        say(f"{made.fault} If `deskproof judge` finds it unknown, try a fresh copy.")
    return MODEL_DOWN if made.ending.how == "model_down" else 0
