"""Which confinement this machine allows, and starting a process under it."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import get_args

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB
from deskproof.core.records import Confinement
from deskproof.guest.programs.confinement import SETTING, bubblewrap, landlock
from deskproof.guest.programs.confinement.access import Access

if sys.platform == "linux":
    import resource

LARGEST_FILE = 100 * MIB
"""That a program can write. So one export fills no disk, and a document and its pickups fit into a trial's transfer."""
_PROBLEMS: dict[Confinement, Callable[[], str | None]] = {
    "bubblewrap": bubblewrap.problem,
    "landlock": landlock.problem,
}


def choose(env: Mapping[str, str] = os.environ) -> Confinement:
    """The first that works, or the one that the environment asks for."""
    asked = env.get(SETTING, "")
    if asked == "none":
        return "none"
    if asked and asked not in _PROBLEMS:
        raise DeskproofError(f"{SETTING} is {asked!r}", f"Unset it, or use one of {', '.join(get_args(Confinement))}.")
    problems = []
    for name, find_problem in _PROBLEMS.items():
        if asked in ("", name):
            if (problem := find_problem()) is None:
                return name
            problems.append(f"  {name}: {problem}\n")
    raise DeskproofError(
        "Outside programs cannot be confined here, so their file dialogs would lead to the answers.\n"
        f"{''.join(problems)}",
        f"{f'Unset {SETTING}, or run' if asked else 'Run'} `sudo apt-get install bubblewrap` and allow user "
        "namespaces, or use Linux 5.13 or later with Landlock enabled. "
        f"To go on unconfined, set {SETTING}=none; the verdict will say so.",
    )


def describe() -> str:
    how = {"bubblewrap": "confined by bubblewrap", "landlock": "confined by Landlock"}
    return f"Outside programs are {how.get(choose(), f'not confined, since {SETTING} is none')}."


def start(
    confinement: Confinement, access: Access, words: list[str], env: Mapping[str, str], log: int
) -> "subprocess.Popen[bytes]":
    """In the HOME of `env`."""
    for place, folder in access.shared.items():
        if confinement == "bubblewrap":
            os.mkdir(place)
        else:
            os.symlink(folder, place)
    home = env["HOME"]
    if confinement == "bubblewrap":
        words, env = bubblewrap.command(access, words, env), {}
    with landlock.restriction(access) if confinement == "landlock" else nullcontext(lambda: None) as restrict:

        def before_exec() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)  # So the write fails, and the program lives.
            limits = resource.getrlimit(resource.RLIMIT_FSIZE)
            most = min(limit for limit in (LARGEST_FILE, *limits) if limit != resource.RLIM_INFINITY)
            resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
            restrict()

        return subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=env, cwd=home, preexec_fn=before_exec
        )


def require_hidden(access: Access, run: str) -> None:
    real = os.path.realpath(run)
    for path in access.readable:
        if f"{real}/".startswith(f"{os.path.realpath(path)}/"):
            raise DeskproofError(f"The run lies within {path}, which the program must be able to read", "Move the run.")
