"""The audit catches a task that is wrong on purpose. Each is IR-02 with one part replaced."""

import re
from itertools import count
from types import ModuleType

import pytest
from msgspec.structs import replace

import deskproof
from deskproof.apps.chat.state import State
from deskproof.apps.irtestapp.actions import Revert
from deskproof.apps.irtestapp.state import SettingsState
from deskproof.apps.mail.state import Mailbox
from deskproof.auditing.spread import spread_faults
from deskproof.checkers.changes import field
from deskproof.checkers.chat import posted_once
from deskproof.checkers.checks import Finding, goal, guard
from deskproof.checkers.interruptions import no_restart
from deskproof.checkers.mail import sent
from deskproof.checkers.state import changed_to, never
from deskproof.core.rules import changed
from deskproof.fixtures.rng import Rng
from deskproof.tasks.chat import chat_04
from deskproof.tasks.interruptions import ir_02
from deskproof.tasks.mail import mail_02

ALWAYS = Finding(True, "")
CALLS = count()


def task_with(base=ir_02, **parts):
    module = ModuleType("drafts.xx_01")
    vars(module).update({name: value for name, value in vars(base).items() if name != "__name__"}, **parts)
    return module


def passes_idle(key, evidence):
    yield goal("setting applied", ALWAYS)
    yield no_restart(evidence.app(SettingsState))


def goal_met_at_the_start(key, evidence):
    yield from ir_02.check(key, evidence)
    yield goal("window open", ALWAYS)


def misses_the_restart(key, evidence):
    yield next(ir_02.check(key, evidence))
    yield guard("no restart", ALWAYS)


def takes_chosen_for_applied(key, evidence):
    app = evidence.app(SettingsState)
    yield goal("setting applied", changed_to(app, ("settings", key.setting, "chosen"), key.value))
    yield no_restart(app)


def forbids_a_detour(key, evidence):
    yield from ir_02.check(key, evidence)
    yield guard("no revert", never(evidence.app(SettingsState), Revert, "Revert was pressed"))


def crashes(key, evidence):
    return [evidence.app(SettingsState).end.settings["s99"]]


class TerseBrief(ir_02.Brief, frozen=True):
    def text(self):
        return f"Change “{self.setting}”."


def terse(rng):
    scenario = ir_02.generate(rng)
    return scenario._replace(brief=TerseBrief(scenario.brief.setting, scenario.brief.value))


def with_a_twin(rng):
    scenario = ir_02.generate(rng)
    (world,) = scenario.worlds
    other = next(key for key in world.settings if key != scenario.key.setting)
    target = world.settings[scenario.key.setting]
    return scenario._replace(worlds=[replace(world, settings=world.settings | {other: target})])


def restless(rng):
    scenario = ir_02.generate(rng)
    return scenario._replace(worlds=[replace(scenario.worlds[0], export=f"export {next(CALLS)}")])


def off_schema(rng):
    scenario = ir_02.generate(rng)
    (world,) = scenario.worlds
    return scenario._replace(worlds=[replace(world, settings=changed(world.settings, "s1", hint=5))])


WEAK = {
    "passes idle": ({"check": passes_idle}, "the mistake idle gets pass"),
    "a goal is met at the start": ({"check": goal_met_at_the_start}, "the goal 'window open' is pass at the start"),
    "misses a mistake": ({"check": misses_the_restart}, "the mistake restarts gets pass"),
    "passes a part": ({"check": takes_chosen_for_applied}, "apply (entry 3) left out in irtestapp passes"),
    "allows strays": ({"allowed": lambda key: [field(SettingsState, "settings")]}, "a stray choose_setting + apply"),
    "too strict": ({"check": forbids_a_detour}, "revert, undone, first in irtestapp does not pass"),
    "no route passes": ({"allowed": lambda key: []}, "the solution gets fail"),
    "the checker crashes": ({"check": crashes}, "KeyError: 's99'"),
    "the wrong check is named": (
        {"restarts": ir_02.restarts._replace(caught_by="setting applied")},
        "restarts is not caught by 'setting applied'",
    ),
    "too few mistakes": ({"restarts": None, "does_not_apply": None}, "at least 2 mistakes"),
    "the brief lacks a fact": ({"generate": terse}, "which is in Brief.value"),
    "one candidate": (
        {"generate": lambda rng: (made := ir_02.generate(rng))._replace(answer=made.answer._replace(place=0, among=1))},
        "the Answer has one candidate",
    ),
    "two answers fit": ({"generate": with_a_twin}, "should fit the brief, but these do"),
    "not the same twice": ({"generate": restless}, "other bytes the second time"),
    "breaks its schema": ({"generate": off_schema}, "world.json breaks its schema"),
}


def faults_of(module, seeds=(3,)):
    (report,) = deskproof.audit(module, seeds)
    assert report.task == "XX-01"
    return "\n".join(report.faults)


def test_the_task_that_these_are_made_from_has_no_fault():
    assert faults_of(task_with()) == ""


@pytest.mark.parametrize("kind", WEAK)
def test_the_audit_names_the_weakness(kind):
    parts, fault = WEAK[kind]
    assert fault in faults_of(task_with(**parts))


@pytest.mark.parametrize(
    ("holds", "faults"),
    [
        (lambda text, wanted: wanted in text, ["denied beforehand", "denied afterwards", "given a second value"]),
        (str.startswith, ["denied afterwards", "given a second value"]),
        (str.endswith, ["denied beforehand"]),
        (lambda text, wanted: text.partition(", ")[0] == wanted, ["given a second value"]),
        (lambda text, wanted: True, []),
    ],
    ids=["anywhere", "at the start", "at the end", "first in a list", "not graded"],
)
def test_a_graded_message_must_fail_when_it_is_denied_or_has_a_second_value(holds, faults):
    def check(key, evidence):
        def says(text):
            return Finding(holds(text, f"The handover notes are in {key.document}"), "")

        yield goal("successor told", posted_once(evidence.app(State), key.person, says))

    found = faults_of(task_with(chat_04, check=check))
    assert re.findall(r"with the text of post \(entry \d+\) (.+) in chat passes", found) == faults
    assert len(found.splitlines()) == len(faults)


def always_first(rng):
    while (scenario := ir_02.generate(rng)).answer.place:
        pass
    return scenario


@pytest.mark.parametrize(
    ("generate", "fault"),
    [
        (always_first, "the answer is 0 places from the first in 100 of 100 seeds"),
        (lambda rng: ir_02.generate(Rng(rng.below(50))), "of 100 starting states differ"),
        (ir_02.generate, None),
    ],
    ids=["always first", "few instances", "sound"],
)
def test_over_a_hundred_seeds_no_fixed_guess_may_pay(monkeypatch, generate, fault):
    # Playing a hundred seeds would take a minute, and the spread does not depend on it.
    monkeypatch.setattr("deskproof.auditing.seed.play_steps", lambda run, mistake: None)
    (report,) = deskproof.audit(task_with(generate=generate), range(100))
    of_the_spread = [one for one in report.faults if not one.startswith(("seed ", "seeds "))]
    assert report.spread_tested
    assert any(fault in one for one in of_the_spread) if fault else of_the_spread == []


def test_an_answer_that_is_always_last_in_lists_of_any_length_is_caught():
    places = [(among - 1, among) for among in range(5, 25)] * 5
    assert "0 places from the last" in next(spread_faults(places, 100))


def test_a_check_that_overlooks_a_hidden_copy_is_caught():
    def check(key, evidence):
        yield next(mail_02.check(key, evidence))
        openly = {email for _, one in sent(evidence.app(Mailbox)) for email in one.to + one.cc}
        yield guard("nobody else written to", Finding(openly <= {key.recipient}, ""))

    assert "with a stranger in Bcc in mail passes" in str(deskproof.audit(task_with(mail_02, check=check), [0], jobs=1))
