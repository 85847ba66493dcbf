"""Launches a task on a new desktop, types at once, stops at once, and looks for every key in what was recorded.

`make test-launches` does so 300 times while other processes keep every core busy. Each result is
noted in .cache/first-keys/, by the state of the source, so the same command resumes.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path
from statistics import median

import deskproof
from deskproof.core.catalog import program_spec, programs
from deskproof.core.guest_folder import guest_of, read_plan
from deskproof.desktop.isolated import isolated_desktop

TOP = Path(__file__).resolve().parent.parent
_SOURCES = ("core", "apps", "guest", "deskproof/desktop")
WORDS = "zq-first-1100-keys"
_SEARCH = ("ctrl+f", "Return")
_EXAMPLE = "ONLY-"


def _of_programs() -> Iterator[tuple[str, tuple[str, str]]]:
    """From each program's file in first-keys/, if it has one. One that names no task is for the program's example."""
    for program in programs():
        if (path := TOP / f"build/first-keys/{program}.toml").exists():
            keys = tomllib.loads(path.read_text(encoding="utf-8"))
            yield keys.get("task", _EXAMPLE + program.upper()), (keys["before"], keys["after"])


KEYS = {
    **dict.fromkeys(("MAIL-01", "CHAT-01", "CAL-01", "CASE-01", "FLOW-01", "FLOW-02"), _SEARCH),
    "MB-11": ("", "Return"),
    **dict(_of_programs()),
}
"""For a task, the keys before and after WORDS that make its front window record them."""


def typing(task: str) -> list[str]:
    """The command that sends them all, with no pause."""
    before, after = KEYS[task]
    letters = ("minus" if letter == "-" else letter for letter in WORDS)
    return ["xdotool", "key", "--delay=0", *before.split(), *letters, *after.split()]


def recorded(run: Path) -> bool:
    plan = read_plan(guest := guest_of(run)).value
    for app, document in plan.documents.items():
        return WORDS in repr(program_spec(app).reader.load()(guest, document))
    return WORDS in Path(guest.path(f"{plan.apps[0]}/journal.jsonl")).read_text(encoding="utf-8")


def arrives(task: str, seed: int) -> bool:
    with tempfile.TemporaryDirectory() as folder, isolated_desktop() as env:
        deskproof.setup(task, seed, folder)
        deskproof.launch(folder, env=env)
        try:
            subprocess.run(typing(task), env=env, check=True)
        finally:
            deskproof.stop(folder)
        return recorded(Path(folder))


@contextmanager
def examples(tasks: list[str]) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        for task in tasks:
            if task.startswith(_EXAMPLE):
                deskproof.new_task(task, task.removeprefix(_EXAMPLE).lower(), folder)
                deskproof.add_tasks(folder)
        yield


@contextmanager
def busy_processes(count: int) -> Iterator[None]:
    """Each ends with its parent."""
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(10**5))"
    with ExitStack() as held:
        for _ in range(count):
            held.callback(held.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        yield


def _notes() -> Path:
    source = sha256()
    for path in sorted(
        [
            Path(__file__),
            *TOP.glob("build/first-keys/*"),
            *(one for part in _SOURCES for one in TOP.glob(f"{part}/**/*.py")),
        ]
    ):
        source.update(path.read_bytes())
    (path := TOP / ".cache/first-keys" / source.hexdigest()[:16]).parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return path


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--launches", type=int, default=300)
    parser.add_argument("--busy", type=int, default=2 * len(os.sched_getaffinity(0)), help="processes that only spin")
    args, notes, tasks = parser.parse_args(), _notes(), list(KEYS)
    if args.launches < 1:
        parser.error("--launches must be 1 or more")
    results = notes.read_text(encoding="ascii").splitlines()[: args.launches]
    with examples(tasks), busy_processes(args.busy), notes.open("a", encoding="ascii") as noted:
        for seed in range(len(results), args.launches):
            task = tasks[seed % len(tasks)]
            outcome = "whole" if arrives(task, seed) else "LOST KEYS"
            results.append(f"{task} seed {seed}: {outcome}, load {os.getloadavg()[0]:.1f}")
            for stream in (noted, sys.stdout):
                print(results[-1], file=stream, flush=True)
    lost = sum("LOST" in line for line in results)
    loads = [float(line.split()[-1]) for line in results]
    print(f"{lost} of {len(results)} launches lost keys.")
    print(f"The load average was from {min(loads)} to {max(loads)}, with a median of {median(loads):.1f}.")
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main())
