"""Episodes behind Gymnasium's interface."""

import os
import reprlib
import weakref
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from copy import copy, deepcopy
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from msgspec.structs import replace

from deskproof.core.canonical import MAX_INTEGER
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.core.layout import USUAL_SCREEN, Size, read_scale, read_screen
from deskproof.core.release import RELEASE
from deskproof.episodes.episode import Episode, episode_options, require_via
from deskproof.episodes.observation import Parts
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.episodes.outline import MOST_OF_A_TREE
from deskproof.episodes.snapshot import read_snapshot, snapshot_of
from deskproof.fixtures.rng import Rng
from deskproof.gym.spaces import Actions, AnyText, pixels
from deskproof.parallel.worker import CAN_FORK
from deskproof.runs.reward import require_step_reward_kind
from deskproof.runs.seeding import Instance, Salt, instance, read_salt, require_seed
from deskproof.tasks.catalog import find_task, named_tasks
from deskproof.tasks.task import Task
from deskproof.trials.episode_record import GYMNASIUM

Observation = dict[str, Any]
Info = dict[str, Any]

MARK = "deskproof"
"""A key of `metadata`, which wrappers and vector environments pass on."""

_USUAL_STEPS = 200
_MOST_OF_A_BRIEF = 100_000
_RESET_OPTIONS = ("task", "salt_file", "snapshot")
_TYPES: dict[str, tuple[Any, str]] = {
    "task": (str | list | tuple, "an id such as IR-02, a suite such as cdb, or a list of them"),
    "options": (Mapping | None, "a dictionary"),
    "salt_file": (str | os.PathLike | None, "a path"),
    "record": (str | os.PathLike | None, "a path"),
}


def _require_types(**given: object) -> None:
    for name, value in given.items():
        kind, words = _TYPES[name]
        if not isinstance(value, kind):
            raise DeskproofError(f"`{name}` cannot be {reprlib.repr(value)}", f"Give {words}.")


def _observed(given: object) -> tuple[str, ...]:
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, list | tuple) or not names or any(name not in Parts._fields for name in names):
        raise DeskproofError(f"`observe` cannot be {reprlib.repr(given)}", "Give screenshot, tree, or a list of both.")
    return tuple(name for name in Parts._fields if name in names)


class _Resources:
    """What must be let go of, also when the environment is dropped without `close`."""

    def __init__(self, screen: Size) -> None:
        self.offscreen = OffscreenDesktop(screen)
        self.episode: Episode | None = None

    def release(self) -> None:
        with ExitStack() as last:
            last.callback(self.offscreen.close)
            if self.episode is not None:
                self.episode.close()


def _release_if_ours(held: _Resources, owner: int) -> None:
    if os.getpid() == owner:  # A forked child has a copy of every environment of its parent.
        held.release()


class DeskproofEnv(gymnasium.Env[Observation, dict[str, Any]]):
    """Nothing is started before the first `reset`. docs/reference/gymnasium.md describes the arguments."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2, MARK: RELEASE}

    def __init__(
        self,
        task: str | Sequence[str],
        *,
        via: str = "offscreen",
        screen: tuple[int, int] | str = USUAL_SCREEN,
        observe: str | Sequence[str] = Parts._fields,
        options: Mapping[str, str] | None = None,
        salt_file: StrPath | None = None,
        max_steps: int | None = None,
        reward: str = "pass",
        record: StrPath | None = None,
        render_mode: str | None = None,
    ) -> None:
        if max_steps is not None and (
            isinstance(max_steps, bool) or not isinstance(max_steps, int | np.integer) or max_steps < 1
        ):
            raise DeskproofError(f"max_steps cannot be {max_steps!r}", "Give a whole number from 1 up.")
        if render_mode not in (None, "rgb_array"):
            raise DeskproofError(f"There is no render mode {render_mode!r}", "Use rgb_array, or none.")
        _require_types(task=task, options=options, salt_file=salt_file, record=record)
        self._via, self._options = require_via(via), dict(options or {})
        self._tasks = self._tasks_named(task)
        self._salt, self._reward = read_salt(salt_file), require_step_reward_kind(reward)
        self._max_steps = None if max_steps is None else int(max_steps)
        self._record = None if record is None else os.path.abspath(record)
        self._screen = read_screen(screen, self._options)
        self._observed = _observed(observe)
        self._hold_resources()
        self._pixels = b""
        self.render_mode = render_mode
        self.action_space = Actions(self._screen)
        self.observation_space = self._observation_space()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """`seed` is the instance's, as for `deskproof setup`. With none, one is drawn from the last that was given."""
        _require_types(options=options)
        options = options or {}
        if unknown := [name for name in options if name not in _RESET_OPTIONS]:
            raise DeskproofError(
                f"reset has no option {unknown[0]!r}. It has {', '.join(_RESET_OPTIONS)}; "
                "a task's own options are given to `make`."
            )
        _require_types(**{name: options[name] for name in options if name != "snapshot"})
        if seed is not None:
            require_seed(seed := int(seed) if isinstance(seed, np.integer) else seed)
        salt = read_salt(options["salt_file"]) if "salt_file" in options else self._salt
        super().reset(seed=seed)
        if "snapshot" in options:
            return self._shown(self._restored(options["snapshot"], salt))
        tasks = self._tasks_named(options["task"]) if "task" in options else self._tasks
        drawn = int(self.np_random.integers(MAX_INTEGER, endpoint=True)) if seed is None else seed
        if self._held.episode is not None:
            self._held.episode.begin_close()
        made = self._instance(Rng("task", drawn).choice(tasks), drawn, salt, self._options)
        return self._shown(self._begin(made, salt))

    def step(self, action: dict[str, Any]) -> tuple[Observation, float, bool, bool, Info]:
        """What is not an action costs a step, and `info["message"]` says why. An unknown verdict raises Ungraded."""
        episode = self._running()
        episode.take(action)
        observation, info = self._shown(episode)
        if (how := episode.ending()) is None:
            return observation, episode.pay(self._reward), False, False, info
        reward, info = self.grade(info)
        return observation, reward, how == "finished", how != "finished", info

    def grade(self, info: Info) -> tuple[float, Info]:
        """Ends the episode, and gives what is still to be paid, and the last step's `info` with the verdict."""
        earned = self._running().finish(self._reward)
        return earned.value, info | {"verdict": earned.verdict}

    def limit_steps(self, most: int) -> None:
        """For Gymnasium's `max_episode_steps`, which replaces the usual `max_steps`, but not a lower one."""
        self._max_steps = min(most, self._max_steps or most)

    def snapshot(self) -> dict[str, Any]:
        """The way to this moment, as plain JSON values. It holds the seed, so keep it from the agent."""
        return snapshot_of(self._running())

    def restore(self, snapshot: Mapping[str, Any]) -> tuple[Observation, Info]:
        return self.reset(options={"snapshot": snapshot})

    def fork(self) -> Self:
        """Another environment, at this moment of a copy of this episode. Close it as you would any other."""
        episode, twin = self._running(), copy(self)
        twin._hold_resources()
        twin._np_random = deepcopy(self._np_random)
        twin.action_space, twin.observation_space = deepcopy(self.action_space), self._observation_space()
        with ExitStack() as unfinished:
            unfinished.callback(twin.close)
            if self._via == "offscreen" and CAN_FORK:
                twin._held.episode = episode.fork(twin._held.offscreen)
            else:
                twin._restored(snapshot_of(episode), self._salt_in_use)
            unfinished.pop_all()
        return twin

    def render(self) -> Any:
        if self.render_mode is None or not self._pixels:
            return None
        return np.frombuffer(self._pixels, np.uint8).reshape(*self._screen[::-1], 3).copy()

    def close(self) -> None:
        self._held.release()

    def _hold_resources(self) -> None:
        self._held = _Resources(self._screen)
        weakref.finalize(self, _release_if_ours, self._held, os.getpid())

    def _observation_space(self) -> spaces.Dict:
        parts = {"screenshot": pixels(self._screen), "tree": AnyText(MOST_OF_A_TREE)}
        return spaces.Dict({"brief": AnyText(_MOST_OF_A_BRIEF)} | {name: parts[name] for name in self._observed})

    def _tasks_named(self, names: str | Sequence[str]) -> list[Task]:
        names = [names] if isinstance(names, str) else names
        if not names or not all(isinstance(name, str) for name in names):
            raise DeskproofError(f"`task` cannot be {reprlib.repr(names)}", f"Give {_TYPES['task'][1]}.")
        for task in (tasks := named_tasks(names)):
            episode_options(task, self._options, self._via)
        return tasks

    def _running(self) -> Episode:
        if (episode := self._held.episode) is None or episode.over:
            raise DeskproofError("No episode is running", "Call `reset` first.")
        return episode

    def _most_steps(self, made: Instance) -> int:
        return self._max_steps or max(_USUAL_STEPS, made.steps)

    def _instance(self, task: Task, seed: int, salt: Salt, options: Mapping[str, str]) -> Instance:
        return instance(task, seed, salt, episode_options(task, options, self._via))

    def _begin(self, made: Instance, salt: Salt) -> Episode:
        if len(made.task_file.brief) > _MOST_OF_A_BRIEF:
            raise DeskproofError(f"The brief of {made.task_file.task} is past {_MOST_OF_A_BRIEF:,} characters.")
        screen = self._held.offscreen if self._via == "offscreen" else self._screen
        settings = replace(GYMNASIUM, limits=replace(GYMNASIUM.limits, steps=self._most_steps(made)))
        parts = Parts("screenshot" in self._observed or self.render_mode is not None, "tree" in self._observed)
        with ExitStack() as before:
            if self._held.episode is not None:
                before.callback(self._held.episode.close)
                self._held.episode.close_windows()
            self._held.episode = Episode(made, screen, self._record, settings, parts, meanwhile=before.close)
        self._salt_in_use = salt
        return self._held.episode

    def _restored(self, given: object, salt: Salt) -> Episode:
        snapshot = read_snapshot(given)
        task, actions = find_task(snapshot.task), snapshot.steps()
        for what, found in {"via": self._via, "screen": str(self._screen), "salt_id": salt.fingerprint}.items():
            if (needed := getattr(snapshot, what)) != found:
                raise DeskproofError(f"The snapshot needs {what} {needed}, and this environment has {found}.")
        if (scale := read_scale(snapshot.options)) != (own := read_scale(self._options)):
            raise DeskproofError(f"The snapshot needs scale {scale}, and this environment has {own}.")
        if snapshot.version != task.about.version:
            raise DeskproofError(
                f"The snapshot needs {task.id} at version {snapshot.version}, and this environment has "
                f"{task.about.version}",
                f"Restore it with the task as it was, under Deskproof {snapshot.release}.",
            )
        if len(actions) >= self._most_steps(made := self._instance(task, snapshot.seed, salt, snapshot.options)):
            raise DeskproofError(f"The snapshot has taken {len(actions)} steps", "Give a max_steps above that.")
        episode = self._begin(made, salt)
        for action in actions:
            episode.take(action)
            episode.pay(self._reward)  # It was paid when the step was first taken.
        if (deaths := episode.desktop.deaths()) or episode.digest() != snapshot.digest:
            episode.close()
            raise DeskproofError(f"The snapshot was not restored. {' '.join(deaths) or snapshot.why_it_differs()}")
        return episode

    def _shown(self, episode: Episode) -> tuple[Observation, Info]:
        seen = episode.observation
        if self.render_mode is not None:
            self._pixels = bytes(seen.pixels)  # The agent may draw on its own.
        observation: Observation = {"brief": episode.file.brief}
        if "screenshot" in self._observed:
            observation["screenshot"] = np.frombuffer(seen.pixels, np.uint8).reshape(*self._screen[::-1], 3)
        if "tree" in self._observed:
            observation["tree"] = seen.tree
        info = {"task": episode.file.task, "steps": len(episode.actions)}
        return observation, info | ({"message": seen.message} if seen.message else {})
