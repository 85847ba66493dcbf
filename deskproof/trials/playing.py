"""`play`: a person tries a task on their own desktop, and leaves a trial where that can be recorded."""

import os
import secrets
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress

from deskproof.checkers.verdict import Verdict
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.core.guest_folder import guest_of
from deskproof.core.lock import LAUNCHER, is_held
from deskproof.core.platform import time_limit, wait_for
from deskproof.guest.launcher.journal import running
from deskproof.guest.launcher.launch import launch, require_display
from deskproof.guest.launcher.stop import stop
from deskproof.runs.grading import check
from deskproof.runs.seeding import instance, read_salt, write_run
from deskproof.runs.task_file import Run
from deskproof.tasks.catalog import find_task
from deskproof.trials.judging import judge
from deskproof.trials.person.recorder import PersonRecorder


def play(
    task: str,
    seed: int | None = None,
    dir: StrPath | None = None,
    *,
    options: Mapping[str, str] | None = None,
    salt_file: StrPath | None = None,
    on_ready: Callable[[Run], object] = lambda run: print(run.brief),
) -> Verdict:
    """Shows a task, and grades it when a person closes a window. The run is kept, by default in a temporary folder.

    Once the windows are open, `on_ready` gets the run. For a timed task it gets it before they open. On X11 the run is
    left as a judged trial, with what was done in the task's windows.
    """
    made = instance(
        find_task(task), secrets.randbelow(10**6) if seed is None else seed, read_salt(salt_file), options or {}
    )
    require_display(os.environ)
    run = write_run(made, tempfile.mkdtemp(prefix="deskproof-play-") if dir is None else dir)
    guest = guest_of(run)
    with ExitStack() as held:
        recorder = PersonRecorder(guest, held) if sys.platform == "linux" and os.environ.get("DISPLAY") else None
        try:
            if timed := made.scenario.timeline is not None:
                on_ready(run)  # Reading the brief must not use up the time.
            launched = launch(guest, recorder.env if recorder else None)
            if recorder:
                recorder.start(launched)
            if not timed:
                on_ready(run)
            apps = [app.app for app in launched]
            while running(guest, apps) == apps:
                time.sleep(0.1)
            if recorder:
                recorder.end()
        finally:
            wait_for(lambda: not is_held(guest, LAUNCHER), time_limit(120), 0.01)  # A `stop` may have closed the apps.
            stop(guest)
        with suppress(DeskproofError):  # The verdict is what they came for, and it names any damage.
            if recorder and recorder.save(run.brief):
                judge(run)
    return check(run)
