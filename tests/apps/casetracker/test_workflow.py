import pytest
from msgspec.structs import replace

from deskproof.apps.casetracker import actions as do
from deskproof.apps.casetracker.state import NOBODY, Link
from deskproof.core.rules import Refused
from deskproof.runs.seeding import Salt, instance, write_run
from deskproof.tasks.catalog import find_task

LOOSE, BLOCKER, AMISS = "CS-1", "CS-2", "CS-3"


@pytest.fixture
def strict(world):
    case = replace(world.cases[min(world.cases)], status="New", priority="Normal", owner=NOBODY, labels=())
    cases = {
        LOOSE: case,
        BLOCKER: replace(case, status="Fixed", owner=world.me),
        AMISS: replace(case, status="Waiting", priority="Urgent"),
    }
    link = Link(BLOCKER, "blocks", LOOSE)
    return replace(world, cases=cases, links={link.key: link}, comments={}, history={}, strict=True)


@pytest.mark.parametrize(
    ("edit", "advice"),
    [
        (do.EditCases((LOOSE,), "In progress"), "Choose an owner first"),
        (do.EditCases((BLOCKER, LOOSE), priority="Urgent"), "CS-1 has no owner"),
        (do.EditCases((BLOCKER,), owner=NOBODY), "Choose another owner"),
        (do.EditCases((LOOSE,), "Closed"), "Close CS-2 first"),
    ],
)
def test_only_a_strict_tracker_refuses(strict, edit, advice):
    with pytest.raises(Refused, match=advice):
        do.RULES.apply(strict, edit)
    assert do.RULES.apply(replace(strict, strict=False), edit).cases != strict.cases


def test_an_urgent_case_is_not_filed_without_an_owner(strict):
    with pytest.raises(Refused, match="needs an owner"):
        do.RULES.apply(strict, do.FileCase("Down", "", strict.people[strict.me].name, "Urgent"))


def test_a_save_is_judged_as_a_whole_and_only_by_what_it_changes(strict):
    for edit in (
        do.EditCases((LOOSE,), "Fixed", "Urgent", strict.me),
        do.EditCases((LOOSE, BLOCKER, AMISS), "Closed"),
        do.EditCases((AMISS,), add_labels=strict.labels[:1]),
    ):
        assert do.RULES.apply(strict, edit).cases != strict.cases


@pytest.mark.parametrize("dialogs", ["modal", "inline"])
def test_the_page_files_changes_and_reads_a_case_though_each_save_fails_once(
    strict, show, monkeypatch, tmp_path, dialogs
):
    failing = dict.fromkeys(("file_case", "edit_cases", "post_comment", "link_cases"), 0)
    task = find_task("CASE-05")
    scenario = task.generate(0, b"", {})._replace(worlds=[replace(strict, failing=failing)])
    monkeypatch.setattr(task, "generate", lambda *arguments: scenario)
    write_run(instance(task, 0, Salt(), {"dialogs": dialogs}), tmp_path)
    page, me = show(tmp_path), strict.people[strict.me].name
    page.file_case("Down", "All of it", me, "Urgent", owner=me)
    case = page.case
    assert (case.labels(), case.links()) == ((), [])
    case.set(status="Waiting")
    case.comment("Seen")
    case.link("is blocked by", BLOCKER)
    case.add_labels(*strict.labels[:2])
    case.remove_labels(strict.labels[0])
    case.set(status="Closed")
    assert (case.status(), case.priority(), case.owner()) == ("Waiting", "Urgent", me)
    assert (case.labels(), case.links()) == (strict.labels[1:2], [("is blocked by", BLOCKER)])
    assert (case.filed(strict.now), case.comments(), page.state.failing) == (strict.now, [(me, "Seen")], {})
