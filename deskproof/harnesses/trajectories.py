"""Trials as JSON Lines with their screenshots, for training. docs/reference/trajectories.md describes the files."""

import math
import os
import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from deskproof.checkers.checks import Status
from deskproof.checkers.verdict import Verdict
from deskproof.core.actions import Action, Done, Wait, ending
from deskproof.core.errors import DeskproofError, TaskError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.layout import USUAL_SCREEN, Size, read_screen
from deskproof.core.records import FORMAT
from deskproof.core.whole import write_whole
from deskproof.episodes.demonstration import demonstrate
from deskproof.episodes.episode import Episode, episode_options, natural_via, require_via
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.episodes.x11_desktop import X11Desktop
from deskproof.guest.trial.driver_records import Call
from deskproof.guest.trial.records import RECORD, Record, Screenshot
from deskproof.guest.trial.request import REFERENCE
from deskproof.harnesses.packing import ExportRequest
from deskproof.runs.archives.opening import evidence_at
from deskproof.runs.batch import find_runs
from deskproof.runs.grading import check
from deskproof.runs.seeding import Instance, instance, write_run
from deskproof.runs.task_file import is_archive, read_task_file
from deskproof.tasks.screen import ScreenError
from deskproof.tasks.task import Task
from deskproof.trials.agent_steps import screenshot_at
from deskproof.trials.episode_record import EPISODE_FILE, GYMNASIUM, Reply, Via
from deskproof.trials.judging import judgement
from deskproof.trials.recorded import hold_to_seal, read_screenshot
from deskproof.trials.timeline import Timeline, timeline
from deskproof.trials.trial import Trial

LINES = "trajectories.jsonl"
Source = Literal["reference", "gymnasium", "trial"]


class Step(Struct, frozen=True, omit_defaults=True):
    screenshot: str | None
    tree: str | None
    action: Action | None
    call: Call | None = None
    reply: Reply | None = None


class End(Struct, frozen=True):
    screenshot: str | None
    tree: str | None


class Trajectory(Struct, frozen=True, kw_only=True):
    format: int
    source: Source
    task: str
    version: int
    seed: int
    salt_id: str | None
    options: dict[str, str]
    via: Via
    screen: str
    brief: str
    steps: list[Step]
    end: End
    truncated: bool
    reward: float | None
    verdict: Verdict
    trial: Trial


class _Screenshots:
    """Copies those of one trial into the export, each once."""

    def __init__(self, source: Folder, record: Record, export: Folder, number: int) -> None:
        self._source, self._record, self._export, self._folder = source, record, export, f"screens/{number:06}"
        self._names: dict[str, str] = {}

    def add(self, screenshot: Screenshot | None) -> str | None:
        if screenshot is None:
            return None
        if (file := screenshot.file) not in self._names:
            self._names[file] = f"{self._folder}/{len(self._names):04}.png"
            data = hold_to_seal(self._source, self._record, file, read_screenshot(self._source, screenshot))
            write_whole(self._export, self._names[file], data)
        return self._names[file]


def write(
    request: ExportRequest,
    folder: Folder,
    *,
    via: str | None = None,
    screen: str | tuple[int, int] | None = None,
    recorded: StrPath | Iterable[StrPath] | None = None,
) -> int:
    if recorded is None:
        size = read_screen(USUAL_SCREEN if screen is None else screen, request.options)
        trajectories = _of_solutions(request, folder, None if via is None else require_via(via), size)
    elif via is not None or screen is not None or request.options or request.salt.fingerprint:
        raise DeskproofError("Recorded episodes have their own screen, options and salt", "Leave those out.")
    else:
        trajectories = _of_records(request, folder, [recorded] if isinstance(recorded, str | os.PathLike) else recorded)
    count = 0

    def lines() -> Iterator[bytes]:
        nonlocal count
        for trajectory in trajectories:
            yield json.encode(trajectory) + b"\n"
            count += 1

    with closing(trajectories):
        write_whole(folder, LINES, lines())
    return count


def _of_solutions(
    request: ExportRequest, folder: Folder, via: Via | None, screen: Size
) -> Generator[Trajectory, None, None]:
    if not request.seeds:
        raise DeskproofError("There are no seeds to export", "Give a range, such as `--seeds 0-99`, or `--recorded`.")
    plans = []
    for task in request.tasks:
        needs_x11 = natural_via(task, request.options) == "x11"
        if request.named or not (needs_x11 and via == "offscreen"):
            shown: Via = via or ("x11" if needs_x11 else "offscreen")
            plans.append((task, shown, episode_options(task, request.options, shown)))
    if not plans:
        raise DeskproofError("No task runs offscreen with these options", "Use `--via x11`.")
    with closing(OffscreenDesktop(screen)) as offscreen:
        for number, ((task, shown, options), seed) in enumerate((plan, s) for plan in plans for s in request.seeds):
            made = instance(task, seed, request.salt, options)
            with tempfile.TemporaryDirectory(prefix="deskproof-") as work:
                try:
                    run = _solved(task, made, offscreen if shown == "offscreen" else screen, work)
                except (DeskproofError, ScreenError) as error:
                    kind = TaskError if isinstance(error, TaskError) else DeskproofError
                    raise kind(f"{task.id}, seed {seed}: {error}") from None
                one = _trajectory(run, timeline(run), request.reward, folder, number)
                # How long this machine took would make two exports of one solution differ.
                yield replace(one, source="reference", trial=replace(one.trial, seconds=0.0))
            request.on_instance()


def _solved(task: Task, made: Instance, screen: OffscreenDesktop | Size, work: str) -> str:
    """Offscreen, the solution must run beside the widgets. So what is exported is a replay, taken as any episode is."""
    actions: tuple[Action, ...] = ()
    if isinstance(screen, OffscreenDesktop):
        actions = screen.demonstrate(write_run(made, os.path.join(work, "solution")).path)
    with closing(Episode(made, screen, work, replace(GYMNASIUM, agent=REFERENCE))) as episode:
        if isinstance(episode.desktop, X11Desktop):
            demonstrate(task, made.scenario.brief, made.task_file.options, episode.desktop, episode.take)
        for action in (*actions, Done()):
            episode.take(action)
        verdict = episode.finish("pass").verdict
    if not verdict:
        missed = " ".join(f"{one.name}: {one.detail}." for one in verdict.checks if one.status != "pass")
        raise DeskproofError(f"the solution did not pass. {missed} Audit the task, or leave this seed out.")
    return episode.path


def _of_records(request: ExportRequest, folder: Folder, paths: Iterable[StrPath]) -> Generator[Trajectory, None, None]:
    number = 0
    for path in find_runs(paths):
        if not os.path.isdir(path) and not (is_archive(path) and os.path.isfile(path)):
            raise DeskproofError(f"{path} is not a folder", "Give one that holds recorded episodes or trials.")
        try:
            with evidence_at(path) as run:
                if not _is_chosen(run, request) or not _is_worth_exporting(recorded := timeline(run)):
                    continue
                trajectory = _trajectory(path, recorded, request.reward, folder, number)
        except DeskproofError as error:
            raise DeskproofError(f"{path}: {error}") from None
        yield trajectory
        number += 1
    if not number:
        chosen = " for these tasks and seeds" if request.named or request.seeds else ""
        raise DeskproofError(
            f"Nothing there holds actions{chosen}",
            "Record trials with `deskproof run` or `deskproof play`, or episodes with the environment's `record`.",
        )


def _is_chosen(run: Folder, request: ExportRequest) -> bool:
    """A trial that was cut short has no record."""
    if not run.exists(EPISODE_FILE) and not run.below("guest").exists(RECORD):
        return False
    file = read_task_file(run)
    named = not request.named or any(task.id == file.task for task in request.tasks)
    return named and (not request.seeds or file.seed in request.seeds)


def _is_worth_exporting(recorded: Timeline) -> bool:
    """A command that was not seen to act may have done so unseen, and a bare `done` would then teach a falsehood."""
    if recorded.record is None or recorded.steps_lost:
        raise DeskproofError(str(recorded.steps_lost))
    acted = any(not isinstance(step.action, Done | Wait) for step in recorded.steps)
    is_episode = recorded.last_tree is not None
    return recorded.record.ending.how != "model_down" and (is_episode or acted or bool(recorded.calls))


def _trajectory(path: str, recorded: Timeline, kind: str, export: Folder, number: int) -> Trajectory:
    if (record := recorded.record) is None:
        raise DeskproofError(str(recorded.steps_lost))
    trial, verdict = judgement(path), check(path)
    screenshots = _Screenshots(recorded.pictures, record, export, number)
    status: Status = "unknown" if trial.done is None else "pass" if trial.done else "fail"
    cause = verdict.cause if trial.done is None else None
    earned = trial.score if kind == "score" else None if trial.done is None else float(trial.done)
    return Trajectory(
        format=FORMAT,
        source="gymnasium" if recorded.last_tree is not None and trial.agent == GYMNASIUM.agent else "trial",
        **{name: getattr(trial, name) for name in ("task", "version", "seed", "salt_id", "options", "screen")},
        via=recorded.via,
        brief=record.brief,
        steps=_steps(recorded, record, screenshots),
        end=End(screenshots.add(screenshot_at(record, math.inf)), recorded.last_tree),
        truncated=not (recorded.steps and ending(recorded.steps[-1].action)),
        # A pass that went round the windows must not be trained on.
        reward=earned if trial.gui_only else 0.0 if trial.gui_only is False or earned == 0 else None,
        verdict=replace(verdict, run="", verdict=status, cause=cause, score=trial.score, checks=trial.checks),
        trial=trial,
    )


def _steps(recorded: Timeline, record: Record, screenshots: _Screenshots) -> list[Step]:
    """A call that may have changed something is a step even where no action can say what it did."""
    told = {id(step.call) for step in recorded.steps}
    others = [call for call in recorded.calls if not call.read_only and id(call) not in told]
    timed = [(call.t, screenshot_at(record, call.t), Step(None, None, None, call)) for call in others]
    timed += [(one.t, one.screenshot, Step(None, one.tree, one.action, one.call, one.reply)) for one in recorded.steps]
    if others:
        timed.sort(key=lambda step: step[0])
    return [replace(step, screenshot=screenshots.add(before)) for _, before, step in timed]
