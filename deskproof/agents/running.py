"""`run`: the trials of an agent's command, or of a model."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from deskproof.agents.options import Coordinates, DialectName, Observe, read_options
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.guest.trial.records import OVERLAYS, Condition, Limits, Settings
from deskproof.guest.trial.request import forbidden_tools
from deskproof.parallel.dispatch import Workers
from deskproof.runs.seeding import distinct_seeds
from deskproof.trials.results import Results
from deskproof.trials.running import Batch
from deskproof.trials.trial import Trial

if TYPE_CHECKING:
    from deskproof.agents.batch import ModelBatch

MODEL_SEEDS = (0,)


class Trials(Struct, frozen=True):
    """What `run` leaves, by the path of each run, in the order of task, seed and repeat."""

    graded: dict[str, Trial]
    reused: int
    """How many of those an earlier run had left."""
    unscored: dict[str, str]
    """Why the last attempt was not scored."""
    left_out: tuple[str, ...]
    """The tasks that cannot be done in the background."""
    notes: tuple[str, ...]
    """On the tasks that were edited since an earlier run."""


def run(
    tasks: str | Iterable[str],
    agent: str | None = None,
    seeds: Iterable[int] | None = None,
    out: StrPath | None = None,
    *,
    model: str | None = None,
    condition: Condition = "foreground",
    driver: str | None = None,
    screen: tuple[int, int] = (1440, 900),
    repeat: int = 1,
    labels: Mapping[str, str] | None = None,
    timeout: int | None = None,
    max_calls: int | None = None,
    forbid: Iterable[str] | None = None,
    overlays: Iterable[str] = OVERLAYS,
    retries: int = 2,
    jobs: int | None = None,
    cluster: str | None = None,
    options: Mapping[str, str] | None = None,
    salt_file: StrPath | None = None,
    dialect: DialectName | None = None,
    observe: Observe | None = None,
    coordinates: Coordinates | None = None,
    history: int | None = None,
    max_steps: int | None = None,
    base_url: str | None = None,
    max_cost: float | None = None,
    price: Sequence[float] | None = None,
    generate: Mapping[str, Any] | None = None,
    model_args: Mapping[str, Any] | None = None,
) -> Trials:
    """Runs and judges the trials of an `agent` command or a `model`. Each of `tasks` is an id, or the name of a suite.

    `out` is needed, and so are `seeds` for an agent. The arguments from `dialect` on are for a model.
    With no `timeout` an agent gets 360 seconds, and more in a task with a clock.
    """
    asked: dict[str, Any] = {"dialect": dialect, "observe": observe, "coordinates": coordinates, "history": history}
    asked |= {"max_steps": max_steps, "base_url": base_url, "max_cost": max_cost, "price": price}
    asked |= {"generate": generate, "model_args": model_args}
    overlays = tuple(overlays)
    usual = {"condition": condition == "foreground", "overlays": overlays == OVERLAYS}
    unset = {"timeout": timeout, "driver": driver, "max_calls": max_calls, "forbid": forbid, "cluster": cluster}
    require_one_player(
        {"agent": agent, "model": model},
        [name for name in usual if not usual[name]] + [name for name in unset if unset[name] is not None],
        [name for name in asked if asked[name] is not None],
    )
    if out is None or (seeds is None and model is None):
        raise DeskproofError(f"`{'out' if out is None else 'seeds'}` is missing.")
    names = [tasks] if isinstance(tasks, str) else list(tasks)
    seeds = distinct_seeds(MODEL_SEEDS if seeds is None else seeds)
    labels, options = dict(labels or {}), options or {}
    batch: Batch
    if model is not None:
        batch = model_batch()(
            names, seeds, repeat, model, read_options(asked), labels, screen, options, salt_file, jobs
        )
    else:
        settings = Settings(
            agent=agent or "",
            driver=driver,
            condition=condition,
            limits=Limits.asked(timeout, max_calls),
            forbidden_tools=forbidden_tools(driver, forbid),
            overlays=overlays,
            labels=labels,
        )
        batch = Batch(names, seeds, repeat, settings, screen, options, salt_file, Workers(jobs, cluster))
    with Results(out, batch.shared) as results:
        reused, notes = batch.reusable(results)
        ends = dict(batch.ends(results, reused, retries))
    graded = {path: end for path, end in ends.items() if isinstance(end, Trial)}
    unscored = {path: end for path, end in ends.items() if isinstance(end, str)}
    return Trials(graded, len(reused), unscored, batch.left_out, tuple(notes))


def require_one_player(players: Mapping[str, str | None], for_agent: Sequence[str], for_model: Sequence[str]) -> None:
    """`players` are the agent and the model, by what the caller calls them. The others name what was given."""
    (agent, command), (model, name) = players.items()
    if (command is None) == (name is None):
        raise DeskproofError(f"Give either {agent} or {model}.")
    if name is not None and for_agent:
        raise DeskproofError(
            f"{for_agent[0]} is for {agent}, and cannot be given with {model}",
            "A model acts in the foreground on this machine, with no driver, and is limited by its steps.",
        )
    if name is None and for_model:
        raise DeskproofError(f"{for_model[0]} is for {model}, and cannot be given with {agent}.")


def model_batch() -> "type[ModelBatch]":
    try:
        from deskproof.agents.batch import ModelBatch
    except ModuleNotFoundError as error:
        fix = "Install the extra: pip install 'deskproof[models]'"
        raise DeskproofError(f"A model needs {error.name}, which is missing", fix) from None
    return ModelBatch
