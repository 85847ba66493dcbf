"""The tracker's deeds that change a case that is there, and its history."""

import pytest
from msgspec.structs import replace

from deskproof.fixtures import Rng, company
from deskproof.fixtures.casetracker.casebook import Casebook
from deskproof.tasks.catalog import find_task
from deskproof.tasks.days.office import ReplayedOffice
from deskproof.tasks.days.readers.cases import CasesInState
from deskproof.tasks.days.routine import carry_out

DESK = find_task("WORK-01")


def test_a_history_has_just_the_planted_moves_which_must_end_in_the_cases_status():
    firm = company(rng := Rng(0))
    book, (filed, first, second) = Casebook(firm, rng), firm.moments(rng, 3, 3, 9)
    case, (one, other) = book.file(book.case("Closed")._replace(remarks=()), filed), book.team[:2]
    book.move(case, one, "Waiting", first)
    with pytest.raises(ValueError, match="is Closed, but its last move was to Waiting"):
        book.build()
    book.move(case, other, "Closed", second)
    moves = [(first, firm.name_of(one), "Waiting"), (second, firm.name_of(other), "Closed")]
    assert CasesInState(book.build).moves(case) == moves


@pytest.mark.parametrize(
    ("place", "wrong"),
    [
        (-3, {"relation": "is duplicated by"}),
        (-3, {"relation": "relates to"}),
        (-2, {"status": "Fixed"}),
        (-2, {"add_labels": ("verified",)}),
    ],
)
def test_a_link_of_another_kind_or_an_edit_of_another_field_fails_the_goal(place, wrong):
    scenario = DESK.generate(0, b"", {"level": "1", "errands": "merge-cases"})
    (goal,) = scenario.key.goals
    deeds = goal.outcome.due(goal.request)
    for status in ("pass", "fail"):
        carry_out(office := ReplayedOffice(scenario, 1), deeds, {})
        assert [one.status for one in DESK.checks(scenario.key, office.evidence(), {})] == [status, "pass"]
        deeds[place] = replace(deeds[place], **wrong)
