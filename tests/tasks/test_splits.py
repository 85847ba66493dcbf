"""What the built-in tasks promise of their splits and sizes. `make test-audits` tries many more seeds."""

import ast
from pathlib import Path

import pytest

import deskproof
from deskproof.core.patch import plain
from deskproof.fixtures import Rng, company
from deskproof.tasks import errands
from deskproof.tasks.catalog import built_in_ids, find_task

SPLITS = ("train", "test")
NO_CHOICE = ("CALC-03", "LIVE-07", "LIVE-08", "LIVE-09", "LIVE-10")
"""The first sorts a whole table, and the others are games."""
PROSE = ("mail", "chat", "casetracker")


@pytest.mark.parametrize("task", built_in_ids())
def test_a_task_has_decisions_to_hunt_and_little_text_in_both_splits(task):
    (report,) = deskproof.audit(task, range(15), only_shortcuts=True, jobs=1)
    assert report.faults == ()
    assert any(one.rule.startswith("a classifier") for one in report.hunt.guesses) == (task not in NO_CHOICE)
    if set(find_task(task).about.apps) <= set(PROSE):
        assert report.hunt.shared_percent < 5


@pytest.mark.parametrize("task", built_in_ids())
def test_no_split_means_the_plain_brief_over_the_train_world_and_the_splits_share_no_wording(task):
    found = find_task(task)
    scenario = found.generate(0, b"", {})
    assert plain(found.generate(0, b"", {"split": "train"}).key) == plain(scenario.key)
    assert len(set(found.wordings(scenario.brief))) >= 4
    assert not [wording for wording in found.wordings(scenario.brief) if wording.endswith(" ")], "it is cut short"
    assert found.brief_text(scenario.brief, 0, b"", {}).startswith(scenario.brief.text())
    options = {name: values[-1] for name, values in found.options.items()}
    train, test = (
        {part for seed in range(20) for part in found.brief_text(scenario.brief, seed, b"", chosen).split("\n\n")[-1:]}
        | {found.brief_text(scenario.brief, seed, b"", chosen).rpartition("\n\n")[0] for seed in range(20)}
        for chosen in (options | {"split": split} for split in SPLITS)
    )
    assert not train & test


def test_the_companies_of_the_splits_share_no_name():
    def names(split):
        for firm in (company(Rng(seed, split=split)) for seed in range(100)):
            yield from (word for person in firm.people.values() for word in (*person.name.split(), person.firm))
            yield from (*firm.projects, *firm.rooms, *(goods for one in firm.suppliers for goods in one.goods))

    assert not set(names("train")) & set(names("test"))


def test_no_file_of_a_task_holds_a_regular_expression():
    folders = {Path(find_task(task).module.__file__).parent for task in built_in_ids()}
    folders.add(Path(errands.__file__).parent)
    for path in (path for folder in folders for path in folder.glob("*.py")):
        imports = [
            node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        assert not any(getattr(node, "module", node.names[0].name) == "re" for node in imports), path
