"""Cuts a language's font down to one face and to the letters that the language uses, which halves it."""

from hashlib import sha256
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection

from deskproof.core.catalogues import Font


def trimmed(font: Font, file: Path, cache: Path) -> Path:
    """A file of the same name. It takes seconds to make, so it is kept."""
    if not font.encoding:
        return file
    made = cache / sha256(file.read_bytes() + repr(font).encode()).hexdigest()[:16] / file.name
    if not made.exists():
        face = next(one for one in TTCollection(file).fonts if one["name"].getBestFamilyName() == font.family)
        subsetter = Subsetter(Options(layout_features=["*"], layout_closure=False, name_IDs=["*"], notdef_outline=True))
        subsetter.populate(unicodes=[one for one in face.getBestCmap() if chr(one).encode(font.encoding, "ignore")])
        subsetter.subset(face)
        face.recalcBBoxes = face.recalcTimestamp = False
        made.parent.mkdir(parents=True, exist_ok=True)
        face.save(part := made.with_suffix(".part"))
        part.rename(made)
    return made
