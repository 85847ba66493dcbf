"""The SVG reader against itself on a tenth of the input."""

import tempfile
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Ratio, compared, on_the_processor, written
from deskproof.checkers.formats.inkscape import read_path
from deskproof.checkers.inkscape import Figure
from deskproof.fixtures.inkscape.writer import drawing

OBJECTS = 500
ROUNDS = 3


def write_drawing(folder: str, count: int) -> str:
    figures = [Figure("ellipse" if n % 2 else "rectangle", n % 900, n % 700, 40, 30, f"#{n:06x}") for n in range(count)]
    return str(written(drawing(f"{count}.svg", 1000, 800, figures), folder))


def ratios() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        readings = (partial(on_the_processor, read_path, write_drawing(folder, n)) for n in (10 * OBJECTS, OBJECTS))
        yield compared("Inkscape SVG: 5,000 / 500 objects", *readings, ROUNDS, most=12)
