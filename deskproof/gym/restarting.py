"""Lets an asynchronous vector environment of Deskproof's be reset after an error.

Gymnasium ends the process of an environment that raised, and at the next call trips over its missing pipe with an
AttributeError. It builds that class itself and offers no hook, so the class is extended in place. A vector of other
environments is left as it is.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from gymnasium.vector import AsyncVectorEnv

from deskproof.core.errors import DeskproofError
from deskproof.gym.env import MARK

_SETTINGS = (
    "shared_memory",
    "copy",
    "context",
    "daemon",
    "worker",
    "observation_mode",
    "autoreset_mode",
    "max_concurrency",
)


def extend_async_vector_env() -> None:
    for name in ("reset_async", "step_async", "call_async", "set_attr"):
        setattr(AsyncVectorEnv, name, _guarded(getattr(AsyncVectorEnv, name)))


def _guarded(method: Callable[..., None]) -> Callable[..., None]:
    @wraps(method)
    def guarded(envs: AsyncVectorEnv, /, *args: Any, **kwargs: Any) -> None:
        if MARK in envs.metadata and not envs.closed and None in envs.parent_pipes:
            if method.__name__ != "reset_async" or "reset_mask" in (kwargs.get("options") or ()):
                raise DeskproofError("An error has ended one of the environments", "Call `reset`, for all of them.")
            envs.close()
            envs.closed = False
            AsyncVectorEnv.__init__(envs, envs.env_fns, **{name: getattr(envs, name) for name in _SETTINGS})
        method(envs, *args, **kwargs)

    return guarded
