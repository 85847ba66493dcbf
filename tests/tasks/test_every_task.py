import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings, strategies as st
from sampling import sample

import deskproof
from deskproof.auditing.schemas import violations
from deskproof.core.catalog import is_program
from deskproof.runs.seeding import Salt, instance
from deskproof.tasks.catalog import find_task, task_ids

INTERRUPTIBLE = [task for task in deskproof.list_tasks() if "interrupt" in task.options]
KINDS = ("permission", "banner", "cookies")
SHORT = {task.id: {"level": "2"} if "level" in task.options else {} for task in deskproof.list_tasks()}
INLINE = {"dialogs": "inline", "theme": "dark"}
AUDITS = [
    *(pytest.param(task, 0, {}, id=task) for task in task_ids()),
    *(pytest.param(task, 1, INLINE | SHORT[task], id=f"{task}-inline-dark") for task in sample(task_ids(), 3)),
    *(
        pytest.param(task.id, 2, {"interrupt": KINDS[place % 3]}, id=f"{task.id}-{KINDS[place % 3]}")
        for place, task in enumerate(INTERRUPTIBLE)
    ),
]


@pytest.mark.parametrize(("task", "seed", "options"), AUDITS)
def test_the_audit_finds_no_fault(task, seed, options):
    (report,) = deskproof.audit(task, [seed], options=options)
    assert report.faults == ()
    assert report.variations >= 3


@pytest.mark.parametrize("task", task_ids())
@settings(max_examples=5)
@given(seed=st.integers(0, 2**53 - 1))
@example(seed=2**53 - 1)
def test_any_seed_sets_up_a_valid_run_with_just_one_answer(task, seed):
    found = find_task(task)
    with tempfile.TemporaryDirectory() as run:
        deskproof.setup(task, seed, run)
        schemas = {"task.json": "task", "guest/launch.json": "launch"}
        schemas |= {f"guest/{app}/world.json": f"world-{app}" for app in found.about.apps if not is_program(app)}
        for name, schema in schemas.items():
            assert list(violations(schema, json.loads(Path(run, name).read_bytes()))) == []
        verdict = deskproof.check(run)
    assert (verdict.seed, verdict.verdict, verdict.cause) == (seed, "unknown", "evidence")
    scenario = instance(found, seed, Salt(), {}).scenario
    assert found.fitting(scenario, {}) == [scenario.answer.value]
