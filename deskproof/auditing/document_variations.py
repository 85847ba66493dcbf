"""Rules 2 and 4 for an outside program: the stand-in's edits, varied and applied to the value with no file."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from deskproof.apps.kit.rules import Refused
from deskproof.checkers.documents import Saved
from deskproof.fixtures.rng import Rng
from deskproof.tasks.documents import Edit

Edits = Sequence[Edit[Any]]


def of_document(
    app: str, solved: Saved[Any], edits: Edits, rng: Rng
) -> Iterator[tuple[str, bool, Saved[Any], str | None]]:
    """Each with its name, whether it must pass, and the first refusal of an edit."""
    supply = import_module(f"deskproof.auditing.apps.{app}")
    differences = import_module(f"deskproof.checkers.{app}").differences

    def replay(*routes: Edits) -> tuple[Saved[Any], str | None]:
        value, refusal = solved.start, None
        for edit in (edit for route in routes for edit in route):
            try:
                value = edit(value)
            except Refused as refused:
                refusal = refusal or f"{edit!r}: {refused}"
        return Saved(solved.start, value), refusal

    last = replay(edits)[0].end
    yield "browsing first", True, *replay(supply.browsing(solved.start, rng), edits)
    yield "browsing afterwards", True, *replay(edits, supply.browsing(last, rng))
    for route in supply.detours(solved.start, rng):
        yield f"{route!r}, first", True, *replay(route, edits)
    for route in supply.detours(last, rng):
        yield f"{route!r}, afterwards", True, *replay(edits, route)
    for index, edit in enumerate(edits):
        before, after = (replay(edits[:count])[0].end for count in (index, index + 1))
        if any(differences(before, after)):
            yield f"{edit!r} left out", False, replay(edits[:index], edits[index + 1 :])[0], None
    for route in supply.strays(last, frozenset(one.path for one in differences(solved.start, last)), rng):
        yield f"a stray {route!r}", False, *replay(edits, route)
