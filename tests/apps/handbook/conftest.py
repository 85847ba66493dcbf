from pathlib import Path

import pytest

import deskproof
from deskproof.core.folder import Folder
from deskproof.core.layout import SMALLEST_SCREEN
from deskproof.core.task_folders import using_folders
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.screen import Screen


@pytest.fixture(autouse=True)
def reading_task():
    with using_folders(()):
        deskproof.add_tasks(Path(__file__).with_name("tasks"))
        yield


@pytest.fixture
def screen(new_run):
    with shown_offscreen(Folder(new_run("READING-01") / "guest"), screen=SMALLEST_SCREEN) as backend:
        yield Screen(backend)
