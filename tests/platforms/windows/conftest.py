"""Windows, as Wine plays it. A test that passed is noted, and left out until `make test-windows` installs anew."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from deskproof.core.platform import time_limit, wait_for
from deskproof.desktop.isolated import isolated_desktop

HERE = Path(__file__).parent
TOP = HERE.parents[2]
CACHE, WINE = TOP / ".cache/windows", TOP / "build/windows/wine"


def mark(item):
    return CACHE / "passed" / re.sub(r"\W", "_", item.name)


def pytest_runtest_setup(item):
    if mark(item).exists():
        pytest.skip("it has passed with these sources")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    mark(item).parent.mkdir(exist_ok=True)
    mark(item).touch()
    return result


class Windows:
    python = CACHE / "python/python.exe"

    def __init__(self, env):
        self.env = {name: value for name, value in env.items() if name not in ("QT_QPA_PLATFORM", "PYTHONPATH")}

    def start(self, *command):
        """A `Path` is passed as Windows spells it. Python there cannot start with a file as a standard stream."""
        words, pipe = [f"Z:{word}" if isinstance(word, Path) else word for word in command], subprocess.PIPE
        streams = {"stdin": pipe, "stdout": pipe, "stderr": subprocess.STDOUT}
        return subprocess.Popen([WINE, "wine", *words], env=self.env, cwd=CACHE, **streams)

    def run(self, *command, status=0, seconds=120):
        """Gives what it printed. It waits for no end of that: Wine passes its own standard error on to every child."""
        said = bytearray()
        with self.start(*command) as process:
            os.set_blocking(process.stdout.fileno(), False)

            def has_ended():
                ended = process.poll() is not None
                said.extend(process.stdout.read() or b"")
                return ended

            if not wait_for(has_ended, time_limit(seconds), 0.05):
                process.kill()
        text = said.decode("cp1252", "replace").replace("\r\n", "\n")
        assert process.returncode == status, text.partition("Register dump:")[0]
        return text

    def server(self, *flags):
        subprocess.run([WINE, "wineserver", *flags], env=self.env, check=False)


@pytest.fixture(scope="session")
def windows():
    assert (CACHE / "deskproof").exists(), "Run these tests with `make test-windows`."
    with isolated_desktop() as env:
        made = Windows(env)
        made.server("--persistent")
        # While a program has the desktop open, Wine's own processes stay, and hold the pipes of no other.
        script = "import ctypes, sys; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); sys.stdin.read()"
        with made.start(made.python, "-c", script) as keeper:
            try:
                keeper.stdout.readline()
                yield made
            finally:
                made.server("--kill")


@pytest.fixture(scope="session")
def solve_there(windows):
    """`solve_there(task, seed, options, run)` sets up, solves and checks in one process that stays."""
    with windows.start(windows.python, "-P", HERE / "solver.py") as solver:

        def solve(task, seed, options, run):
            solver.stdin.write(json.dumps([task, seed, options, f"Z:{run}"]).encode() + b"\n")
            solver.stdin.flush()
            said = solver.stdout.readline()
            assert said.startswith(b"{"), said
            return json.loads(said)

        yield solve


@pytest.fixture(scope="session")
def bundle(windows):
    """The words of the bundle's command, which is built by Windows' Python."""
    activated = Windows(windows.env | {"WINEPATH": f"Z:{CACHE}/python/Library/bin"})  # As conda would have it.
    activated.run(windows.python, TOP / "build/bundle/freeze.py", CACHE / "dist", seconds=900)
    return (CACHE / "dist/deskproof-apps/deskproof-apps.exe",)
