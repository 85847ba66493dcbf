"""Reading a presentation that Impress saved, against a tenth of it."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Ratio, compared, on_the_processor, written
from deskproof.checkers.formats.impress import Slide, read_path
from deskproof.checkers.formats.impress.values import ELLIPSE, RECTANGLE
from deskproof.fixtures.impress.builder import presentation, shape
from deskproof.fixtures.rng import Rng
from deskproof.guest.needs import installation

SHAPES, ON_A_SLIDE, ROUNDS = 5_000, 50, 7


def slide(rng: Rng) -> Slide:
    """Each shape has a colour, and so a style, of its own."""
    shapes = []
    for _ in range(ON_A_SLIDE):
        box = rng.below(22), rng.below(12), rng.between(2, 6), rng.between(1, 3)
        shapes.append(shape(rng.choice((RECTANGLE, ELLIPSE)), box, f"#{rng.below(1 << 24):06x}", f"{rng.below(10**6)}"))
    return Slide(tuple(shapes))


def saved_by_impress(folder: Path, kind: str) -> list[Path]:
    """The whole presentation, and a tenth of it."""
    if (program := installation("impress").find()) is None:
        raise SystemExit(installation("impress").missing())
    rng = Rng("slides")
    sources = [
        written(presentation(f"{count}.odp", *(slide(rng) for _ in range(count // ON_A_SLIDE))), folder)
        for count in (SHAPES, SHAPES // 10)
    ]
    command = [program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to", kind]
    subprocess.run([*command, "--outdir", folder / kind, *sources], check=True, capture_output=True)
    return [folder / kind / f"{source.stem}.{kind}" for source in sources]


def read_all_shapes(path: Path) -> None:
    if (count := sum(len(one.shapes) for one in read_path(path).slides)) != int(path.stem):
        raise SystemExit(f"{count} shapes were found in {path.name}")


def ratios() -> Iterator[Ratio]:
    for kind in ("odp", "pptx"):
        with tempfile.TemporaryDirectory() as folder:
            readings = [partial(on_the_processor, read_all_shapes, one) for one in saved_by_impress(Path(folder), kind)]
            yield compared(f"{SHAPES:,} shapes of .{kind} / a tenth of them", readings[0], readings[1], ROUNDS, 12.0)
