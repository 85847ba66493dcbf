"""What every built-in errand and role promises. `make test-days` tries many more seeds."""

from collections import Counter
from pathlib import Path

import pytest

from deskproof.auditing.days import DayAudit
from deskproof.fixtures import Rng
from deskproof.tasks.catalog import named_tasks
from deskproof.tasks.days.errand import SKILLS, errand_names, find_errand

ROLES = named_tasks(["work"])
DOCS = (Path(__file__).parents[3] / "docs/reference/working-days.md").read_text(encoding="utf-8")


def role_of(errand):
    return min((role for role in ROLES if errand in role.options["errands"]), key=lambda role: len(role.about.apps))


@pytest.mark.parametrize("name", errand_names())
def test_an_errand_has_one_right_outcome_and_each_of_its_mistakes_fails_just_its_goal(name):
    role, errand = role_of(name), find_errand(name)
    unplayed = {(name, mistake.name) for mistake in errand.mistakes}
    for seed in range(20):
        options = {"errands": name, "level": "5" if seed else "1", "split": ("train", "test")[seed % 2]}
        scenario = role.generate(seed, b"", options)
        assert role.fitting(scenario, options) == [scenario.answer.value]
        if seed:
            audit = DayAudit(role, scenario, options, Rng(seed))
            assert list(audit.faults()) == []
            if not (unplayed := unplayed - audit.played):
                break
    assert unplayed == set()
    assert set(errand.about.skills) <= set(SKILLS)
    assert f"| `{name}` |" in DOCS


def test_there_are_forty_errands_and_each_role_has_a_dozen():
    assert len(errand_names()) >= 40
    assert [role.id for role in ROLES if len(role.options["errands"][1:]) < 12] == []


def test_no_two_errands_share_a_title_and_no_setting_is_named_within_another():
    errands = [find_errand(name).about for name in errand_names()]
    tables = {table for one in errands for table in one.tables}
    titles = Counter([*(title for one in errands for title in one.titles), *(table.title for table in tables)])
    assert [title for title, count in titles.items() if count > 1] == []
    names = [setting.name for setting in {id(s): s for one in errands for s in one.settings}.values()]
    assert [(a, b) for n, a in enumerate(names) for b in names[:n] + names[n + 1 :] if f" {a} " in f" {b} "] == []


@pytest.mark.parametrize("role", ROLES, ids=lambda role: role.id)
def test_level_1_is_one_plain_errand_and_level_5_has_every_ingredient(role):
    for seed in range(3):
        (only,) = role.generate(seed, b"", {"level": "1"}).key.goals
        assert (only.outcome.reason, only.question) == (None, None)
        assert not {"corrections", "amendments"} & set(only.skills)
        scenario = role.generate(seed, b"", {"level": "5"})
        goals = scenario.key.goals
        assert 25 <= len(goals) <= 40
        assert scenario.key.baits
        skills = {skill for goal in goals for skill in goal.skills}
        assert {"amendments", "asking", "corrections", "declining", "earlier results", "scarcity"} <= skills
        assert {"withdrawn", "duplicate"} < {goal.outcome.reason for goal in goals}
        assert any(getattr(world, "failing", None) for world in scenario.worlds)
