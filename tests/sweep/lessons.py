"""Solves each lesson's task through X11, in its real program and with a paused clock. It resumes."""

import argparse
import shutil
import sys
from pathlib import Path

import deskproof
from deskproof.core.layout import USUAL_SCREEN, read_screen
from deskproof.desktop.isolated import isolated_desktop
from deskproof.tasks.catalog import built_in_ids, find_task


def fault_of(task, seed, run, options, desktop):
    """None for a pass with every point."""
    deskproof.setup(task, seed, run, options=options)
    try:
        deskproof.launch(run, env=desktop)
        deskproof.solve(run, via="x11")
    except deskproof.DeskproofError as error:
        return str(error)
    finally:
        deskproof.stop(run)
    verdict = deskproof.check(run)
    told = [check.detail for check in verdict.checks if check.status != "pass" or check.points != check.out_of]
    return None if verdict and verdict.score == 1 else f"{verdict.verdict}: {told} {verdict.notes}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", type=str.upper)
    parser.add_argument("--seeds", type=int, default=10, help="how many, from 0")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--screen", default=str(USUAL_SCREEN))
    parser.add_argument("--out", type=Path, default=Path(".cache/lessons"))
    given = parser.parse_args()
    options = {"clock": "paused"} | dict(one.split("=", 1) for one in given.set)
    tasks = given.tasks or [task for task in built_in_ids() if find_task(task).about.lesson]
    cases, passed = [(task, seed) for seed in range(given.seeds) for task in tasks], 0
    with isolated_desktop(*read_screen(given.screen, options)) as desktop:
        for task, seed in cases:
            name = "-".join((task, f"v{find_task(task).about.version}", f"seed{seed}", given.screen, *given.set))
            run, mark = given.out / name, given.out / f"{name}.passed"
            if not mark.exists():
                shutil.rmtree(run, ignore_errors=True)
                if fault := fault_of(task, seed, run, options, desktop):
                    print(f"{task} seed {seed}: {fault} See {run}", flush=True)
                    continue
                mark.touch()
                shutil.rmtree(run)
            passed += 1
    print(f"{passed} of {len(cases)} runs passed with every point")
    return int(passed < len(cases))


if __name__ == "__main__":
    sys.exit(main())
