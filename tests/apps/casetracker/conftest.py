from contextlib import ExitStack

import pytest

from deskproof.core.folder import Folder
from deskproof.fixtures.casetracker.builder import tracker
from deskproof.fixtures.rng import Rng
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.pages.casetracker import Tracker
from deskproof.tasks.screen import Screen


@pytest.fixture(scope="session")
def world():
    return tracker(Rng("casetracker tests"))


class Shown(Tracker):
    def __init__(self, backend):
        super().__init__(Screen(backend))
        self.backend, self.widget = backend, backend.shown["casetracker"]

    @property
    def state(self):
        return self.widget.store.state

    def cell(self, row, heading):
        return self._table.find(self._table.rows()[row][heading])


@pytest.fixture
def show(new_run):
    """Shows a run offscreen, after closing what was shown before."""
    with ExitStack() as stack:

        def open_window(run):
            stack.close()
            return Shown(stack.enter_context(shown_offscreen(Folder(run / "guest"))))

        yield open_window


@pytest.fixture
def page(new_run, show):
    return show(new_run("CASE-05"))
