"""Grading: one run, and at the scale of training many runs on one core and on two, and one very long journal.

Each side is a whole process, from its start to its exit. Nothing is remembered from one run to the next but loaded
code, so the copies here cost what distinct runs would.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from glob import glob
from itertools import cycle, islice

import deskproof
from benchmarks.measure import COMMAND, Ratio, Sample, compared, on_the_clock
from deskproof.core.catalog import journaled_apps
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import journal_file, read_journal, read_world
from deskproof.core.records import Operation
from deskproof.core.writer import Writer
from deskproof.guest.launcher.journal import LauncherJournal

RUNS = 10_000
SEEDS = range(2)
ENTRIES = 100_000
ROUNDS = 5

# It is handed the names of just the files that `check` reads, so it searches no folder.
READ_AND_PARSE = """
import json, sys
for name in open(sys.argv[1]).read().splitlines():
    with open(name, "rb") as file:
        text = file.read().decode()
    if name.endswith(".jsonl"):
        [json.loads(line) for line in text.split("\\n") if line]
    else:
        json.loads(text)
"""


def one_check() -> Iterator[Ratio]:
    nothing = partial(on_the_clock, sys.executable, "-c", "pass")
    for task in ("IR-02", "MB-09", "MAIL-01"):
        with tempfile.TemporaryDirectory() as folder:
            deskproof.solve(deskproof.setup(task, 7, folder))
            yield compared(f"check {task} / python -c pass", checking(folder, "--json"), nothing, rounds=31, most=12)


def checking(*arguments: str, status: int = 0) -> Callable[[], Sample]:
    return partial(on_the_clock, COMMAND, "check", *arguments, status=status)


def played(folder: str) -> Iterator[str]:
    """Each untimed task of irtestapp and the office apps, by its solution and by a mistake."""
    for task in deskproof.list_tasks():
        if set(task.apps) <= set(journaled_apps()) and "clock" not in task.options:
            for seed in SEEDS:
                for mistake in (None, task.mistakes[1 + seed]):
                    run = deskproof.setup(task.id, seed, f"{folder}/{task.id}-{seed}-{mistake}")
                    deskproof.solve(run, mistake=mistake)
                    yield run.path


def many_runs(folder: str) -> Iterator[Ratio]:
    for number, run in enumerate(islice(cycle(played(f"{folder}/played")), RUNS)):
        shutil.copytree(run, f"{folder}/runs/{number:05}")
    with open(names := f"{folder}/names", "w") as file:
        file.writelines(f"{name}\n" for name in sorted(glob(f"{folder}/runs/**/*.json*", recursive=True)))
    os.sync()  # Or the first rounds would share the machine with the writing of the copies.
    one, two = (checking(f"{folder}/runs", "--json", "--jobs", n, status=1) for n in "12")
    baseline = partial(on_the_clock, sys.executable, "-c", READ_AND_PARSE, names)
    yield compared(f"{RUNS:,} runs / reading them with json", one, baseline, ROUNDS, most=1.6)
    yield compared(f"{RUNS:,} runs, two cores / one core", two, one, ROUNDS, most=1 / 1.7)


def long_run(path: str, entries: int) -> str:
    """MAIL-01, solved after so much looking at one message after another that its journal has about this length."""
    guest, name = Folder(f"{deskproof.setup('MAIL-01', 0, path).path}/guest"), journal_file("mail")
    world = read_world(guest, "mail")
    deskproof.solve(path)
    solution = read_journal(guest, name, world.digest).entries
    for stale in (name, "launcher.jsonl"):
        open(guest.path(stale), "w").close()
    with (
        LauncherJournal(guest) as launcher,
        closing(Writer(guest, name, read_journal(guest, name, world.digest))) as writer,
    ):
        launcher.prepare()
        writer.append(0, "app", "ready", {})
        launcher.arm(["mail"])
        for t, key in enumerate(islice(cycle(world.value.state["messages"]), entries - len(solution))):
            steps = (Operation("replace", f"/messages/{key}/read", True), Operation("replace", "/selected", [key]))
            writer.append(t, "input", "select", {"messages": [key]}, None, steps)
        for entry in solution[1:]:
            writer.append(entries + entry.t, entry.actor, entry.action, entry.args, entry.refused, entry.patch)
        launcher.seal(was_running=False)
    return path


def at_scale() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        yield from many_runs(folder)
    with tempfile.TemporaryDirectory() as folder:
        long, short = (checking(long_run(f"{folder}/{n}", n)) for n in (10 * ENTRIES, ENTRIES))
        yield compared(f"{10 * ENTRIES:,} entries / {ENTRIES:,}", long, short, ROUNDS, most=12)
