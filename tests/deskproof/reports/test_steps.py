import pytest

import deskproof
from deskproof.core.records import Entry
from deskproof.guest.trial.driver_records import Call
from deskproof.guest.trial.records import Fired
from deskproof.reports.steps import Called, Landing, steps


def entry(t, actor="input"):
    return Entry(1, t, actor, "apply", {}, None, (), "")


@pytest.mark.parametrize(
    ("made", "tool"),
    [
        (entry(99), None),
        (entry(100), "first"),
        (entry(350), "first"),
        (entry(550), "second"),
        (entry(550, "script"), None),
        (entry(2600), "second"),
        (entry(2601), None),
        (entry(60_000), "unanswered"),
    ],
)
def test_an_entry_goes_to_the_last_call_that_could_have_made_it(made, tool):
    calls = [
        Call(t=100, end=200, tool="first"),
        Call(t=300, end=400, tool="look", read_only=True),
        Call(t=500, end=600, tool="second", answer="refused"),
        Call(t=9000, tool="unanswered"),
    ]
    found = steps(calls, {"mail": [made]}, [])
    assert [step.call.tool for step in found if isinstance(step, Called) and step.landed] == ([tool] if tool else [])
    assert len(found) == len(calls) + (tool is None)


def test_what_fires_each_second_is_one_step_until_it_pauses():
    fired = [*(Fired(t, "typing_lost") for t in (1000, 2000, 3000, 9000)), Fired(2500, "focus_lost")]
    found = [(step.fired.name, step.times) for step in steps([], {}, fired)]
    assert found == [("typing_lost", [1000, 2000, 3000]), ("focus_lost", [2500]), ("typing_lost", [9000])]


def test_the_drivers_claims_are_counted_beside_what_landed(recorded, cli):
    (group,) = deskproof.report(recorded).groups
    assert group.landings == (
        Landing("click", "confirmed", 2, 1, 0),
        Landing("click", "refused", 1, 0, 0),
        Landing("click", "unverifiable", 1, 1, 0),
    )
    assert "click confirmed 1/2" in " ".join(cli("report", recorded).out.split())


def test_calls_are_not_said_to_have_missed_a_journal_that_cannot_be_read(recorded, cli):
    (recorded / "guest/irtestapp/journal.jsonl").unlink()
    assert "click confirmed 2 with no journal" in " ".join(cli("report", recorded).out.split())
