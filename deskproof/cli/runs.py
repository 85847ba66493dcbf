"""The commands for choosing a task, and for setting up, solving and looking into one run."""

import os
import shlex
import sys
from collections.abc import Sequence
from typing import Any

import click
from msgspec import json

import deskproof
from deskproof.checkers.words import printable
from deskproof.cli.options import SEED, jobs_option, salt_option, seeds_option, set_option, suite_option, task_argument
from deskproof.cli.output import cancellable, progress, say_verdict
from deskproof.core.catalog import program_spec
from deskproof.core.records import clock_face
from deskproof.guest.cli.doctor import needs_option, report
from deskproof.guest.cli.options import PATH, json_option, option
from deskproof.guest.cli.output import say, say_json
from deskproof.runs.inspection import JournalView
from deskproof.runs.solving import BACKENDS
from deskproof.tasks.catalog import find_task, named_tasks


@click.command("list")
@json_option("an array of {id, title, family, apps, background, quiet, mistakes, options, steps}")
def list_command(as_json: bool) -> None:
    """Show the tasks."""
    tasks = deskproof.list_tasks()
    ids, families = max(8, *(len(t.id) for t in tasks)), max(14, *(len(t.family) for t in tasks))
    lines = (printable(f"{task.id:{ids}} {task.family:{families}} {task.title}") for task in tasks)
    say_json(tasks) if as_json else say("\n".join(lines))


@click.command("setup")
@task_argument("tasks", metavar="[TASK]...", nargs=-1)
@suite_option()
@option("--seed", metavar="N", type=SEED, help="From 0 to 2^53-1.")
@seeds_option()
@option("--dir", metavar="DIR", type=PATH, required=True, help="A new or empty folder.")
@jobs_option("Processes. By default one a core, if there are many runs.")
@set_option
@salt_option
def setup_command(
    tasks: tuple[str], suite: str | None, seed: int | None, seeds: Sequence[int] | None, jobs: int | None, **given: Any
) -> None:
    """Write a run folder, and print the brief for the agent.

    With several tasks, --suite or --seeds, DIR gets a run for each task and seed, such as IR-02-seed7, and their paths
    are printed. It writes all of them or none.

    The same task, version, seed, salt and options always give the same bytes.
    """
    if not (names := [*([suite] if suite else []), *tasks]):
        raise click.UsageError("Give a TASK, or --suite.")
    if seed is None and seeds is None:
        raise click.UsageError("Missing option '--seed', or '--seeds' for several.")
    if seed is not None and seeds is not None:
        raise click.UsageError("Give --seed or --seeds, not both.")
    if seed is not None and len(names) == 1 and not suite:
        say(deskproof.setup(names[0], seed, **given).brief)
        return
    seeds = [seed] if seed is not None else seeds or ()
    with progress("Setting up", len(named_tasks(names)) * len(seeds)) as count, cancellable():
        runs = deskproof.setup_all(names, seeds, jobs=jobs, on_run=count, **given)
    say("\n".join(printable(run.path) for run in runs))


@click.command("solve")
@click.argument("run", type=PATH)
@option("--mistake", metavar="NAME", help="idle, or a name from `deskproof list --json`.")
@option("--via", type=click.Choice(BACKENDS), default="offscreen", help="Where to play. By default offscreen.")
@option("--screen", metavar="WxH", default="1440x900", help="Unless the apps are open already. By default 1440x900.")
@option("--driver", metavar="CMD", help="The MCP server for `--via driver`. By default cua-driver.")
@option("--mcp-config", metavar="FILE", type=PATH, help="A file that names that server, in place of --driver.")
@option("--delivery", type=click.Choice(("foreground", "background")), default="foreground", help="For `--via driver`.")
@option("--screenshots", metavar="DIR", type=PATH, help="Save a picture before each pointer step, and at the end.")
def solve_command(run: str, mistake: str | None, via: str, **given: Any) -> None:
    """Play the reference solution, or a mistake, through the windows.

    It exits 0 when the steps ran, a mistake's too. `check` gives the grade.

    `--via offscreen` needs no display, and stops the run afterwards. It starts no outside program, and edits that
    program's files instead.

    `--via x11` plays in the windows that `launch` opened, and leaves them open. If none is open, it opens them on an
    isolated desktop, and stops both afterwards.

    `--via atspi` does the same with accessibility actions alone, and leaves the pointer and the keyboard as they are.

    `--via driver` is like x11 too, but sends every action through a driver, by default `cua-driver mcp --direct`.
    The driver delivers it in the foreground, unless --delivery says background.
    """
    solved = deskproof.solve(run, mistake=mistake, via=via, **given)
    say(f"Played {f'the mistake {mistake}' if mistake else 'the solution'} via {via}. `deskproof check` grades it.")
    for app in solved.stand_ins:
        say(f"{app} was not started: a stand-in edited its files. `--via x11` uses the real program.")


@click.command("inspect")
@click.argument("path", type=PATH)
@json_option("one object; for a journal, {entries, state, notes}")
def inspect_command(path: str, as_json: bool) -> None:
    """Show a journal, or an outside program's document.

    PATH is a journal (launcher.jsonl too), the folder of an app, or a run with one app. The command verifies the
    journal, and shows its entries and the app's state at the end.

    PATH may also be what an outside program saves, such as a workbook. It is recognised by its content.
    """
    if isinstance(view := deskproof.inspect(path), JournalView):
        shown: Any = view if as_json else _timeline(view)
    else:
        viewer = program_spec(view.app).viewer.load()
        shown = (viewer.as_json if as_json else viewer.as_lines)(view)
    say_json(shown) if as_json else say("\n".join(map(printable, shown)))


def _timeline(view: JournalView) -> list[str]:
    lines = []
    for entry in view.entries:
        facts = " ".join(f"{name}={json.encode(value).decode()}" for name, value in entry.args.items())
        deed = f"{entry.action} {facts}" + (f"  refused: {entry.refused}" if entry.refused is not None else "")
        deed += "  failed" if entry.failed else ""
        lines.append(f"{entry.seq:5}  {clock_face(entry.t):>8}  {entry.actor:7}{deed}".rstrip())
    if view.state:
        lines += ["", "State at the end:", *json.format(json.encode(view.state)).decode().split("\n")]
    return [*lines, *(f"note: {note}" for note in view.notes)]


@click.command("play")
@task_argument("task")
@option("--seed", metavar="N", type=SEED, help="By default a random one.")
@option("--dir", metavar="RUN", type=PATH, help="Where to keep the run. By default a temporary folder.")
@set_option
@salt_option
def play_command(options: dict[str, str], **given: Any) -> int:
    """Try a task yourself. Close the window to get the verdict.

    It sets the task up, prints the brief and opens the window. A task in real time first waits for Enter. On X11,
    what you do in the task's windows is kept as a trial.
    """

    def introduce(run: deskproof.Run) -> None:
        say(f"{run.task}, seed {run.seed}\n\n{run.brief}\n\nClose the window when you are done.\n")
        if (task := find_task(run.task)).settled(options).get("clock") == "paused":
            say(f"`deskproof advance {shlex.quote(run.path)} SECONDS` lets time pass.\n")
        elif task.about.timed and sys.stdin.isatty():
            say("Press Enter to open the windows and start the clock.")
            sys.stdin.readline()

    say_verdict(verdict := deskproof.play(**given, options=options, on_ready=introduce))
    if os.path.exists(os.path.join(verdict.run, "trial.json")):
        say(f"\nWhat you did in the task's windows is kept as a trial: `deskproof report {shlex.quote(verdict.run)}`.")
    return verdict.exit_status


@click.command("doctor")
@needs_option
def doctor_command(as_json: bool) -> int:
    """Say what this machine lacks, and how to install it.

    It exits 1 if anything is missing but the outside programs, which only some tasks need. It also says what confines
    those programs on this machine.
    """

    def tasks_with(app: str) -> str:
        return ", ".join(task.id for task in deskproof.list_tasks() if app in task.apps)

    return report(deskproof.doctor(), tasks_with, as_json=as_json)
