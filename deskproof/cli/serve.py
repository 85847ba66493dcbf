"""`serve`."""

import sys
from importlib.util import find_spec
from typing import Any

import click

from deskproof.auditing.sweep import chosen
from deskproof.checkers.words import printable
from deskproof.cli.options import SEED, salt_option, set_option, suite_option, task_argument
from deskproof.core.errors import DeskproofError
from deskproof.core.layout import USUAL_SCREEN, read_screen
from deskproof.episodes.episode import natural_via
from deskproof.guest.cli.options import PATH, option, pairs_option, whole_number
from deskproof.guest.cli.output import say
from deskproof.harnesses.mcp_tools import OBSERVE
from deskproof.runs.reward import STEP_REWARD_KINDS
from deskproof.runs.seeding import read_salt
from deskproof.serving.own_process import beyond_reach, claim_output
from deskproof.serving.session import Terms
from deskproof.tasks.catalog import find_task, named_tasks
from deskproof.tasks.pacing import PACE, without_pacing

_OF_OPENENV = {"suite": None, "host": "127.0.0.1", "port": 8000, "sessions": 16, "reward": "pass"}
"""With their defaults."""


@click.command("serve")
@task_argument("tasks", metavar="[TASK]...", nargs=-1)
@option("--seed", metavar="N", type=SEED, help="The instance. With --openenv, each reset gives its own.")
@option("--out", metavar="DIR", type=PATH, help="Where trials are kept. Several servers may share it.")
@option("--observe", type=click.Choice(OBSERVE), default="both", help="What the agent is shown. By default both.")
@option("--screen", metavar="WxH", default=USUAL_SCREEN, help="The desktop's size. By default 1440x900.")
@option("--max-steps", metavar="N", type=whole_number(1), help="By default the task's own budget.")
@pairs_option("--label", "labels", metavar="K=V", example="build=nightly", help="Kept in trial.json, to report by.")
@set_option
@salt_option
@click.option("--openenv", is_flag=True, help="Serve environments to trainers. The options below are for that.")
@suite_option("With no TASK and no suite, all that run offscreen.")
@option("--host", metavar="ADDRESS", help="By default 127.0.0.1. Whoever reaches it may use it.")
@option("--port", metavar="N", type=whole_number(0, 65535), help="By default 8000. 0 takes a free one.")
@option("--sessions", metavar="N", type=whole_number(1, 1000), help="The most sessions at once. By default 16.")
@option("--reward", type=click.Choice(STEP_REWARD_KINDS), help="1 or 0, the default; the score; or its change a step.")
def serve_command(tasks: tuple[str, ...], seed: int | None, openenv: bool, **given: Any) -> int:
    """Serve a trial to an MCP agent, or environments to a trainer.

    `serve TASK --seed N --out DIR` speaks MCP on standard input and output, and leaves one judged trial. It exits 0
    whatever the grade, and 3 when there is none. `serve --openenv` speaks OpenEnv's protocol until it is stopped.
    """
    asked = {name: value for name in _OF_OPENENV if (value := given.pop(name)) is not None}
    if openenv and seed is not None:
        raise click.UsageError("With --openenv, the trainer gives a seed at each reset. Leave --seed out.")
    if not openenv and asked:
        raise click.UsageError(f"--{next(iter(asked))} is for --openenv.")
    if not openenv and (len(tasks) != 1 or seed is None or given["out"] is None):
        raise click.UsageError("Give one TASK with --seed and --out, or --openenv.")
    needed = ("starlette", "uvicorn", "websockets") if openenv else ("mcp",)
    if missing := [name for name in needed if find_spec(name) is None]:
        raise DeskproofError(f"`serve` needs {', '.join(missing)}", "Install Deskproof with its `serve` extra.")
    settings: dict[str, Any] = _OF_OPENENV | asked
    salt, screen = read_salt(given.pop("salt_file")), read_screen(given.pop("screen"), given["options"])
    terms = Terms(salt=salt, screen=screen, reward=settings["reward"], **given)
    return _to_trainers(terms, tasks, settings) if seed is None else _to_an_agent(terms, tasks[0], seed)


def _to_an_agent(terms: Terms, name: str, seed: int) -> int:
    try:
        from deskproof.serving.mcp_server import serve
    except ImportError as error:  # AgentEnv and OpenEnv bring an older one.
        raise DeskproofError(f"MCP cannot be loaded: {error}", "Install Deskproof with its `serve` extra.") from None
    output = claim_output()
    terms.require([task := find_task(name)])
    made = terms.instance(task, seed)
    try:
        return beyond_reach(lambda: serve(terms, task, made, output))
    except DeskproofError as fault:
        print(printable(f"deskproof: {fault}"), file=sys.stderr)
        return 3


def _to_trainers(terms: Terms, names: tuple[str, ...], settings: dict[str, Any]) -> int:
    from deskproof.serving.openenv_server import serve

    tasks = named_tasks([*filter(None, [settings["suite"]]), *names])
    if not tasks:
        # Whether a pace and a thinking time go together is for `require` to say.
        others = without_pacing(terms.options)
        fitting = (task for task in chosen((), others) if PACE in task.options or others == terms.options)
        tasks = [task for task in fitting if natural_via(task, terms.options) == "offscreen"]
    if not tasks:
        raise DeskproofError("No task runs offscreen with these options", "Name the tasks to serve.")
    terms.require(tasks)
    what = tasks[0].id if len(tasks) == 1 else f"{len(tasks)} tasks"
    host, port, most = settings["host"], settings["port"], settings["sessions"]
    return serve(terms, tasks, host, port, most, lambda url: say(f"Serving {what} at {url}"))
