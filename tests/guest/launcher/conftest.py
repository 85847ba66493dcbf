import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from deskproof.core.guest_folder import guest_of
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.screen import Screen


@pytest.fixture
def headless(tmp_path):
    """An environment in which apps start as real processes, and need no display."""
    return {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"}


@pytest.fixture
def command(tmp_path):
    """Runs the real command line in a new process."""

    def run(*arguments, env):
        line = [sys.executable, "-P", "-m", "deskproof", *map(str, arguments)]
        return subprocess.run(line, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run


@pytest.fixture
def kill():
    """Signals an app that the test launched, and waits until it has ended."""

    def end(pid, number=signal.SIGKILL, then=lambda: None):
        handle = os.pidfd_open(pid)
        try:
            signal.pidfd_send_signal(handle, number)
            then()
            assert select.select([handle], [], [], 30)[0]
        finally:
            os.close(handle)

    return end


@pytest.fixture
def screen_of():
    @contextmanager
    def show(run):
        with shown_on_x11(guest_of(run)) as backend:
            yield Screen(backend)

    return show
