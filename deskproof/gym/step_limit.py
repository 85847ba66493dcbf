"""`gymnasium.make(…, max_episode_steps=N)` ends an episode from outside, where it would never be graded."""

from typing import Any, SupportsFloat, cast

import gymnasium
from gymnasium.utils import RecordConstructorArgs

from deskproof.gym.env import DeskproofEnv, Info, Observation

_Action = dict[str, Any]


class GradeAtStepLimit(gymnasium.Wrapper[Observation, _Action, Observation, _Action], RecordConstructorArgs):
    """`make` puts it around Gymnasium's `TimeLimit`."""

    def __init__(self, env: gymnasium.Env[Observation, _Action]) -> None:
        RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self._base = cast(DeskproofEnv, env.unwrapped)
        if env.spec is not None and env.spec.max_episode_steps is not None:
            self._base.limit_steps(env.spec.max_episode_steps)

    def step(self, action: _Action) -> tuple[Observation, SupportsFloat, bool, bool, Info]:
        observation, reward, terminated, truncated, info = super().step(action)
        if truncated and "verdict" not in info:  # `TimeLimit` does not hear of a `restore`, and counts on.
            rest, info = self._base.grade(info)
            reward = float(reward) + rest
        return observation, reward, terminated, truncated and not terminated, info
