"""`setup`: from a task and a seed to the files of a run."""

import os
from collections.abc import Iterable, Mapping, Sequence
from hashlib import scrypt
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from deskproof.checkers.recorded_documents import setup_digest
from deskproof.core.canonical import BOM, MAX_INTEGER, UTF16_BOMS, pretty, stored
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB, StrPath
from deskproof.core.guest_folder import PLAN, world_file
from deskproof.core.layout import read_scale
from deskproof.core.looks import SEEDED
from deskproof.core.patch import plain
from deskproof.core.records import FORMAT, Plan, World
from deskproof.core.seed_ranges import SeedRanges
from deskproof.core.whole import whole_folder, write_whole
from deskproof.fixtures.document import Document
from deskproof.runs.task_file import TASK_FILE, Run, TaskFile
from deskproof.tasks.catalog import find_task
from deskproof.tasks.pacing import read_pace, without_pacing
from deskproof.tasks.protocol import Scenario
from deskproof.tasks.task import Options, Task

_FOR_APPS = ("theme", "look", "dialogs", "language", "playback")


class Salt(NamedTuple):
    secret: bytes = b""
    fingerprint: str | None = None


class Instance(NamedTuple):
    scenario: Scenario[Any, Any]
    task_file: TaskFile
    files: dict[str, bytes]
    """By their names within the run."""
    steps: int
    """How many a model gets."""

    @property
    def seconds(self) -> int:
        """How long those steps may take an agent that is limited by time."""
        return 6 * self.steps


def setup(
    task: str,
    seed: int,
    dir: StrPath,
    *,
    options: Mapping[str, str] | None = None,
    salt_file: StrPath | None = None,
) -> Run:
    """Writes a run into `dir`, which must be new or empty."""
    (found := find_task(task)).require_options(options or {})
    return write_run(instance(found, seed, read_salt(salt_file), options or {}), dir)


def require_seed(seed: object) -> None:
    if type(seed) is not int or not 0 <= seed <= MAX_INTEGER:
        raise DeskproofError(f"The seed {seed!r} is not a whole number from 0 to {MAX_INTEGER} (2^53−1).")


def distinct_seeds(seeds: Iterable[int]) -> Sequence[int]:
    """In their order, each once. Raises DeskproofError for anything among them that is no seed."""
    if isinstance(seeds, range | SeedRanges):
        for seed in (*seeds[:1], *seeds[-1:]):
            require_seed(seed)
        return seeds
    if not isinstance(seeds, Iterable):
        raise DeskproofError(f"{seeds!r} is not a list of seeds", "Give such as [7] or range(10).")
    for seed in (given := list(seeds)):
        require_seed(seed)
    return list(dict.fromkeys(given))


def read_salt(path: StrPath | None) -> Salt:
    if path is None:
        return Salt()
    try:
        with open(path, "rb") as file:
            data = file.read(MIB + 1)
    except OSError as error:
        raise DeskproofError(f"The salt file {os.fspath(path)} cannot be read: {error.strerror}.") from None
    if data.startswith(UTF16_BOMS):  # What PowerShell's `>` writes. The same words would seal another set.
        raise DeskproofError(f"The salt file {os.fspath(path)} is saved as UTF-16", "Save it as UTF-8.")
    secret = b"\n".join(data.removeprefix(BOM).strip().splitlines())
    if not secret or len(data) > MIB:
        problem = "is past the limit of 1 MiB" if secret else "is empty"
        raise DeskproofError(f"The salt file {os.fspath(path)} {problem}", "Put one long random line in it.")
    # A slow hash, since the fingerprint is published and a salt may be a short phrase.
    return Salt(secret, scrypt(secret, salt=b"deskproof salt_id", n=1 << 13, r=8, p=1, dklen=8).hex())


def instance(task: Task, seed: int, salt: Salt, options: Options) -> Instance:
    require_seed(seed)
    task.require_stored_options(options)
    options = task.settled(options)
    scenario = task.generate(seed, salt.secret, options)
    brief = task.brief_text(scenario.brief, seed, salt.secret, options)
    with task.running("generate", f"at seed {seed} gave a scenario that cannot be written:"):
        return _written(task, scenario, brief, seed, salt, options)


def _written(task: Task, scenario: Scenario[Any, Any], brief: str, seed: int, salt: Salt, options: Options) -> Instance:
    for_apps = {name: options[name] for name in _FOR_APPS if name in options}
    documents = {world.app: world.name for world in scenario.worlds if isinstance(world, Document)}
    line = scenario.timeline
    timing = line.timing("paused" if options.get("clock") == "paused" else "realtime", task.step) if line else None
    if timing and timing.clock == "realtime":
        timing = replace(timing, pace=read_pace(options))
    if options.get("look") == SEEDED:
        own = [world for world in scenario.worlds if not isinstance(world, Document)]
        at_any_pace = task.brief_text(scenario.brief, seed, salt.secret, without_pacing(options))
        texts = pretty([at_any_pace, *map(plain, own), *(line.script(world) for world in own if line)]).decode()
        for_apps |= task.drawn_look(seed, salt.secret, options, texts)
    evidence = {
        PLAN: pretty(Plan(FORMAT, task.about.apps, documents, timing, scenario.now, cast(Any, read_scale(options))))
    }
    digests = {}
    for world in scenario.worlds:
        if isinstance(world, Document):
            evidence |= world.files()
        else:
            name, script = world_file(world.app), line.script(world) if line else ()
            evidence[name], digests[name] = stored(World(FORMAT, world.app, for_apps, cast(Any, world), script))
    file = TaskFile(
        format=FORMAT,
        task=task.id,
        version=task.about.version,
        seed=seed,
        salt_id=salt.fingerprint,
        options=dict(options),
        brief=brief,
        facts=plain(scenario.brief),
        key=plain(scenario.key),
        start={name: digests.get(name) or setup_digest(data, name) for name, data in evidence.items()},
    )
    file = replace(file, digest=file.own_digest())
    guest = {"brief.md": f"{brief}\n".encode()} | evidence
    files = {f"{side}/{name}": data for side in ("start", "guest") for name, data in guest.items()}
    return Instance(scenario, file, files | {TASK_FILE: pretty(file)}, scenario.steps or task.about.steps)


def write_run(made: Instance, path: StrPath) -> Run:
    with whole_folder(path) as run:
        for name, data in made.files.items():
            write_whole(run, name, data)
    return Run(os.fspath(path), made.task_file.task, made.task_file.seed, made.task_file.brief)
