"""`make demo`: solves every task, plays one mistake, prints the verdicts and writes a report. Needs no display.

`demo.py FOLDER TASK...` solves only those tasks.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

import deskproof
from deskproof.core.actions import Done
from deskproof.episodes.episode import Episode, episode_options, natural_via
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.guest.trial.records import Limits, Settings
from deskproof.runs.seeding import Salt, instance, write_run
from deskproof.tasks.catalog import find_task, named_tasks, task_ids
from deskproof.tasks.task import Task

SEED = 7
MISTAKE = ("IR-02", "restarts")


def play(desktop: OffscreenDesktop, folder: Path, task: Task, mistake: str | None = None) -> deskproof.Verdict:
    """A solution works on the widgets. Its actions are then taken again as an agent's are, which leaves a trial."""
    options = {"level": "2"} if "level" in task.options else {}
    if natural_via(task, options) != "offscreen":
        run = deskproof.setup(task.id, SEED, folder / "stand-ins" / task.id, options=options)
        deskproof.solve(run)
        return deskproof.check(run)
    made = instance(task, SEED, Salt(), episode_options(task, options, "offscreen"))
    with tempfile.TemporaryDirectory(prefix="deskproof-") as work:
        actions = desktop.demonstrate(write_run(made, work).path, mistake)
    settings = Settings(agent="mistake" if mistake else "reference", limits=Limits(seconds=None), overlays=())
    with closing(Episode(made, desktop, folder / "trials", settings)) as episode:
        for action in (*actions, Done()):
            episode.take(action)
        return episode.finish("pass", name=f"{task.id}-{mistake}" if mistake else task.id).verdict


def show(verdict: deskproof.Verdict, what: str) -> None:
    print(f"{verdict.verdict:8}{verdict.task or '':8}{what}", flush=True)
    for check in verdict.checks:
        if check.status != "pass":
            print(f"{'':16}{check.kind} “{check.name}”: {check.detail}")
    for note in verdict.notes:
        print(f"{'':16}{note}")


def main(folder: Path, tasks: list[str]) -> bool:
    print(f"The reference solution of each task, with seed {SEED}:\n")
    solved = []
    with closing(OffscreenDesktop()) as desktop:
        for task in named_tasks(tasks or task_ids()):
            solved.append(play(desktop, folder, task))
            show(solved[-1], task.title)
        print("\nA mistake, which must fail:\n")
        mistaken = play(desktop, folder, find_task(MISTAKE[0]), MISTAKE[1])
        show(mistaken, MISTAKE[1])
    deskproof.report(folder / "trials", html=(page := folder / "report.html"))
    print(f"\nThe runs are in {folder}/. To see every check: .venv/bin/deskproof check {folder}")
    if (folder / "stand-ins").exists():
        print("Tasks in outside programs were solved by editing files, so they have no replay.")
    print(f"Open the report, which replays each trial action by action: {page.resolve().as_uri()}")
    return all(solved) and mistaken.verdict == "fail"


if __name__ == "__main__":
    try:
        sys.exit(0 if main(Path(sys.argv[1]), sys.argv[2:]) else "A verdict above is not the one that was due.")
    except deskproof.DeskproofError as error:
        sys.exit(str(error))
