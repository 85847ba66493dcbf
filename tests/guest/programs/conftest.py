import subprocess
from contextlib import closing

import pytest

from deskproof.guest.x11.client import XClient


@pytest.fixture
def xdotool(desktop):
    """Strikes keys with no pause, and does not wait for the program. A tuple holds chords, and a string is typed."""

    def strike(*inputs):
        for one in inputs:
            command, words = ("type", [one]) if isinstance(one, str) else ("key", one)
            subprocess.run(["xdotool", command, "--delay", "0", "--", *words], env=desktop, check=True)

    return strike


@pytest.fixture
def xclient(desktop):
    with closing(XClient(desktop)) as xclient:
        yield xclient
