"""`conformance`: every probe on every rung, with a desktop and a driver for each surface."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from difflib import get_close_matches
from typing import TypeVar

import msgspec
from Xlib import error

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.layout import USUAL_SCREEN
from deskproof.core.platform import time_limit
from deskproof.core.records import FORMAT
from deskproof.core.release import RELEASE
from deskproof.core.whole import whole_folder, write_output, write_whole
from deskproof.desktop.isolated import isolated_desktop
from deskproof.fixtures.rng import Rng
from deskproof.guest.programs.chrome.launcher import Chrome
from deskproof.guest.trial.records import OVERLAYS, this_machine
from deskproof.guest.trial.request import split
from deskproof.guest.x11.client import NoAnswer
from deskproof.probing.adapter import Adapter, fitting, read_adapter
from deskproof.probing.attempt import Attempt, Case
from deskproof.probing.bench import AppBench
from deskproof.probing.chrome_bench import ChromeBench
from deskproof.probing.forms import as_junit, as_page
from deskproof.probing.matrix import MATRIX, PAGE, RUNGS, SURFACES, Cell, Matrix, compare, read_matrix
from deskproof.probing.probes import PROBES, Draw
from deskproof.probing.user import User
from deskproof.runs.seeding import require_seed
from deskproof.screens.driver import driver_environment
from deskproof.screens.driver_client import Client, Server, require_sdk
from deskproof.tasks.screen import Gone

T = TypeVar("T", bound=str)
_ANSWER_SECONDS = time_limit(30)
_MOST_SETBACKS = 4
"""In a row: cells with no answer, and failures of the bench."""
_OURS = (DeskproofError, NoAnswer, Gone, OSError, error.XError, error.ConnectionClosedError, error.DisplayError)


def conformance(
    driver: str,
    out: StrPath,
    *,
    adapter: StrPath | None = None,
    probes: Iterable[str] = (),
    rungs: Iterable[str] = (),
    surfaces: Iterable[str] = (),
    seed: int = 0,
    overlays: Iterable[str] = (),
    baseline: StrPath | None = None,
    junit: StrPath | None = None,
    on_cell: Callable[[Cell], object] = lambda cell: None,
) -> Matrix:
    """Tries a driver's command on each probe and rung, and writes the matrix into `out`, which must be new or empty.

    No `probes`, `rungs` or `surfaces` means all. `on_cell` is called from other threads.
    """
    require_seed(seed)
    program, *arguments = split(driver, "driver")
    chosen = None if adapter is None else read_adapter(adapter)
    earlier = None if baseline is None else read_matrix(baseline)
    parts = cases(seed, probes, rungs, surfaces)
    if sys.platform != "linux":
        raise DeskproofError("`conformance` runs on Linux, where it starts an X11 desktop of its own.")
    require_sdk()
    began, ending = time.monotonic(), threading.Event()
    with whole_folder(out) as folder:
        settings = Server(program, arguments), chosen, (*OVERLAYS, *overlays), ending, on_cell
        runs = [_SurfaceRun(part, folder, *settings) for part in parts]
        with ThreadPoolExecutor(len(runs)) as pool:
            try:
                cells = tuple(cell for found in pool.map(_SurfaceRun.cells, runs) for cell in found)
            finally:
                ending.set()
        made = Matrix(
            format=FORMAT,
            driver=driver,
            server=runs[0].name,
            adapter=runs[0].adapter.name if runs[0].adapter else "",
            seed=seed,
            machine=this_machine(USUAL_SCREEN, RELEASE),
            seconds=round(time.monotonic() - began, 1),
            probes=cells,
            notes=tuple(dict.fromkeys(note for run in runs for note in run.notes)),
            baseline=compare(cells, earlier, os.fspath(baseline or "")) if earlier else None,
        )
        write_whole(folder, MATRIX, msgspec.json.format(msgspec.json.encode(made), indent=1) + b"\n")
        write_whole(folder, PAGE, as_page(made).encode())
    if junit is not None:
        write_output(junit, as_junit(made))
    return made


def cases(seed: int, probes: Iterable[str], rungs: Iterable[str], surfaces: Iterable[str]) -> list[list[Case]]:
    """By surface. A case is the same whichever others are chosen."""
    names, steps = _chosen(probes, tuple(PROBES), "probe"), _chosen(rungs, RUNGS, "rung")
    every = enumerate(((name, rung) for name in PROBES for rung in RUNGS), 1)
    chosen = [(number, name, rung) for number, (name, rung) in every if name in names and rung in steps]
    return [
        [
            Case(name, rung, surface, n, PROBES[name](Draw(Rng("probe", seed, name, rung), n)))
            for n, name, rung in chosen
        ]
        for surface in _chosen(surfaces, SURFACES, "surface")
    ]


def _chosen(given: Iterable[str], known: Sequence[T], noun: str) -> list[T]:
    wanted = [given] if isinstance(given, str) else list(given)
    for name in (name for name in wanted if name not in known):
        raise DeskproofError(
            f"There is no {noun} {name!r}", f"The nearest are {', '.join(get_close_matches(name, known, cutoff=0))}."
        )
    return [name for name in known if name in wanted or not wanted]


class _SurfaceRun:
    """After a setback it starts again on a new desktop. A cell in which the bench failed gets one more try there."""

    def __init__(
        self,
        cases: Sequence[Case],
        folder: Folder,
        server: Server,
        adapter: Adapter | None,
        overlays: Sequence[str],
        ending: threading.Event,
        on_cell: Callable[[Cell], object],
    ) -> None:
        self._cases, self._folder, self._server, self._overlays = cases, folder, server, overlays
        self._ending, self._on_cell = ending, on_cell
        self.adapter, self.name, self.notes = adapter, "", list[str]()
        self._done: dict[int, Cell] = {}
        self._starts = self._setbacks = 0
        self._greeted = False

    def cells(self) -> list[Cell]:
        failed: set[int] = set()
        while self._left() and not self._ending.is_set():
            try:
                self._on_a_new_desktop()
                continue
            except _OURS as problem:
                if not self._greeted:
                    raise
                cause = str(problem) or type(problem).__name__
            self._setbacks += 1
            for case in self._left()[:1]:
                if case.number in failed:
                    self._finish(case, case.cell("unknown", f"It could not be tried: {cause}"))
                failed.add(case.number)
            self._give_up_if_hopeless(cause)
        return [self._done[case.number] for case in self._cases if case.number in self._done]

    def _left(self) -> list[Case]:
        return [case for case in self._cases if case.number not in self._done]

    def _finish(self, case: Case, cell: Cell) -> None:
        self._done[case.number] = cell
        self._on_cell(cell)

    def _give_up_if_hopeless(self, cause: str) -> None:
        if self._setbacks >= _MOST_SETBACKS and (left := self._left()):
            self.notes.append(
                f"{left[0].surface}: given up after {_MOST_SETBACKS} setbacks in a row. The last: {cause}"
            )
            for case in left:
                self._finish(case, case.cell("unknown", "It was not tried."))

    def _on_a_new_desktop(self) -> None:
        self._starts += 1
        with ExitStack() as held:
            env = held.enter_context(isolated_desktop(*USUAL_SCREEN))
            driver = held.enter_context(closing(Client(self._server, driver_environment(env), _ANSWER_SECONDS)))
            adapter = self._greet(driver)
            if not (left := self._left()):
                return
            surface = left[0].surface
            guest = self._folder.below(surface if self._starts == 1 else f"{surface}-{self._starts}")
            kind = AppBench if surface == "app" else ChromeBench
            bench = kind(guest, [show for case in left for show in case.shows()], env, held)
            user = User(env, self._overlays, held)
            for case in left:
                if self._ending.is_set():
                    return
                self._finish(case, cell := Attempt(case, bench, user, driver, adapter).cell())
                if cell.result == "no_answer":
                    self._setbacks += 1
                    self._give_up_if_hopeless(cell.detail)
                    return
                self._setbacks = 0

    def _greet(self, driver: Client) -> Adapter:
        adapter = self.adapter = self.adapter or fitting(driver.tools)
        self.name, self._greeted = driver.name, True
        if adapter.tools().isdisjoint(driver.tools):
            self.notes.append(f"The driver has no tool that the adapter {adapter.name} names. Give yours as --adapter.")
        for case in self._left():
            if lacking := case.lacking(adapter, driver.tools):
                self._finish(case, case.cell("not_offered", lacking))
        if self._cases[0].surface == "chrome" and self._left() and Chrome.INSTALLATION.find() is None:
            self.notes.append(f"{Chrome.INSTALLATION.missing()} `--surface app` leaves it out.")
            for case in self._left():
                self._finish(case, case.cell("unknown", "Chrome is not installed."))
        return adapter
