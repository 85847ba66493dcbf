"""The commands for making tasks and apps, proving them, and handing them to other tools."""

import os
import shlex
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import click

import deskproof
from deskproof.auditing.sweep import AuditReport, chosen, hunts, sweep
from deskproof.cli.options import cluster_option, jobs_option, salt_option, seeds_option, set_option, task_argument
from deskproof.cli.output import cancellable, progress
from deskproof.core.catalog import app_names
from deskproof.core.text import counted
from deskproof.guest.cli.options import PATH, json_option, option
from deskproof.guest.cli.output import say, say_json
from deskproof.harnesses.exporting import FORMATS, export_request, write_export
from deskproof.parallel.dispatch import Workers
from deskproof.runs.reward import REWARD_KINDS
from deskproof.runs.seeding import read_salt
from deskproof.tasks.task import task_id

_FAULTS_SHOWN = 10
_APP = click.Choice(app_names(), case_sensitive=False)
_Options = dict[str, str]


@click.command("new")
@click.argument("id")
@click.option("--app", "apps", required=True, multiple=True, type=_APP, help="An app that it uses, once or more.")
@option("--dir", metavar="DIR", type=PATH, help="By default the first --tasks-from, or else the current folder.")
def new_command(id: str, apps: tuple[str], dir: str) -> None:
    """Write a small task to start from.

    The ID ACME-01 gives acme_01.py. With several apps, the part of each lies beside it, as _acme_01_mail.py. The task
    passes the audit, and nothing is overwritten.
    """
    path = deskproof.new_task(id, apps, dir)
    audit = f"deskproof audit {task_id(id.strip())} --seeds 0-9 --tasks-from {shlex.quote(dir)}"
    say(f"Wrote {path}. To audit it:\n  {audit}")


@click.command("new-app")
@click.argument("name")
@option("--dir", metavar="DIR", type=PATH, required=True, help="A new or empty folder.")
def new_app_command(name: str, dir: str) -> None:
    """Write an installable package with a small app and its first task."""
    task = deskproof.new_app(name, dir)
    install = f"pip install --editable {shlex.quote(os.path.join(os.curdir, dir))}"
    say(f"Wrote {dir}. To install it, and audit its task:\n  {install}\n  deskproof audit {task} --seeds 0-9")


@click.command("audit")
@task_argument("tasks", metavar="[TASK]...", nargs=-1)
@seeds_option(required=True)
@json_option("one line a task: {task, seeds, faults, distinct, variations, spread_tested, fixed, hunt, blind}")
@click.option("--only-shortcuts", is_flag=True, help="Just hunt for shortcuts, on these seeds of each split.")
@jobs_option("Processes. By default one a core.")
@cluster_option
@set_option
@salt_option
def audit_command(
    tasks: tuple[str],
    seeds: Sequence[int],
    as_json: bool,
    only_shortcuts: bool,
    options: _Options,
    salt_file: str,
    **where: Any,
) -> int:
    """Prove that tasks are graded rightly.

    Solutions must pass, and idling, mistakes and stray changes must not. From 100 seeds on, no shortcut may beat
    chance either. With no TASK, it takes all that have the options. It exits 1 on a fault.
    """
    found, salt, status = chosen(tasks, options), read_salt(salt_file), 0
    audited = hunts if only_shortcuts else sweep
    with (
        progress("Auditing", len(found) * len(seeds)) as count,
        closing(audited(found, seeds, salt, options, Workers(**where), count)) as reports,
    ):
        for report in reports:
            status = 1 if report.faults else status
            shown = (_summary(report, only_shortcuts), *report.faults[:_FAULTS_SHOWN])
            say_json(report) if as_json else say("\n  ".join(shown))
    return status


def _summary(report: AuditReport, only_shortcuts: bool) -> str:
    faults = counted(len(report.faults), "fault") if report.faults else "no fault"
    line = f"{report.task:8} {faults} in {counted(report.seeds, 'seed')}"
    if report.fixed:
        line += " (fixed, so the spread is not tested)"
    elif not (report.spread_tested or only_shortcuts):
        line += " (too few to test the spread)"
    line += "" if only_shortcuts else f"; {counted(report.distinct, 'distinct instance')}"
    line += f"; blind play scores at most {max(report.blind.values()):g} on average" if report.blind else ""
    return f"{line}; {report.hunt}" if report.hunt else line


@click.command("export")
@click.argument("format", metavar="FORMAT", type=click.Choice(FORMATS))
@task_argument("tasks", metavar="[TASK]...", nargs=-1)
@seeds_option(default=range(0))
@option("--out", metavar="DIR", type=PATH, required=True, help="A new or empty folder.")
@option("--reward", type=click.Choice(REWARD_KINDS), default="pass", help="1 or 0, the default, or the score.")
@set_option
@salt_option
@option("--screen", metavar="WxH", help="By default 1440x900. Not for osworld, whose runner chooses it.")
@option("--image", metavar="NAME", help="For harbor: the project's container. By default deskproof.")
@option("--bundle", metavar="FILE", type=PATH, help="For cua-bench: the .tar.gz of `make bundle`, to take along.")
@option("--python", metavar="PATH", help="For osworld: the VM's Python. By default /opt/deskproof/bin/python.")
@option("--via", type=click.Choice(("offscreen", "x11")), help="For trajectories. By default offscreen if it can be.")
@click.option("--recorded", metavar="PATH", multiple=True, help="For trajectories: the episodes and trials there.")
def export_command(format: str, out: str, **given: Any) -> None:
    """Write tasks as packages for a harness, or as trajectories.

    FORMAT is harbor, cua-bench, agentenv, osworld or trajectories. It writes all of the tasks or none. With no TASK, it
    takes all that have the options. --seeds is needed, except with --recorded.
    """
    request = export_request(*map(given.pop, ("tasks", "seeds", "options", "salt_file", "reward")))
    settings = {name: value for name, value in given.items() if value not in (None, ())}
    with progress("Exporting", len(request.tasks) * len(request.seeds)) as count, cancellable():
        written = write_export(format, request._replace(on_instance=count), out, settings)
    noun = "episode" if format == "trajectories" else "task"
    say(f"Wrote {written} {noun}{'' if written == 1 else 's'} to {out}.")
