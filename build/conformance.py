"""Plays every solution through cua-driver, and prints a Markdown table of the trials."""

import sys
from argparse import ArgumentParser
from pathlib import Path

import deskproof
from deskproof.core.folder import Folder
from deskproof.guest.trial.driver_records import ANSWERS, read_calls
from deskproof.guest.trial.records import CRITERIA, Condition
from deskproof.screens.driver import DEFAULT_DRIVER
from deskproof.tasks.catalog import find_task, task_ids
from deskproof.trials.recorded import read_output
from deskproof.trials.trial import Trial, find_trials, read_trial

_LEGEND = """
fired: F focus_lost, W window_raised, T typing_lost, P pointer_moved, C clipboard_changed, S desktop_switched,
D dialog_on_user_app, A app_deactivated. calls: confirmed/unverifiable/refused, of those that are not read-only."""
_HEAD = "| task | condition | result | fired | calls | seconds | what went wrong |\n|---|---|---|---|---|---|---|\n"
_RESULTS = {"full_pass": "full pass", "disturbed": "done, disturbed", "failed": "failed", "unknown": "unknown"}
_SEED, _SECONDS, _TIMED_SECONDS = 7, 100, 240
_LONGEST_CAUSE = 130


def play(out: Path, tasks: list[str], jobs: int) -> None:
    timed = [task for task in tasks if find_task(task).about.timed]
    tasks = [task for task in tasks if task not in timed]
    passes: dict[str, tuple[Condition, dict[str, str], list[str]]] = {
        "background": ("background", {}, [task for task in tasks if find_task(task).about.background]),
        "inline": ("background", {"dialogs": "inline"}, [task for task in tasks if task.startswith("IR-")]),
        "timed": ("background", {"dialogs": "inline"}, timed),
        "foreground": ("foreground", {}, [task for task in tasks if task.startswith("MB-")]),
    }
    for name, (condition, options, chosen) in passes.items():
        if chosen:
            trials = deskproof.run(
                chosen,
                "reference",
                [_SEED],
                out / name,
                condition=condition,
                driver=DEFAULT_DRIVER,
                options=options,
                timeout=_TIMED_SECONDS if name == "timed" else _SECONDS,
                jobs=jobs,
            )
            for path, cause in trials.unscored.items():
                print(f"{path} was not scored: {cause}", file=sys.stderr)


def row(path: str) -> str:
    trial, guest = read_trial(path), Folder(path).below("guest")
    answers = [call.answer for call in read_calls(guest) if not call.read_only]
    fired = [name for name in CRITERIA if trial.criteria[name] == "fired"]
    cells = (
        trial.task,
        ", ".join([trial.condition, *(f"`{name}={value}`" for name, value in trial.options.items())]),
        _RESULTS[trial.outcome],
        " ".join("S" if name == "desktop_switched" else name[0].upper() for name in fired),
        "/".join(str(answers.count(answer)) for answer in ANSWERS),
        f"{trial.seconds:.0f}",
        ""
        if trial.outcome in ("full_pass", "disturbed") and trial.ended == "finished"
        else _cause(trial, read_output(guest)),
    )
    return f"| {' | '.join(cells)} |\n"


def _cause(trial: Trial, output: str) -> str:
    if trial.ended == "timeout":
        return f"not finished in {trial.limits.seconds} s"
    missed = [f"{check.name}: {check.detail}" for check in trial.checks if check.status != "pass"]
    causes = [*output.strip().splitlines()[-1:], *(fired.detail for fired in trial.fired if fired.name in trial.rules)]
    cause = [*causes, *missed, *trial.notes, ""][0].partition(", which has")[0]
    cause = " ".join(cause.split()).replace("|", "\\|")
    return cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:_LONGEST_CAUSE]}…"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("out", metavar="DIR", type=Path, help="the trials that it holds already are reused and listed")
    parser.add_argument("tasks", metavar="TASK", nargs="*", help="every task by default")
    parser.add_argument("--jobs", metavar="N", type=int, default=1)
    args = parser.parse_args()
    play(args.out, [find_task(task).id for task in args.tasks or task_ids()], args.jobs)
    rows = [row(path) for path in find_trials([args.out])]
    rows.sort(key=lambda line: (not line.startswith(("| IR-", "| MB-", "| CDB-")), line.split(" | ")[:2]))
    print(_HEAD, *rows, _LEGEND, sep="")


if __name__ == "__main__":
    main()
