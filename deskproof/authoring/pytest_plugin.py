"""Fixtures that property-test a task over seeds.

pytest loads this in every project that has Deskproof installed, so it imports nothing until a fixture is used.
"""

from collections.abc import Callable
from importlib.util import find_spec

import pytest


@pytest.fixture(scope="session")
def audit_task() -> Callable[..., None]:
    """`audit_task(id, examples=10, options=None)` audits seeds that Hypothesis draws, and names one that fails."""
    _require_hypothesis()
    from deskproof.authoring.properties import audit_task

    return audit_task


@pytest.fixture(scope="session")
def for_all_seeds() -> Callable[..., None]:
    """`for_all_seeds(id, test, examples=100, options=None)` calls `test` with the Scenario of each drawn seed."""
    _require_hypothesis()
    from deskproof.authoring.properties import for_all_seeds

    return for_all_seeds


def _require_hypothesis() -> None:
    if find_spec("hypothesis") is None:
        pytest.fail("This fixture needs Hypothesis. Run `pip install 'deskproof[testing]'`.", pytrace=False)
