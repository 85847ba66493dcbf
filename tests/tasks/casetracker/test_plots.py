"""What the generators promise on every seed."""

import pytest

from deskproof.fixtures.rng import SIZES, SPLITS, Rng
from deskproof.tasks.casetracker import PAGE_SIZE, case_01, case_02, case_03, case_04
from deskproof.tasks.casetracker.results import FAILED, PASSED, REOPENED, UNTESTED, WITHDRAWN
from deskproof.tasks.casetracker.triage import EXCEPTION, RULE


def scenarios(task, split, size="small"):
    return [task.generate(Rng(seed, split=split, size=size)) for seed in range(15)]


def test_an_exception_overrides_the_rule_that_stands():
    rng = Rng(0)
    first, second, third = (
        phrase.write(rng, label="api", priority=priority, owner="Ann Lee")
        for phrase, priority in ((RULE.states, "Low"), (RULE.corrects, "High"), (RULE.corrects, "Normal"))
    )
    exception = EXCEPTION.write(rng, firm="Alder & Finch", priority="Urgent", owner="Bo Ray")
    policy = case_01._Policy([f"{exception}\n\n{first}", second, third, RULE.withdraws.write(rng, label="api")])
    assert policy.verdict("Cobalt Freight", "api") == ("High", "Ann Lee")
    assert policy.verdict("Alder & Finch", "api") == ("Urgent", "Bo Ray")


@pytest.mark.parametrize("split", SPLITS)
def test_neither_a_title_nor_a_search_gives_the_duplicates(split):
    for one in scenarios(case_02, split):
        for rule in (case_02.takes_the_same_title, case_02.takes_all_that_quote_the_error):
            assert set(rule.guess(one.brief, *one.worlds)) - set(one.answer.value)


@pytest.mark.parametrize("size", SIZES[:2])
def test_the_cases_to_hand_over_fill_more_than_a_page(size):
    assert min(len(one.key.cases) for one in scenarios(case_03, "test", size)) > PAGE_SIZE


@pytest.mark.parametrize(
    ("phrases", "stands"),
    [
        ((), False),
        ((FAILED, PASSED), True),
        ((PASSED, REOPENED), False),
        ((PASSED, REOPENED, WITHDRAWN), True),
        ((UNTESTED, PASSED, WITHDRAWN), False),
    ],
)
def test_the_latest_result_that_is_not_withdrawn_stands(phrases, stands):
    assert case_04._stands(phrase.write(Rng(0)) for phrase in phrases) is stands


@pytest.mark.parametrize("split", SPLITS)
def test_the_label_is_on_some_verified_cases_and_on_some_others(split):
    for one in scenarios(case_04, split):
        fixed = {key: case for key, case in one.worlds[0].cases.items() if case.status == "Fixed"}
        assert len({(key in one.key.verified, "verified" in case.labels) for key, case in fixed.items()}) == 4


@pytest.mark.parametrize("split", SPLITS)
def test_triage_always_has_a_priority_to_change(split):
    for seed in range(300):
        scenario = case_01.generate(Rng(seed, split=split, size="small"))
        assert set(scenario.key.priorities.values()) != {"Normal"}
