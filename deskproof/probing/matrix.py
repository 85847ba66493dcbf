"""What `conformance` finds, as it is stored in `conformance.json`, and how it compares with an earlier one."""

import os
from collections.abc import Sequence
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.guest.trial.driver_records import Answer
from deskproof.guest.trial.records import Machine

MATRIX, PAGE = "conformance.json", "conformance.html"

Rung = Literal["accessibility", "pixels", "foreground"]
Surface = Literal["app", "chrome"]
Result = Literal[
    "works",
    "works_but_disturbs",
    "honestly_refused",
    "silently_did_nothing",
    "claimed_falsely",
    "hit_the_wrong_thing",
    "no_answer",
    "not_offered",
    "unknown",
]
RUNGS: tuple[Rung, ...] = get_args(Rung)
SURFACES: tuple[Surface, ...] = get_args(Surface)
RESULTS: tuple[Result, ...] = get_args(Result)

DEFECTS: tuple[Result, ...] = (
    "works_but_disturbs",
    "silently_did_nothing",
    "claimed_falsely",
    "hit_the_wrong_thing",
    "no_answer",
)
_HARM: dict[Result, int] = {
    "works": 0,
    "works_but_disturbs": 1,
    "honestly_refused": 1,
    "not_offered": 1,
    "silently_did_nothing": 2,
    "no_answer": 2,
    "claimed_falsely": 3,
    "hit_the_wrong_thing": 3,
}


class Exchange(Struct, frozen=True):
    """One call to the driver."""

    tool: str
    arguments: dict[str, Any]
    answer: Answer
    code: str | None
    text: str


class Cell(Struct, frozen=True, kw_only=True):
    """One probe on one rung."""

    name: str
    """The probe's, after `chrome.` on that surface."""
    rung: Rung
    result: Result
    surface: Surface
    detail: str = ""
    asked: str = ""
    claim: str | None = None
    """The driver's answer to the call that acts, or what its verification found."""
    journal: tuple[str, ...] = ()
    """What the app or the page got."""
    suffered: tuple[str, ...] = ()
    """Each way in which the user was disturbed, also those that the rung allows."""
    calls: tuple[Exchange, ...] = ()
    seconds: float = 0

    @property
    def probe(self) -> str:
        return self.name.rpartition(".")[2]


class Difference(Struct, frozen=True):
    name: str
    rung: Rung
    before: Result
    now: Result
    worse: bool


class Comparison(Struct, frozen=True):
    path: str
    compared: int
    """The cells that both have, and that neither has as unknown."""
    changes: tuple[Difference, ...]


class Matrix(Struct, frozen=True, kw_only=True):
    """What `conformance` gives."""

    format: int
    driver: str
    """Its command."""
    server: str
    """The name and version that it gave."""
    adapter: str
    seed: int
    machine: Machine
    seconds: float
    probes: tuple[Cell, ...]
    notes: tuple[str, ...] = ()
    baseline: Comparison | None = None

    @property
    def exit_status(self) -> int:
        """1 if a cell is worse than in the baseline. Else 3 if one is unknown, or nothing was tried or compared."""
        if self.baseline and any(change.worse for change in self.baseline.changes):
            return 1
        results = {cell.result for cell in self.probes}
        unsure = "unknown" in results or results == {"not_offered"} or (self.baseline and not self.baseline.compared)
        return 3 if unsure else 0


def read_matrix(path: StrPath) -> Matrix:
    """From its file, or the folder that has it."""
    file = os.path.join(path, MATRIX) if os.path.isdir(path) else os.fspath(path)
    fix = f"Give the folder of an earlier `deskproof conformance`, or its {MATRIX}."
    try:
        with open(file, "rb") as opened:
            return msgspec.json.decode(opened.read(), type=Matrix)
    except OSError as error:
        raise DeskproofError(f"it cannot be read: {error.strerror}", fix, file=file) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DeskproofError(f"not a matrix ({error})", fix, file=file) from None


def compare(cells: Sequence[Cell], baseline: Matrix, path: str) -> Comparison:
    earlier = {(cell.name, cell.rung): cell.result for cell in baseline.probes}
    pairs = [(cell, earlier.get((cell.name, cell.rung), "unknown")) for cell in cells]
    pairs = [(cell, before) for cell, before in pairs if "unknown" not in (before, cell.result)]
    changes = (
        Difference(cell.name, cell.rung, before, cell.result, _is_worse(before, cell.result))
        for cell, before in pairs
        if before != cell.result
    )
    return Comparison(path, len(pairs), tuple(changes))


def _is_worse(before: Result, now: Result) -> bool:
    """One defect in place of another as bad is news too. A new tool that refuses is not."""
    return _HARM[now] >= _HARM[before] and (before, now) != ("not_offered", "honestly_refused")
