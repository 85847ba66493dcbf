from pathlib import Path

import pytest

import deskproof
from deskproof.core.actions import Click
from deskproof.core.records import Entry
from deskproof.guest.trial.driver_records import Call
from deskproof.guest.trial.records import Fired
from deskproof.reports.action_words import sentences
from deskproof.reports.journal_words import journal_words
from deskproof.reports.steps import Burst, Called, Landing, steps
from deskproof.trials.agent_steps import AgentStep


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


def test_what_fires_each_second_is_one_step_until_it_pauses_or_something_else_happens():
    fired = [*(Fired(1000 * n, "typing_lost") for n in (1, 2, 3, 4, 5, 6, 9)), Fired(2500, "focus_lost")]
    found = steps([Call(t=4500, tool="click")], {}, fired)
    assert [(step.fired.name, step.times) if isinstance(step, Burst) else "call" for step in found] == [
        ("typing_lost", [1000, 2000]),
        ("focus_lost", [2500]),
        ("typing_lost", [3000, 4000]),
        "call",
        ("typing_lost", [5000, 6000]),
        ("typing_lost", [9000]),
    ]


def test_an_action_gets_what_it_made_and_is_one_step_with_its_call():
    call = Call(t=100, end=200, tool="click")
    actions = [AgentStep(120, Click(1, 1), None, call=call), AgentStep(500, Click(2, 2), None)]
    called, acted = steps([call], {"mail": [entry(150), entry(9000)]}, [], actions)
    assert (called.acted.number, [one.entry.t for one in called.landed]) == (1, [150])
    assert (acted.number, [one.entry.t for one in acted.landed]) == (2, [9000])


TREE = """app "mail" front
  window "Mail" [0,0,800,600]
    button "Apply" [0,0,50,50]
    button "Send \\"now\\"" [100,0,50,50]
    button "Covered" [200,0,50,50]
    button "Under a dialog" [300,0,50,50]
    group "Banner" [0,0,90,50]
    button "Covering" [200,0,50,50]
  window "Dialog" [300,0,200,200]
    button "OK" [300,0,20,20]"""


@pytest.mark.parametrize(
    ("x", "words"),
    [(10, "at"), (110, '“Send "now"” at'), (210, "at"), (310, "“OK” at"), (330, "at"), (900, "at")],
)
def test_a_click_names_its_control_only_where_there_is_no_doubt(x, words):
    assert sentences(Click(x, 10), TREE) == [f"Click {words} ({x}, 10)"]


def test_entries_name_records_as_the_windows_do():
    run = Path(__file__).parents[2] / "data/runs/MAIL-01-v1-7-solution"
    journal = deskproof.inspect(run).entries
    subjects = {key: one["subject"] for key, one in deskproof.inspect(run).state["messages"].items()}
    told = journal_words(str(run), {"mail": journal})
    reply = next(one for one in journal if one.action == "reply")
    subject = subjects[reply.args["message"]]
    assert told["mail", reply.seq] == ("Harbour Mail", "Reply", f"message “{subject}”, to all no", reply.t)
    typed = Entry(1, 0, "input", "search", {"query": reply.args["message"]}, None, (), "")
    assert journal_words(str(run), {"mail": [typed]})["mail", 1].details == f"query “{reply.args['message']}”"


def test_the_drivers_claims_are_counted_beside_what_landed(recorded, cli):
    (group,) = deskproof.report(recorded).groups
    assert group.landings == (
        Landing("click", "confirmed", 2, 1, 0),
        Landing("click", "refused", 1, 0, 0),
        Landing("click", "unverifiable", 1, 1, 0),
    )
    assert group.steps == 5  # Four clicks, and saying done.
    assert "click confirmed 1 journaled, 1 not known" in " ".join(cli("report", recorded).out.split())


def test_calls_are_not_said_to_have_missed_a_journal_that_cannot_be_read(recorded, cli):
    (recorded / "guest/irtestapp/journal.jsonl").unlink()
    assert "click confirmed 2 not known" in " ".join(cli("report", recorded).out.split())
