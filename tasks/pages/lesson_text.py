"""Reads the text that is typed in a lesson from its pixels, by holding each cell against the letters of the font."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from math import dist
from string import ascii_letters, digits, punctuation

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from deskproof.apps.meeting.lesson import TYPED_FONT, TYPED_MARGIN, TYPED_WEIGHT, baseline, cell_edges, pitch
from deskproof.core.catalogues import traits
from deskproof.core.language import language
from deskproof.core.looks import FONTS
from deskproof.fixtures.lessons import Field

UNREADABLE = "\ufffd"
_LETTERS = f" {digits}{ascii_letters}{punctuation}"
_PAD = 2
"""Round the cells, since a control's box may be a pixel off at a scale."""
_SHIFTS = sorted(product((0, -0.5, 0.5, -1, 1), repeat=2), key=lambda shift: dist(shift, (0, 0)))
_SHORTLIST, _FINER = 8, 4
_ALIKE, _SAME = 24, 7
"""The root of the mean square difference, of 255, up to which a cell is a letter, and a shift is beyond doubt."""
_SOFT = ImageFilter.GaussianBlur(0.8)

_Area = tuple[float, float, float, float]


def area_of(field: Field) -> _Area:
    """The sides of its cells on the canvas, with a margin."""
    (x, _, width, _), taken = field.place, field.cells * pitch(field.size)
    left = x + (TYPED_MARGIN if field.align == "left" else width - TYPED_MARGIN - taken)
    top = baseline(field.place, field.size) - 0.8 * field.size
    return left - _PAD, top - _PAD, left + taken + _PAD, top + field.size + _PAD


@lru_cache(maxsize=1024)
def text_of(field: Field, grey: bytes) -> str:
    """`grey` is the field's area, with a byte for each point of the canvas. A cell that is no letter is UNREADABLE."""
    if (ink := _ink(field, grey)) is None:
        return ""
    letters, size = _letters(field.size), field.size
    cells = _cells(_shifted(ink, (0, 0)), size, range(field.cells))
    inked = [at for at, cell in enumerate(cells) if max(cell) > 70]
    likely = [sorted(letters, key=lambda one: dist(cells[at], letters[one]))[:_SHORTLIST] for at in inked]
    best: tuple[float, list[tuple[float, str]]] | None = None
    for shift in _SHIFTS:
        found = [
            min((dist(cell, letters[one]) / len(cell) ** 0.5, one) for one in among)
            for cell, among in zip(_cells(_shifted(ink, shift), size, inked), likely, strict=True)
        ]
        best = min(best or (1e9, []), (sum(off for off, _ in found), found))
        if best[0] <= _SAME * len(inked):
            break
    assert best is not None
    read = {at: letter if off < _ALIKE else UNREADABLE for at, (off, letter) in zip(inked, best[1], strict=True)}
    return "".join(read.get(at, " ") for at in range(field.cells)).strip()


@lru_cache(maxsize=1024)
def choice_of(field: Field, grey: bytes, among: tuple[str, ...]) -> str:
    """As `text_of`, for one of some texts, in any script."""
    if (ink := _ink(field, grey)) is None:
        return ""
    wanted, found = {text: _whole(field, text, language()) for text in among}, []
    for shift in _SHIFTS[:9]:
        seen = _shifted(ink, shift)
        found += [(_mean_square(seen, image), text) for text, image in wanted.items()]
    off, text = min(found)
    return text if off * field.cells / max(cell_edges(text)[-1], 1) < (1.5 * _ALIKE) ** 2 else UNREADABLE


def _ink(field: Field, grey: bytes) -> Image.Image | None:
    """White on black, whatever its colours. None if it is plain."""
    height = field.size + 2 * _PAD
    image = Image.frombytes("L", (len(grey) // height, height), grey)
    counts = image.histogram()
    ink = ImageChops.difference(image, Image.new("L", image.size, counts.index(max(counts))))
    cells = ink.crop((_PAD, _PAD, ink.width - _PAD, height - _PAD))
    if (most := max(cells.tobytes())) < 40:
        return None
    return ink.point([min(255 * value // most, 255) for value in range(256)]).filter(_SOFT)


def _shifted(ink: Image.Image, shift: Sequence[float]) -> Image.Image:
    (x, y), width, height = (_PAD + one for one in shift), ink.width - 2 * _PAD, ink.height - 2 * _PAD
    return ink.resize((width, height), Image.Resampling.BILINEAR, (x, y, x + width, y + height))


def _cells(row: Image.Image, size: int, wanted: Sequence[int]) -> list[tuple[float, ...]]:
    columns, length = row.transpose(Image.Transpose.TRANSPOSE).tobytes(), pitch(size) * size
    return [tuple(columns[at * length : (at + 1) * length]) for at in wanted]


def _mean_square(one: Image.Image, other: Image.Image) -> float:
    counts = ImageChops.difference(one, other).histogram()
    return sum(count * value * value for value, count in enumerate(counts)) / sum(counts)


@cache
def _letters(size: int) -> dict[str, tuple[float, ...]]:
    spaced = " ".join(_LETTERS)
    cells = _cells(_drawn(spaced, size, len(spaced), 0, "en"), size, range(0, len(spaced), 2))
    return {letter: tuple(map(float, cell)) for letter, cell in zip(_LETTERS, cells, strict=True)}


@lru_cache(maxsize=1024)
def _whole(field: Field, text: str, spoken: str) -> Image.Image:
    first = 0 if field.align == "left" else field.cells - cell_edges(text)[-1]
    return _drawn(text, field.size, field.cells, first, spoken)


def _drawn(text: str, size: int, cells: int, first: int, spoken: str) -> Image.Image:
    """As the player draws it, from the cell `first` on."""
    image = Image.new("L", (_FINER * cells * pitch(size), _FINER * size))
    draw, edges = ImageDraw.Draw(image), cell_edges(text)
    for letter, edge, end in zip(text, edges, edges[1:], strict=False):
        font = _font(_FINER * size, spoken if end - edge > 1 else "")
        draw.text((_FINER * (first + edge) * pitch(size), round(_FINER * 0.8 * size)), letter, 255, font, "ls")
    return image.reduce(_FINER).filter(_SOFT)


@cache
def _font(size: int, spoken: str) -> ImageFont.FreeTypeFont:
    """With a language, the font of its wide letters."""
    if spoken:
        wide = traits(spoken).fonts[0]
        return ImageFont.truetype(str(files(wide.package) / wide.file), size)
    package, name = FONTS[TYPED_FONT]
    font = ImageFont.truetype(str(files(package) / "files" / name), size, layout_engine=ImageFont.Layout.BASIC)
    axes = font.get_variation_axes()
    font.set_variation_by_axes([TYPED_WEIGHT if one["name"] == b"Weight" else one["default"] or 0 for one in axes])
    return font
