"""Seeded desktop apps and state checkers for computer-use agents.

Names are imported on first use, since every app and every check starts through this module.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

_HOMES = {
    "agents.running": "Trials run",
    "auditing.sweep": "AuditReport audit",
    "authoring.new": "new_app new_task",
    "checkers.checks": "Check",
    "checkers.verdict": "Verdict",
    "core.errors": "DeskproofError",
    "guest.launcher.launch": "Launched",
    "guest.needs": "Need doctor",
    "harnesses.exporting": "export",
    "probing.matrix": "Matrix",
    "probing.running": "conformance",
    "reports.reporting": "report",
    "reports.summary": "Report",
    "runs.batch": "check_all",
    "runs.grading": "check",
    "runs.inspection": "JournalView inspect",
    "runs.launching": "advance launch stop",
    "runs.reading": "read_book read_profile read_workbook",
    "runs.seeding": "setup",
    "runs.seeding_many": "setup_all",
    "runs.solving": "Solved solve",
    "runs.task_file": "Run",
    "tasks.catalog": "add_tasks",
    "tasks.listing": "TaskInfo list_tasks",
    "trials.judging": "judge",
    "trials.playing": "play",
    "trials.trial": "Trial read_trial",
}

if TYPE_CHECKING:
    from deskproof.agents.running import Trials as Trials, run as run
    from deskproof.auditing.sweep import AuditReport as AuditReport, audit as audit
    from deskproof.authoring.new import new_app as new_app, new_task as new_task
    from deskproof.checkers.checks import Check as Check
    from deskproof.checkers.verdict import Verdict as Verdict
    from deskproof.core.errors import DeskproofError as DeskproofError
    from deskproof.guest.launcher.launch import Launched as Launched
    from deskproof.guest.needs import Need as Need, doctor as doctor
    from deskproof.harnesses.exporting import export as export
    from deskproof.probing.matrix import Matrix as Matrix
    from deskproof.probing.running import conformance as conformance
    from deskproof.reports.reporting import report as report
    from deskproof.reports.summary import Report as Report
    from deskproof.runs.batch import check_all as check_all
    from deskproof.runs.grading import check as check
    from deskproof.runs.inspection import JournalView as JournalView, inspect as inspect
    from deskproof.runs.launching import advance as advance, launch as launch, stop as stop
    from deskproof.runs.reading import (
        read_book as read_book,
        read_profile as read_profile,
        read_workbook as read_workbook,
    )
    from deskproof.runs.seeding import setup as setup
    from deskproof.runs.seeding_many import setup_all as setup_all
    from deskproof.runs.solving import Solved as Solved, solve as solve
    from deskproof.runs.task_file import Run as Run
    from deskproof.tasks.catalog import add_tasks as add_tasks
    from deskproof.tasks.listing import TaskInfo as TaskInfo, list_tasks as list_tasks
    from deskproof.trials.judging import judge as judge
    from deskproof.trials.playing import play as play
    from deskproof.trials.trial import Trial as Trial, read_trial as read_trial
else:
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> object:
        # `deskproof.list` is the command's verb. It stays out of __all__, where it would hide the built-in.
        if (wanted := "list_tasks" if name == "list" else name) not in _HOME_OF:
            raise AttributeError(f"module 'deskproof' has no attribute {name!r}")
        return resolve_name(f"deskproof.{_HOME_OF[wanted]}:{wanted}")

    def __dir__() -> list[str]:
        return __all__
