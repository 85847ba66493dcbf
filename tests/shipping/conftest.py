import fcntl
import os
import subprocess
import sys
from pathlib import Path

import pytest

TOP = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def bundle():
    """The folder that `make bundle` builds. It is built again only if its sources have changed."""
    (TOP / ".cache").mkdir(exist_ok=True)
    with (TOP / ".cache/bundle.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Each of pytest's processes comes here.
        subprocess.run([sys.executable, TOP / "build/bundle/freeze.py"], check=True, timeout=900)
    return TOP / "dist/deskproof-apps"


@pytest.fixture
def call():
    """`call(*command, status=0, env=None)` gives what the command printed, on both streams."""

    def run(*command, status=0, env=None):
        done = subprocess.run(
            list(map(os.fspath, command)),
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=900,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    return run
