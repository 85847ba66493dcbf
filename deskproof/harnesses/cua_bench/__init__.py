"""cua-bench: a dataset with a folder for each task, whose variants are the seeds.

cua-bench runs a task's `main.py` on the host, so the runs and their keys stay there.
"""

from pathlib import Path

from msgspec import Struct

from deskproof.core.canonical import pretty
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB, Folder, StrPath
from deskproof.core.guest_folder import JSON_LIMIT
from deskproof.core.layout import USUAL_SCREEN, Size, read_screen
from deskproof.core.records import FORMAT
from deskproof.core.whole import write_whole
from deskproof.harnesses.packing import ExportRequest, instance_name, task_files
from deskproof.harnesses.unpacking import files_in
from deskproof.runs.reward import RewardKind
from deskproof.trials.transfer import MOST_BYTES, unpack

INDEX = "variants.json"
BUNDLE = "deskproof-apps.tar.gz"

# Exported folders outlive a release, so the names that this uses never change.
_MAIN = '''\
"""A Deskproof task. This folder holds its keys, so keep it out of the sandbox."""

from pathlib import Path

import cua_bench as cb

try:
    from deskproof.harnesses.cua_bench.hooks import Hooks
except ImportError as error:
    raise ImportError(f"{error}. Install Deskproof into the Python that runs cua-bench.") from None

hooks = Hooks(Path(__file__).parent)


@cb.tasks_config(split="train")
def variants():
    return [cb.Task(**fields) for fields in hooks.variants()]


setup = cb.setup_task(split="train")(hooks.setup)
solve = cb.solve_task(split="train")(hooks.solve)
evaluate = cb.evaluate_task(split="train")(hooks.evaluate)
'''


class Variant(Struct, frozen=True):
    name: str
    seed: int
    brief: str


class Index(Struct, frozen=True):
    format: int
    reward: RewardKind
    variants: tuple[Variant, ...]
    screen: Size = USUAL_SCREEN


def write(
    request: ExportRequest, folder: Folder, *, bundle: StrPath | None = None, screen: object = USUAL_SCREEN
) -> int:
    size = read_screen(screen, request.options)
    if request.options.get("clock") == "paused":
        raise DeskproofError("A cua-bench agent has no action that moves a paused clock", "Leave out clock=paused.")
    if bundle is not None:
        _require_bundle(bundle)
        write_whole(folder, BUNDLE, Path(bundle).read_bytes())
    variants: dict[str, list[Variant]] = {}
    for task, made in request.instances(can_wait=False):
        place, file = task.id.lower(), made.task_file
        if place not in variants:
            unpack({"main.py": _MAIN.encode()} | task_files(task), folder.below(place))
        kept = {name: data for name, data in made.files.items() if not name.startswith("guest/")}
        unpack(kept, folder.below(f"{place}/seeds/{file.seed}"))
        variants.setdefault(place, []).append(Variant(instance_name(made), file.seed, file.brief))
    for name, its in variants.items():
        if len(index := pretty(Index(FORMAT, request.reward, tuple(its), size))) > JSON_LIMIT:
            raise DeskproofError(
                f"The briefs of {name} are past the limit of {JSON_LIMIT // MIB} MiB", "Give fewer seeds."
            )
        write_whole(folder, f"{name}/{INDEX}", index)
    return sum(map(len, variants.values()))


def _require_bundle(path: StrPath) -> None:
    fix = "Give the .tar.gz that `make bundle` leaves in dist/ on Linux."
    if not Path(path).is_file():
        raise DeskproofError(f"The bundle {path} is not a file", fix)
    if Path(path).stat().st_size > MOST_BYTES:
        raise DeskproofError(f"The bundle {path} is past the limit of {MOST_BYTES // MIB} MiB", fix)
    try:
        names = files_in(Path(path).read_bytes(), f"The bundle {path}").keys()
    except OSError as error:
        raise DeskproofError(f"The bundle {path} cannot be read: {error.strerror}.") from None
    except DeskproofError as error:
        raise error.but(fix=f"{error.fix} {fix}".lstrip()) from None
    if not {"deskproof-apps/deskproof-apps", "deskproof-apps/install.sh"} <= names:
        raise DeskproofError(f"{path} is not the bundle of Deskproof's apps", fix)
