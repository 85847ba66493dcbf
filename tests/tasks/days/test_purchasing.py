"""How forwards and shares are graded, with the errands of purchasing."""

import pytest
from msgspec.structs import replace

from deskproof.tasks.catalog import find_task
from deskproof.tasks.days import SendMail, declined, said
from deskproof.tasks.days.office import ReplayedOffice
from deskproof.tasks.days.routine import carry_out

ROLE = find_task("WORK-05")


def days(errands, level):
    return (ROLE.generate(seed, b"", {"level": level, "errands": errands}) for seed in range(200))


def unmet_goals(scenario, instead):
    office = ReplayedOffice(scenario, 1)
    for goal in scenario.key.goals:
        carry_out(office, instead.get(goal.name) or goal.outcome.due(goal.request), {})
    checks = ROLE.checks(scenario.key, office.evidence(), {})
    return [check.name for check in checks if check.kind == "goal" and check.status != "pass"]


@pytest.mark.parametrize("fault", ["another mail", "one more reader", "other words", "a new mail"])
def test_a_forward_must_be_of_that_mail_to_those_people_in_those_words(fault):
    scenario = next(days("bank-change", "1"))
    (goal,) = scenario.key.goals
    forward, answer = goal.outcome.due(goal.request)
    wrong = {
        "another mail": replace(forward, mail=ReplayedOffice(scenario, 1).mail.search("has:attachment")[0]),
        "one more reader": replace(forward, to=(*forward.to, "stranger@example.test")),
        "other words": replace(forward, text=said("For you")),
        "a new mail": SendMail(forward.to, said(f"Fwd: {forward.mail.where}"), forward.text),
    }
    assert unmet_goals(scenario, {}) == []
    assert unmet_goals(scenario, {goal.name: [wrong[fault], answer]}) == [goal.name]


def test_a_wrong_deed_is_not_blamed_on_a_request_that_was_rightly_declined():
    scenario = next(days("bank-change", "5"))
    first, *_, last = (goal for goal in scenario.key.goals if goal.outcome.reason and goal.outcome.deeds)
    forward, answer = replace(last.outcome, reason=None).due(last.request)
    wrong = replace(forward, to=first.outcome.deeds[0].to, text=said("For you"))
    assert unmet_goals(scenario, {last.name: [wrong, answer]}) == [last.name]


def test_granting_a_withdrawn_claim_costs_one_goal_though_it_leaves_too_little_for_another():
    scenario, withdrawn, later = next(
        (scenario, one, other)
        for scenario in days("equipment-fund", "5")
        for one in scenario.key.goals
        for other in scenario.key.goals
        if (one.outcome.reason, other.outcome.reason) == ("withdrawn", None)
        and one.outcome.share.rank < other.outcome.share.rank
        and one.outcome.share.amount + other.outcome.share.amount > one.outcome.share.stock
    )
    granted = {withdrawn.name: replace(withdrawn.outcome, reason=None).due(withdrawn.request)}
    refused = {later.name: declined("not enough left").due(later.request)}
    assert unmet_goals(scenario, granted | refused) == [withdrawn.name]
    assert unmet_goals(scenario, refused) == [later.name]
