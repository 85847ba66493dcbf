"""Exports each task's reference trajectory, and has an agent repeat its actions with xdotool under `deskproof run`."""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import deskproof
from deskproof.core.layout import LARGEST_SCREEN, SMALLEST_SCREEN, USUAL_SCREEN, read_screen
from deskproof.runs.seeding import Salt, instance
from deskproof.tasks.catalog import built_in_ids, find_task

AGENT = Path(__file__).with_name("xdotool_agent.py")


def replay(task, seed, screen, work):
    """Gives the trajectory, and the trial of its replay."""
    deskproof.export("trajectories", task, [seed], out=work / "export", screen=screen)
    lines = work / "export/trajectories.jsonl"
    trajectory = json.loads(lines.read_text())
    agent = shlex.join([sys.executable, "-P", str(AGENT), str(lines), "{wait}"])
    size, options = read_screen(screen), trajectory["options"]
    trials = deskproof.run(task, agent, [seed], work / "trials", screen=size, options=options, timeout=1200, retries=0)
    assert not trials.unscored, trials.unscored
    return trajectory, *trials.graded.values()


def one_case(given):
    (given.out / "failed").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=given.out) as work:
        trajectory, trial = replay(*given.tasks, given.seed, *given.screens, Path(work))
        if not trial.full_pass:
            kept = tempfile.mkdtemp(prefix=f"{trial.task}-{trial.screen}-", dir=given.out / "failed")
            Path(work).rename(kept)
            sys.exit(f"{[check.detail for check in trial.checks if check.status != 'pass']} {trial.notes} See {kept}")
    steps, budget = len(trajectory["steps"]), instance(find_task(trial.task), given.seed, Salt(), trial.options).steps
    if 2 * steps > budget:
        sys.exit(f"It passed, but its {steps} steps are more than half of the task's {budget}.")
    print(steps)


def all_cases(given):
    """A case that held leaves a file with its number of steps, and is not played again."""
    (held := given.out / "held").mkdir(parents=True, exist_ok=True)

    def play(case):
        task, screen = case
        if not (mark := held / f"{task}-{given.seed}-{screen}").exists():
            flags = "--one", "--out", given.out, "--seed", str(given.seed), "--screens", screen
            done = subprocess.run([sys.executable, __file__, task, *flags], capture_output=True, text=True, check=False)
            if done.returncode:
                print(f"{task} at {screen}: {done.stderr[-1500:]}", end="", flush=True)
                return False
            mark.write_text(done.stdout)
        return True

    cases = [(task, screen) for screen in given.screens for task in given.tasks or built_in_ids()]
    with ThreadPoolExecutor(given.jobs) as pool:
        passed = sum(pool.map(play, cases))
    print(f"{passed} of {len(cases)} replays passed")
    return int(passed < len(cases))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--screens", nargs="+", default=list(map(str, (USUAL_SCREEN, SMALLEST_SCREEN, LARGEST_SCREEN))))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(".cache/replays"))
    parser.add_argument("--jobs", type=int, default=4, help="more than the cores, since the agent pauses")
    parser.add_argument("--one", action="store_true", help="one task at one size, in this process")
    given = parser.parse_args()
    return one_case(given) if given.one else all_cases(given)


if __name__ == "__main__":
    sys.exit(main())
