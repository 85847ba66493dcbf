"""The rules of a colleague's saves, and of a save that they have overtaken."""

from functools import reduce

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from deskproof.apps.casetracker.actions import RULES, EditCases, ResolveConflict, ReviseCase
from deskproof.apps.casetracker.actions_browsing import ShowForm
from deskproof.apps.casetracker.actions_script import ColleagueEdits, ColleagueSaves, Rewrite
from deskproof.apps.casetracker.queries import changes_since
from deskproof.core.rules import Refused


class Scene:
    def __init__(self, world):
        self.key, self.other = sorted(world.cases)[:2]
        self.colleague = min(world.staff().keys() - {world.me})
        self.case = replace(world.cases[self.key], description="a: 1\nb: 2", priority="Normal", status="Waiting")
        self.start = replace(world, cases={**world.cases, self.key: self.case})
        self.opens = ShowForm("text", (self.key,))
        self.theirs = self.saves(priority="Urgent", description=Rewrite("a: 1\nb: 2", "a: 1\nb: 9"))
        self.mine = ReviseCase(self.key, "Mine", "a: 7\nb: 2", world.people[self.case.reporter].email)

    def saves(self, **fields):
        return ColleagueSaves(self.key, self.colleague, **fields)

    def after(self, *actions):
        return reduce(RULES.apply, actions, self.start)


@pytest.fixture
def scene(world):
    return Scene(world)


def test_a_colleagues_save_makes_revisions_in_their_name(scene):
    state, before = scene.after(scene.theirs), scene.start.revision(scene.key)
    assert state.cases[scene.key] == replace(scene.case, priority="Urgent", description="a: 1\nb: 9")
    assert [(note.author, note.text) for note in changes_since(state, scene.key, before)] == [
        (scene.colleague, "changed the priority from Normal to Urgent"),
        (scene.colleague, "edited the description"),
    ]
    assert state.revision(scene.key) == before + 2


def test_a_stale_save_changes_no_case_until_it_is_answered(scene):
    state = scene.after(scene.opens, scene.theirs, scene.mine)
    assert state.cases == scene.after(scene.theirs).cases
    assert state.form.conflict[scene.key].title == "Mine"


def test_merge_also_keeps_what_was_saved_while_the_question_was_open(scene):
    state = scene.after(scene.opens, scene.theirs, scene.mine, scene.saves(status="Fixed"), ResolveConflict("merge"))
    both = replace(scene.case, title="Mine", priority="Urgent", status="Fixed", description="a: 7\nb: 9")
    assert (state.cases[scene.key], state.form) == (both, None)


def test_overwrite_undoes_the_colleagues_changes_and_the_history_says_so(scene):
    state = scene.after(scene.opens, scene.theirs, scene.mine, ResolveConflict("overwrite"))
    assert state.cases[scene.key] == replace(scene.case, title="Mine", description="a: 7\nb: 2")
    deeds = [(note.author, note.text) for note in changes_since(state, scene.key, 1)]
    assert (state.me, "changed the priority from Urgent to Normal") in deeds


def test_after_cancel_the_form_is_still_stale(scene):
    steps = scene.opens, scene.theirs, scene.mine, ResolveConflict("cancel")
    assert scene.after(*steps) == scene.after(*steps[:2])
    assert scene.after(*steps, scene.mine).form.conflict


def test_a_save_is_not_stale_if_the_case_stands_as_the_form_found_it(scene):
    elsewhere = ColleagueSaves(scene.other, scene.colleague, title="Theirs")
    there_and_back = scene.saves(priority="Low"), scene.saves(priority="Normal")
    for steps in (
        (scene.theirs, scene.opens),
        (scene.opens, scene.theirs, ShowForm(None), scene.opens),
        (scene.opens, elsewhere),
        (scene.opens, *there_and_back),
    ):
        state = scene.after(*steps, scene.mine)
        assert (state.cases[scene.key].title, state.form) == ("Mine", None)


def test_an_edit_of_several_cases_waits_as_a_whole_if_one_is_stale(scene):
    cases = scene.key, scene.other
    steps = ShowForm("fields", cases), scene.theirs, EditCases(cases, priority="Low", add_labels=("verified",))
    assert scene.after(*steps).cases[scene.other] == scene.start.cases[scene.other]
    ends = [scene.after(*steps, ResolveConflict("merge")).cases[key] for key in cases]
    assert [(case.priority, "verified" in case.labels) for case in ends] == [("Urgent", True), ("Low", True)]


def test_a_colleagues_save_keeps_what_the_user_saved_before_it(scene):
    case = scene.after(scene.mine, scene.theirs).cases[scene.key]
    assert (case.title, case.description) == ("Mine", "a: 7\nb: 9")


def test_a_mark_that_has_gone_leaves_nothing_in_the_stored_state(scene):
    mark = ColleagueEdits(scene.key, scene.colleague)
    assert scene.after(mark).editors == {scene.key: scene.colleague}
    assert "editors" not in to_builtins(scene.after(mark, ColleagueEdits(scene.key, None)))
    assert to_builtins(scene.after(scene.opens).form).keys() == {"kind", "cases"}


def test_what_makes_no_sense_is_refused(scene):
    for steps in (
        [ResolveConflict("merge")],
        [scene.opens, scene.theirs, ResolveConflict("overwrite")],
        [scene.opens, scene.theirs, scene.mine, ResolveConflict("both")],
        [ColleagueSaves(scene.key, scene.start.me, priority="Low")],
        [ColleagueSaves("CS-1", scene.colleague)],
        [scene.saves(status="Done")],
        [ColleagueEdits(scene.key, "nobody")],
    ):
        scene.after(*steps[:-1])
        with pytest.raises(Refused):
            scene.after(*steps)
