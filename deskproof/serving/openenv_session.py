"""One trainer's environment: OpenEnv's `reset`, `step` and `state`, and what each takes and gives."""

import secrets
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, json

from deskproof.core.actions import Batch, Single
from deskproof.core.canonical import MAX_INTEGER
from deskproof.core.errors import DeskproofError
from deskproof.episodes.episode import Episode
from deskproof.guest.trial.records import How
from deskproof.runs.reward import Ungraded
from deskproof.serving.session import Session, Terms
from deskproof.tasks.task import Task, task_id


class BadRequest(DeskproofError):
    """Nothing was changed."""


class Reset(Struct, frozen=True, forbid_unknown_fields=True):
    seed: Annotated[int, Meta(ge=0, le=MAX_INTEGER)] | None = None
    task: str | None = None
    episode_id: Annotated[str, Meta(max_length=255)] | None = None


class Shown(Struct, frozen=True):
    """What the agent may see."""

    brief: str
    screenshot: Annotated[str, Meta(description="A PNG, in base64.")] | None
    tree: str | None
    message: Annotated[str, Meta(description="Why the last action was not taken.")]


class State(Struct):
    episode_id: str | None = None
    step_count: int = 0
    task: str | None = None
    max_steps: int | None = None
    ended: How | None = None


def schemas() -> dict[str, Any]:
    return {"action": json.schema(Single | Batch), "observation": json.schema(Shown), "state": json.schema(State)}


class OpenEnvSession(Session):
    """It serves one connection after another, so that the process with the windows need not start again."""

    def __init__(self, terms: Terms, tasks: Mapping[str, Task]) -> None:
        super().__init__(terms)
        self._tasks, self.state = tasks, State()

    def reset(self, given: object) -> dict[str, Any]:
        try:
            asked = msgspec.convert(given, Reset)
        except (msgspec.ValidationError, UnicodeEncodeError) as error:
            raise BadRequest(f"That is no reset: {str(error)[:300]}", "It takes seed, task and episode_id.") from None
        seed = secrets.randbelow(MAX_INTEGER + 1) if asked.seed is None else asked.seed
        name = list(self._tasks)[seed % len(self._tasks)] if asked.task is None else task_id(asked.task.strip())
        if (task := self._tasks.get(name)) is None:
            raise BadRequest(f"This server has no task {name[:100]!r}", f"It has {', '.join(self._tasks)}.")
        self.leave()
        episode = self.begin(task, made := self.terms.instance(task, seed), "openenv")
        self.state = State(asked.episode_id or secrets.token_hex(16), 0, task.id, self.terms.steps(made))
        return self._result(episode, None)

    def step(self, given: object) -> dict[str, Any]:
        """Raises Ungraded for an unknown verdict."""
        if (episode := self._episode) is None or episode.over:
            raise BadRequest("No episode is running", "Call `reset` first.")
        if isinstance(given, dict):  # A typed client adds the field that all of OpenEnv's actions have.
            given = {name: value for name, value in given.items() if name != "metadata"}
        episode.take(given)
        self.state.step_count, self.state.ended = len(episode.actions), episode.ending()
        kind = self.terms.reward
        return self._result(episode, episode.finish(kind).value if self.state.ended else episode.pay(kind))

    def leave(self) -> None:
        """An episode with no step is dropped: a trainer may reset only to read the brief."""
        taken, self.state = self.state.step_count, State()
        if taken and self.terms.out is not None:
            with suppress(Ungraded):  # The trial that is kept says so, and nobody awaits a reward.
                self.grade_unfinished()
        self.abandon()

    def _result(self, episode: Episode, reward: float | None) -> dict[str, Any]:
        seen, observe = episode.observation, self.terms.observe
        screenshot = None if observe == "tree" else b64encode(seen.png).decode()
        shown = Shown(episode.file.brief, screenshot, None if observe == "pixels" else seen.tree, seen.message)
        metadata = msgspec.to_builtins(self.state)
        return {"observation": msgspec.to_builtins(shown), "reward": reward, "done": episode.over, "metadata": metadata}
