"""What the pytest fixtures do: a claim about a task, tried on the seeds that Hypothesis draws."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from hypothesis import HealthCheck, Phase, given, note, settings, strategies

from deskproof.auditing.seed import audit_seed
from deskproof.core.canonical import MAX_INTEGER
from deskproof.core.errors import DeskproofError
from deskproof.runs.seeding import Salt
from deskproof.tasks.catalog import find_task
from deskproof.tasks.loading import task_of
from deskproof.tasks.protocol import Scenario
from deskproof.tasks.task import Options, Task, in_language


def audit_task(task: str | ModuleType, *, examples: int = 10, options: Options | None = None) -> None:
    __tracebackhide__ = True

    def holds(found: Task, seed: int) -> None:
        __tracebackhide__ = True
        if faults := audit_seed(found, seed, Salt(), options or {}).faults:
            raise AssertionError("\n".join(fault.words for fault in faults))

    _for_drawn_seeds(task, options or {}, examples, holds)


def for_all_seeds(
    task: str | ModuleType,
    test: Callable[[Scenario[Any, Any]], object],
    *,
    examples: int = 100,
    options: Options | None = None,
) -> None:
    __tracebackhide__ = True

    def holds(found: Task, seed: int) -> None:
        __tracebackhide__ = True
        # A lambda cannot assert, and one that could never fail would be worse than none.
        with in_language(options or {}):
            result = test(found.generate(seed, b"", options or {}))
        if result is not None and not result:
            raise AssertionError(f"the test gave {result!r}")

    _for_drawn_seeds(task, options or {}, examples, holds)


def _for_drawn_seeds(
    named: str | ModuleType, options: Options, examples: int, holds: Callable[[Task, int], None]
) -> None:
    __tracebackhide__ = True
    if type(examples) is not int or examples < 1:
        raise DeskproofError(f"`examples` must be a whole number of 1 or more, not {examples!r}.")
    task = find_task(named) if isinstance(named, str) else task_of(named)
    task.require_options(options)

    @settings(
        max_examples=examples,
        deadline=None,
        # Near seeds give unrelated instances, so shrinking would play hundreds of them to no end.
        phases=(Phase.reuse, Phase.generate),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategies.integers(0, MAX_INTEGER))
    def for_a_seed(seed: int) -> None:
        __tracebackhide__ = True
        note(f"{task.id} fails at seed {seed}")
        holds(task, seed)

    for_a_seed()
