"""Proves the quiet route of every task that should have one, and notes it in tasks/quiet.json. It resumes."""

import argparse
import json
import shutil
import sys
from pathlib import Path

import deskproof
from deskproof.core.catalog import is_program
from deskproof.tasks.catalog import built_in_ids, find_task

SEEDS = (0, 1, 2)
RECORD = Path(__file__).parents[2] / "tasks/quiet.json"


def covered():
    """The built-in tasks that are marked for the background, and need no outside program."""
    tasks = map(find_task, built_in_ids())
    return [task.id for task in tasks if task.about.background and not any(map(is_program, task.about.apps))]


def fault_of(task, seed, out, **options):
    """None for a full pass. A trial that is already in `out` is not played again."""
    options |= {"dialogs": "inline"}
    trials = deskproof.run(task, "reference", [seed], out, condition="background", options=options, jobs=1, retries=0)
    if trials.unscored:
        return f"not scored: {trials.unscored}"
    (trial,) = trials.graded.values()
    unmet = [check.detail for check in trial.checks if check.status != "pass"]
    return None if trial.full_pass else f"{trial.outcome}: {unmet} {trial.fired} {trial.notes}"


def holds(task, seed, given):
    about = find_task(task).about
    options = {"clock": "realtime" if seed in given.realtime else "paused"} if about.timed else {}
    out = given.out / "-".join((task, f"v{about.version}", f"seed{seed}", *options.values()))
    try:
        fault = fault_of(task, seed, out, **options)
    except deskproof.DeskproofError:  # `run` does not resume a trial whose task has been edited since.
        shutil.rmtree(out, ignore_errors=True)
        fault = fault_of(task, seed, out, **options)
    if fault:
        shutil.rmtree(kept := out.with_suffix(".failed"), ignore_errors=True)
        out.rename(kept)
        print(f"{task} seed {seed}: {fault} See {kept}", flush=True)
    return not fault


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", type=str.upper)
    parser.add_argument("--realtime", nargs="*", type=int, default=[0], help="other seeds get a paused clock")
    parser.add_argument("--out", type=Path, default=Path(".cache/quiet"))
    given = parser.parse_args()
    if others := sorted(set(given.tasks) - set(covered())):
        parser.error(f"{', '.join(others)}: not a task in Deskproof's own apps that is marked for the background")
    tasks, passed = given.tasks or covered(), 0
    for task in tasks:
        count = sum(holds(task, seed, given) for seed in SEEDS)
        proved = json.loads(RECORD.read_text()) | {task: find_task(task).about.version if count == len(SEEDS) else None}
        RECORD.write_text(json.dumps({key: proved[key] for key in covered() if proved.get(key)}, indent=2) + "\n")
        passed += count
    print(f"{passed} of {len(tasks) * len(SEEDS)} trials were full passes")
    return int(passed < len(tasks) * len(SEEDS))


if __name__ == "__main__":
    sys.exit(main())
