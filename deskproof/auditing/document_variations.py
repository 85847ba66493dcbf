"""Rules 2 and 4 for an outside program: the stand-in's edits, varied and applied to the value with no file."""

from collections.abc import Iterator, Sequence
from typing import Any

from deskproof.checkers.documents import Copy, Saved
from deskproof.core.catalog import program_spec
from deskproof.core.rules import Refused
from deskproof.fixtures.rng import Rng
from deskproof.tasks.documents import Edit

Edits = Sequence[Edit[Any]]


def of_document(
    app: str, solved: Saved[Any], edits: Edits, rng: Rng
) -> Iterator[tuple[str, bool, Saved[Any], str | None]]:
    """Each with its name, whether it must pass, and the first refusal of an edit."""
    supply, differences = program_spec(app).variations.load(), program_spec(app).comparison.load()

    def applied(route: Edits) -> tuple[Any, str | None]:
        value, refusal = solved.start, None
        for edit in route:
            try:
                value = edit(value)
            except Refused as refused:
                refusal = refusal or f"{edit!r}: {refused}"
        return value, refusal

    def saved_by(copy: Copy[Any]) -> int:
        """How many of the edits a pickup found."""
        counts = range(len(edits) + 1)
        return next(count for count in counts if not any(differences(applied(edits[:count])[0], copy.value)))

    counts = [None if copy.value is None else saved_by(copy) for copy in solved.pickups]

    def replay(first: Edits = (), after: Edits = (), without: int = -1) -> tuple[Saved[Any], str | None]:
        def route(count: int) -> Edits:
            """What is added afterwards comes before the last pickup, since only the copies may count."""
            own = (edit for index, edit in enumerate(edits[:count]) if index != without)
            return [*first, *own, *(after if count == len(edits) else ())]

        copies = tuple(
            copy if count is None else Copy(copy.at, applied(route(count))[0])
            for copy, count in zip(solved.pickups, counts, strict=True)
        )
        value, refusal = applied(route(len(edits)))
        return Saved(solved.start, value, pickups=copies), refusal

    last = applied(edits)[0]
    yield "browsing first", True, *replay(first=supply.browsing(solved.start, rng))
    yield "browsing afterwards", True, *replay(after=supply.browsing(last, rng))
    for route in supply.detours(solved.start, rng):
        yield f"{route!r}, first", True, *replay(first=route)
    for route in supply.detours(last, rng):
        yield f"{route!r}, afterwards", True, *replay(after=route)
    for index, edit in enumerate(edits):
        before, after = (applied(edits[:count])[0] for count in (index, index + 1))
        if any(differences(before, after)):
            yield f"{edit!r} left out", False, replay(without=index)[0], None
    for route in supply.strays(last, frozenset(one.path for one in differences(solved.start, last)), rng):
        yield f"a stray {route!r}", False, *replay(after=route)
