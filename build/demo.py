"""`make demo`: solves every task, plays one mistake, prints the verdicts and leaves screenshots. Needs no display."""

import sys
from pathlib import Path

import deskproof

SEED = 7
MISTAKE = ("IR-02", "restarts")


def play(folder: Path, task: str, mistake: str | None = None) -> deskproof.Verdict:
    place = folder / (f"{task}-{mistake}" if mistake else task)
    run = deskproof.setup(task, SEED, place / "run")
    deskproof.solve(run, mistake=mistake, screenshots=place)
    return deskproof.check(run)


def show(verdict: deskproof.Verdict, what: str) -> None:
    print(f"{verdict.verdict:8}{verdict.task or '':8}{what}", flush=True)
    for check in verdict.checks:
        if check.status != "pass":
            print(f"{'':16}{check.kind} “{check.name}”: {check.detail}")
    for note in verdict.notes:
        print(f"{'':16}{note}")


def main(folder: Path) -> bool:
    print(f"The reference solution of each task, with seed {SEED}:\n")
    solved = []
    for task in deskproof.list_tasks():
        solved.append(play(folder, task.id))
        show(solved[-1], task.title)
    print("\nA mistake, which must fail:\n")
    mistaken = play(folder, *MISTAKE)
    show(mistaken, MISTAKE[1])
    print(f"\nThe runs, and a screenshot of each step, are in {folder}/.")
    print(f"To see every check: .venv/bin/deskproof check {folder}")
    return all(solved) and mistaken.verdict == "fail"


if __name__ == "__main__":
    try:
        sys.exit(0 if main(Path(sys.argv[1])) else "A verdict above is not the one that was due.")
    except deskproof.DeskproofError as error:
        sys.exit(str(error))
