"""Plays random actions on Deskproof's apps, and holds them to the properties `repeating` and `repainting`.

sweep.py case PROPERTY TASK SEED STEPS     one case, in this process
sweep.py replay PROPERTY FILE              the actions that a failure left
sweep.py all --seeds 0-9                   every task of the apps, going on from where it last stopped
"""

import argparse
import json
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from deskproof.apps.kit.application import ignore_desktop_settings
from deskproof.core.catalog import app_spec, journaled_apps, programs
from deskproof.tasks.catalog import built_in_ids, find_task

PROPERTIES = ("repeating", "repainting")


def random_case(given):
    ignore_desktop_settings()
    from cases import RandomCase

    return play_case(given, RandomCase(given.property, given.task, given.seed, given.steps))


def stored_case(given):
    ignore_desktop_settings()
    from cases import StoredCase

    return play_case(given, StoredCase(given.file))


def play_case(given, case):
    """Prints the actions that the apps journaled, by app. A failure leaves its pictures and actions in `out`."""
    from cases import Broken, store

    try:
        written = import_module(given.property).holds(case)
    except Exception as error:  # noqa: BLE001  An exception of an app's is a finding too.
        given.out.mkdir(parents=True, exist_ok=True)
        stem = given.out / f"{given.property}-{case.made.task_file.task}-{case.made.task_file.seed}"
        store(case, stem.with_suffix(".json"))
        if isinstance(error, Broken):
            error.save_pictures(stem, case.screen)
        print(error if isinstance(error, Broken) else traceback.format_exc(), f"See {stem}*", file=sys.stderr)
        return 1
    entries = ((name.partition("/")[0], json.loads(line)) for name in written for line in written[name].splitlines())
    taken = {f"{app} {one['action']}" for app, one in entries if one["actor"] == "input" and not one["refused"]}
    print(json.dumps(sorted(taken)))
    return 0


def all_cases(given):
    """A case that held leaves a file, and is not played again."""
    first, _, last = given.seeds.partition("-")
    tasks = given.tasks or [name for name in built_in_ids() if set(find_task(name).about.apps).isdisjoint(programs())]
    seeds = range(int(first), int(last or first) + 1)
    cases = [(name, task, str(seed), str(given.steps)) for seed in seeds for task in tasks for name in given.properties]
    (held := given.out / "held").mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + 60 * given.minutes

    def play(case):
        if (mark := held / "-".join(case)).exists():
            return json.loads(mark.read_text())
        if time.monotonic() > deadline:
            return "left"
        command = [sys.executable, __file__, "--out", str(given.out), "case", *case]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode or done.stderr:  # A warning of Qt's is a finding too.
            print(f"case {' '.join(case)}: status {done.returncode}: {done.stderr[-3000:]}", end="", flush=True)
            return "failed"
        mark.write_text(done.stdout)
        return json.loads(done.stdout)

    with ThreadPoolExecutor(given.jobs) as pool:
        results = list(pool.map(play, cases))
    reached = {action for result in results if isinstance(result, list) for action in result}
    for app in journaled_apps():
        known = actions_of(app)
        missed = sorted(name for name in known if f"{app} {name}" not in reached)
        print(f"{app}: {len(known) - len(missed)} of {len(known)} actions taken; not {', '.join(missed) or '-'}")
    failed, left = results.count("failed"), results.count("left")
    print(f"{len(cases) - failed - left} cases held, {failed} failed, {left} left")
    return int(bool(failed or left))


def actions_of(app):
    from deskproof.core.rules import Scripted

    return [name for name, kind in app_spec(app).rules.load().actions().items() if not issubclass(kind, Scripted)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, default=Path(".cache/sweep"))
    commands = parser.add_subparsers(required=True)
    one = commands.add_parser("case")
    one.add_argument("property", choices=PROPERTIES)
    one.add_argument("task")
    one.add_argument("seed", type=int)
    one.add_argument("steps", type=int)
    one.set_defaults(run=random_case)
    again = commands.add_parser("replay")
    again.add_argument("property", choices=PROPERTIES)
    again.add_argument("file", type=Path)
    again.set_defaults(run=stored_case)
    every = commands.add_parser("all")
    every.add_argument("tasks", nargs="*")
    every.add_argument("--properties", nargs="+", choices=PROPERTIES, default=PROPERTIES)
    every.add_argument("--seeds", default="0-4")
    every.add_argument("--steps", type=int, default=150)
    every.add_argument("--jobs", type=int, default=4, help="more than the cores, since pauses take none")
    every.add_argument("--minutes", type=float, default=float("inf"), help="start no case after this long")
    every.set_defaults(run=all_cases)
    given = parser.parse_args()
    return given.run(given)


if __name__ == "__main__":
    sys.exit(main())
