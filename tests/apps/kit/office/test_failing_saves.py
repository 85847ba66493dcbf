from functools import reduce

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from deskproof.apps.casetracker.actions import RULES, EditCases, PostComment
from deskproof.apps.casetracker.actions_browsing import ShowCase
from deskproof.checkers.changes import added, nothing_else
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.replay import Replay
from deskproof.core.office import FAILURE
from deskproof.core.records import Event, Trigger
from deskproof.core.rules import Refused
from deskproof.fixtures.casetracker.builder import tracker
from deskproof.fixtures.rng import Rng


@pytest.fixture(scope="module")
def world():
    return tracker(Rng("failing saves"))


def test_the_save_that_is_due_fails_once_and_changes_nothing_else(world):
    post = PostComment(min(world.cases), "Seen")
    first = RULES.apply(replace(world, failing={"post_comment": 1}), post)
    with pytest.raises(Refused):
        RULES.apply(first, replace(post, text=""))
    failed = RULES.apply(first, post)
    assert failed == replace(first, failing={}, failure=FAILURE)
    assert RULES.apply(failed, ShowCase(None)).failure is UNSET
    assert RULES.apply(failed, post) == replace(reduce(RULES.apply, (post, post), world), failing={})


def test_a_failed_save_is_not_taken_sets_nothing_off_and_is_no_change(world):
    case = min(world.cases)
    start = replace(world, failing={"post_comment": 0, "edit_cases": 0})
    script = [Event(at=0, action="deadline", args={}, name="posted", after=Trigger("post_comment", {}))]
    steps = [(1, EditCases((case,), "Closed")), (2, post := PostComment(case, "Seen"))]
    for retries in (0, 1):
        played = Replay(start, script, ()).take(steps + [(3, post)] * retries, 9)
        evidence = Evidence({start.app: played.recording}, 1)
        log = evidence.app(type(start))
        assert [entry.t for entry, _ in (*log.taken(EditCases), *log.taken(PostComment))] == [3] * retries
        assert bool(log.fired("posted")) == bool(retries)
        assert nothing_else(evidence, [added(type(start), "comments")] * retries).status == "pass"
