"""One run, from its setup through an agent's actions to its reward."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from hashlib import sha256
from typing import cast, get_args

from msgspec import json
from msgspec.structs import replace

from deskproof.core import guest_folder as files
from deskproof.core.actions import Action, Wait, ending, invalid, path, read_action
from deskproof.core.catalog import is_program
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.layout import Point, Size
from deskproof.core.release import RELEASE
from deskproof.core.whole import write_whole
from deskproof.episodes.earnings import Earnings
from deskproof.episodes.janitor import removed_if_killed
from deskproof.episodes.observation import WHOLE, Observation, Parts
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.episodes.recording import EpisodeRecorder
from deskproof.episodes.x11_desktop import X11Desktop
from deskproof.guest.trial.records import How, Settings, this_machine
from deskproof.runs.grading import check
from deskproof.runs.reward import PROGRESS, Reward, Ungraded, launch_receipt, reward
from deskproof.runs.seeding import Instance, write_run
from deskproof.runs.task_file import TASK_FILE
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.pacing import PACE, in_one_spelling, thinking_ms
from deskproof.tasks.task import Options, Task
from deskproof.trials.episode_record import GYMNASIUM, UNFINISHED, Reply, Via
from deskproof.trials.judging import judge


def natural_via(task: Task, options: Options) -> Via:
    """Offscreen where the task allows."""
    return "x11" if any(map(is_program, task.about.apps)) or options.get("clock") == "realtime" else "offscreen"


def episode_options(task: Task, options: Options, via: Via) -> dict[str, str]:
    """The options of an episode, or why the task cannot be shown in that way."""
    options = ({"clock": "paused"} if "clock" in task.options else {}) | dict(options)
    task.require_stored_options(in_one_spelling(options) if PACE in task.options else options)
    if via == "offscreen":
        if outside := [app for app in task.about.apps if is_program(app)]:
            raise DeskproofError(f"{task.id} uses {', '.join(outside)}, which cannot run offscreen", "Use via x11.")
        if options.get("clock") == "realtime":
            raise DeskproofError("Offscreen, the clock is always paused", "Use via x11 for clock=realtime.")
    return in_one_spelling(options)


class Episode:
    """Once it is finished or abandoned, its run is gone, unless it was finished and there is a folder to `keep` it."""

    desktop: OffscreenDesktop | X11Desktop

    def __init__(
        self,
        made: Instance,
        screen: OffscreenDesktop | Size,
        keep: StrPath | None,
        settings: Settings = GYMNASIUM,
        parts: Parts = WHOLE,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> None:
        """`screen` is an offscreen desktop to borrow, or the size of an X11 desktop to start.

        `settings` name the agent in the trial that is kept, and give its limit of steps. One that is kept is
        observed whole, whatever `parts` says. `meanwhile` is called while offscreen windows open.
        """
        offscreen = screen if isinstance(screen, OffscreenDesktop) else None
        self.screen = screen.screen if isinstance(screen, OffscreenDesktop) else screen
        self.file, self._settings = made.task_file, settings
        self.via: Via = "x11" if offscreen is None else "offscreen"
        self.actions: list[Action] = []
        self.pointer: Point = (0, 0)
        self.over = False
        self._thinking_ms = thinking_ms(self.file.options)
        self._replies: dict[int, Reply] = {}
        self._earnings: Earnings | None = None
        self._for_grader = {name: data for name, data in made.files.items() if not name.startswith("guest/")}
        self._parts = parts if keep is None else WHOLE
        self._claim_folder(keep)
        with self._or_abandoned():
            # The key is written last: an outside program's Open dialog reaches every file.
            write_run(made._replace(files={n: data for n, data in made.files.items() if n != TASK_FILE}), self.path)
            self._guest = Folder(self.path).below("guest")
            self._recorder = None if keep is None else EpisodeRecorder(self.path)
            if offscreen is None:
                reader = self._showing.enter_context(shown_on_x11(self._guest, self.screen))
                self.desktop = X11Desktop(self._guest, reader)
            else:
                self.desktop = offscreen
                offscreen.open(self._guest)
                self._showing.callback(offscreen.stop)
                meanwhile()
            self.observation = self._see()
            self._receipt = launch_receipt(self.path)

    def fork(self, desktop: OffscreenDesktop) -> "Episode":
        """A copy of an offscreen episode, in a folder of its own. It borrows `desktop`, which gets a new process."""
        assert isinstance(self.desktop, OffscreenDesktop)
        twin = copy(self)
        twin.desktop, twin.actions, twin._replies = desktop, list(self.actions), dict(self._replies)
        twin._claim_folder(os.path.dirname(self.path))
        with twin._or_abandoned():
            shutil.copytree(self.path, twin.path, copy_function=shutil.copyfile, dirs_exist_ok=True)
            twin._guest = Folder(twin.path).below("guest")
            desktop.open_fork(self.desktop, twin._guest)
            twin._showing.callback(desktop.stop)
            if self._recorder is not None:
                twin._recorder = EpisodeRecorder(twin.path)
                twin._recorder.follow(self._recorder)
            if self._earnings is not None:
                twin._earnings = Earnings(Folder(twin.path), self.file, self._for_grader)
                twin._earnings.pay()  # So that it judges the same steps as the original would.
                twin._earnings.paid = self._earnings.paid
        return twin

    def take(self, given: object, reply: Reply | None = None) -> Action:
        """`given` is an action, or its JSON. Anything else costs a step too, and the observation then says why."""
        try:
            action = read_action(given, self.screen)
        except DeskproofError as error:
            action = invalid(given, error)
        with self._or_abandoned():
            if self._thinking_ms:
                self.desktop.perform(Wait(self._thinking_ms / 1000))
            self.desktop.perform(action)
            if reply is not None:
                self._replies[len(self.actions)] = reply
            self.actions.append(action)
            self.pointer = (self.pointer, *path(action))[-1]
            self.observation = self._see(action)
        return action

    def pay(self, kind: str) -> float:
        """The reward of a step that is not the last."""
        if kind != PROGRESS:
            return 0.0
        with self._or_abandoned():
            self._earnings = self._earnings or Earnings(Folder(self.path), self.file, self._for_grader)
            return self._earnings.pay()

    def ending(self) -> How | None:
        """Why the agent may take no more steps. None while it may."""
        if self.actions and ending(self.actions[-1]):
            return "finished"
        if self.desktop.deaths():
            return "app_died"
        steps = self._settings.limits.steps
        return "step_limit" if steps is not None and len(self.actions) >= steps else None

    def digest(self) -> str:
        """Of the tree, and of what the apps have journaled but for its times."""
        with self._or_abandoned():
            seen = self.observation if self._parts.tree else self.desktop.see(Parts(screenshot=False))
        story: list[object] = [seen.tree]
        for app in files.read_plan(self._guest).value.apps:
            if not is_program(app):
                anchor = files.read_world(self._guest, app).digest
                journal = files.read_journal(self._guest, files.journal_file(app), anchor)
                story += [(entry.actor, entry.action, entry.args, entry.refused) for entry in journal.entries]
        return sha256(json.encode(story, order="sorted")).hexdigest()

    def finish(self, kind: str, how: How | None = None, *, name: str = "", notes: tuple[str, ...] = ()) -> Reward:
        """Gives the reward of the last step, which settles what `pay` gave. Raises Ungraded if the verdict is unknown.

        `how` says why it ends, if `ending` does not. A run that is kept is then at `path`, as a judged trial. `name` is
        that of its folder, by default the task, the seed and some random letters.
        """
        with self._or_abandoned():
            how = how or self.ending()
            with suppress(DeskproofError):  # The verdict says what is damaged, and whose doing that is.
                self._showing.close()
            self._lay_out_for_grader()
            outcome: Reward | Ungraded
            try:
                outcome = reward(self.path, "score" if kind == PROGRESS else kind, receipt=self._receipt)
            except Ungraded as ungraded:
                outcome = ungraded
            kept = self._keep(outcome, how, name, notes)
        self.over = True
        self._held.close()
        if isinstance(outcome, Reward):
            paid = self._earnings.paid if self._earnings else 0.0
            return Reward(outcome.value - paid, replace(outcome.verdict, run=kept))
        if outcome.verdict is not None:
            outcome.verdict = replace(outcome.verdict, run=kept)
        raise outcome

    def close(self) -> None:
        """Abandons it, if it is not over."""
        with self._held:
            self.close_windows()

    def begin_close(self) -> None:
        """Offscreen windows then end while the caller makes the next instance."""
        if not self.over and isinstance(self.desktop, OffscreenDesktop):
            self.desktop.begin_stop()
        self.over = True

    def close_windows(self) -> None:
        """Frees the desktop, and leaves the folder to `close`."""
        self.over = True
        with suppress(DeskproofError, OSError):
            self._showing.close()

    def _claim_folder(self, within: StrPath | None) -> None:
        self._held, self._showing = ExitStack(), ExitStack()
        try:
            if within is not None:
                os.makedirs(within, exist_ok=True)
            self.path = tempfile.mkdtemp(prefix=UNFINISHED, dir=within)
        except OSError as error:
            raise _refused(error) from None
        with self._or_abandoned():
            try:
                self._held.enter_context(removed_if_killed(self.path))
            finally:
                self._held.callback(shutil.rmtree, self.path, ignore_errors=True)

    def _keep(self, outcome: Reward | Ungraded, how: How | None, name: str, notes: tuple[str, ...]) -> str:
        """Gives the run its own name once its recording is whole. That is empty if it is not recorded."""
        if self._recorder is None:
            return ""
        blamed = isinstance(outcome, Reward) and outcome.verdict != check(self.path)
        self._recorder.finish(
            via=self.via,
            actions=tuple(self.actions),
            receipt=self._receipt.decode() if blamed else None,
            replies=self._replies,
            settings=self._settings,
            machine=this_machine(self.screen, RELEASE),
            ended=how,
            notes=notes,
        )
        judge(self.path)
        folder, letters = os.path.split(self.path)
        named = os.path.join(folder, name or f"{self.file.task}-{self.file.seed}-{letters.removeprefix(UNFINISHED)}")
        os.rename(self.path, named)
        self.path = named
        return named

    def _lay_out_for_grader(self) -> None:
        """Anew, since a file dialog reached `start/` too, and damage there would turn the agent's 0 into an error."""
        for name in ("start", TASK_FILE):
            if os.path.isdir(path := os.path.join(self.path, name)) and not os.path.islink(path):
                shutil.rmtree(path)
            elif os.path.lexists(path):
                os.remove(path)
        for name, data in self._for_grader.items():
            write_whole(Folder(self.path), name, data)

    def _see(self, after: Action | None = None) -> Observation:
        observation = self.desktop.see(self._parts).after(after)
        if self._recorder is not None:
            self._recorder.saw(observation)
        return observation

    @contextmanager
    def _or_abandoned(self) -> Iterator[None]:
        """Half a step cannot be taken back, nor replayed."""
        try:
            yield
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise _refused(error) from error
            raise


def _refused(error: OSError) -> DeskproofError:
    place = f"{error.filename}: " if error.filename else ""
    return DeskproofError(f"The machine cannot hold the episode: {place}{error.strerror or error}.")


def require_via(via: object) -> Via:
    for known in get_args(Via):
        if via == known:
            return cast(Via, known)
    raise DeskproofError(f"There is no screen {via!r} for episodes", "Use offscreen or x11.")
