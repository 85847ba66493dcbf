import subprocess
from contextlib import closing

import pytest

from deskproof.apps.programs.hand import Hand


@pytest.fixture
def xdotool(desktop):
    """Strikes keys with no pause, and does not wait for the program. A tuple holds chords, and a string is typed."""

    def strike(*inputs):
        for one in inputs:
            command, words = ("type", [one]) if isinstance(one, str) else ("key", one)
            subprocess.run(["xdotool", command, "--delay", "0", "--", *words], env=desktop, check=True)

    return strike


@pytest.fixture
def hand(desktop):
    with closing(Hand(desktop)) as hand:
        yield hand
