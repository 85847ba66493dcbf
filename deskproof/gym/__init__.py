"""Deskproof's tasks as a Gymnasium environment. Importing this registers `Deskproof-v0`.

docs/reference/gymnasium.md has more.
"""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "The environment needs Gymnasium. Install Deskproof with its `gym` extra.", name=missing.name
    ) from None

from deskproof.gym.env import DeskproofEnv
from deskproof.gym.restarting import extend_async_vector_env
from deskproof.gym.step_limit import GradeAtStepLimit
from deskproof.runs.reward import Ungraded

__all__ = ["DeskproofEnv", "Ungraded"]

gymnasium.register(
    "Deskproof-v0",
    entry_point="deskproof.gym:DeskproofEnv",
    additional_wrappers=(GradeAtStepLimit.wrapper_spec(),),
    # If the first `reset` raises, as on a full disk, the checker fails every later step with a TypeError of its own.
    disable_env_checker=True,
)
extend_async_vector_env()
