import json
import shutil
from pathlib import Path

import pytest

import deskproof
from deskproof.core.guest_folder import PLAN
from deskproof.guest.trial.records import CRITERIA, Limits, Settings
from deskproof.reports import words
from deskproof.tasks.catalog import find_task
from deskproof.trials.episode_record import UNFINISHED
from deskproof.trials.results import Results, SharedSettings
from deskproof.trials.trial import Claim

TOP = Path(__file__).parents[3]


def split(group):
    return group.full_pass, group.disturbed, group.failed, group.unknown, group.n


def test_every_outcome_counts_in_n_and_breaking_gui_only_is_a_failure(tmp_path, write_trials):
    write_trials(tmp_path, "PPPDDFTU", said="done")
    (group,) = deskproof.report(tmp_path).groups
    assert split(group) == (3, 2, 2, 1, 8)
    assert (group.rate, group.done) == (3 / 8, 6)
    assert (group.said_done, group.said_done_wrongly, group.said_done_unknown) == (8, 1, 1)
    assert (group.criteria["focus_lost"].fired, group.rules["terminal"].fired) == (2, 1)


def test_an_agent_that_said_blocked_or_nothing_made_no_false_claim(tmp_path, write_trials):
    write_trials(tmp_path, "F", said="blocked")
    write_trials(tmp_path, "F", seeds=[1])
    (group,) = deskproof.report(tmp_path).groups
    assert (group.failed, group.said_done, group.said_done_wrongly) == (2, 0, 0)


def test_effort_is_taken_over_the_trials_that_state_it(tmp_path, write_trials):
    write_trials(tmp_path, "PP", claim=Claim("done", 4, 10**400, 0.25))
    write_trials(tmp_path, "PPP", seeds=[5, 6, 7], seconds=9.0)
    (group,) = deskproof.report(tmp_path).groups
    assert (group.median_seconds, group.median_turns, group.median_calls, group.cost) == (9, 4, None, 0.5)


def test_the_terminal_shows_what_the_docs_show(tmp_path, write_trials, cli):
    write_trials(tmp_path / "a", "P" * 23 + "D" * 9 + "F" * 7 + "U", said="done")
    write_trials(tmp_path / "b", "P" * 8 + "D" * 20 + "F" * 12, said="done", agent="beta")
    said = cli("report", tmp_path)
    shown = (
        (TOP / "docs/reference/reports.md").read_text(encoding="utf-8").partition("```text\n")[2].partition("```")[0]
    )
    assert (said.status, said.out[: len(shown)]) == (0, shown)
    lines = [" ".join(line.split()) for line in said.out.splitlines()]
    assert "focus_lost 9/40 20/40" in lines
    assert "A and B 23/40 8/40 beyond noise: the first is better (p < 0.001) 40 instances paired" in lines


def test_an_unmeasured_criterion_is_not_shown_as_clear(tmp_path, write_trials, cli):
    write_trials(tmp_path, "DD", criteria=dict.fromkeys(CRITERIA, "unmeasured") | {"focus_lost": "clear"}, fired=())
    write_trials(tmp_path, "D", seeds=[2], criteria={}, fired=())
    lines = [" ".join(line.split()) for line in cli("report", tmp_path).out.splitlines()]
    assert {"typing_lost not measured", "focus_lost 0/2, 1 not measured"} <= set(lines)


@pytest.mark.parametrize(
    ("setting", "field"),
    [
        ({"agent": "beta"}, "agent"),
        ({"driver": "d"}, "driver"),
        ({"condition": "foreground"}, "condition"),
        ({"options": {"dialogs": "inline"}}, "options"),
        ({"screen": "800x600"}, "screen"),
        ({"limits": Limits(60)}, "timeout"),
        ({"limits": Limits(calls=5)}, "max_calls"),
        ({"limits": Limits(steps=5)}, "max_steps"),
    ],
)
def test_other_settings_are_kept_apart_and_pooled_only_with_a_note(tmp_path, write_trials, setting, field):
    write_trials(tmp_path / "a", "PP")
    write_trials(tmp_path / "b", "F", **setting)
    apart, pooled = deskproof.report(tmp_path), deskproof.report(tmp_path, by="task")
    assert (sorted(group.n for group in apart.groups), apart.notes) == ([1, 2], ())
    assert [(group.n, group.mixed) for group in pooled.groups] == [(3, (field,))]
    assert f"differ in {field} are" in pooled.notes[0]


@pytest.mark.parametrize(
    ("setting", "field"),
    [
        ({"labels": {"model": "m"}}, "label:model"),
        ({"version": 2}, "version"),
        ({"salt_id": "ab"}, "salt_id"),
        ({"os": "Windows"}, "os"),
        ({"versions": {"driver": "2"}}, "version:driver"),
    ],
)
def test_lesser_differences_get_a_note_that_names_a_field_to_group_by(tmp_path, write_trials, setting, field):
    write_trials(tmp_path / "a", "PP")
    write_trials(tmp_path / "b", "F", seeds=[2], **setting)
    assert f"differ in {field} are" in deskproof.report(tmp_path).notes[0]
    assert sorted(group.n for group in deskproof.report(tmp_path, by=field).groups) == [1, 2]


def test_labels_group_by_their_bare_names_in_natural_order(tmp_path, write_trials, cli):
    for build in ("b10", "b9"):
        write_trials(tmp_path / build, "P", labels={"build": build, "task": "mine"})
    write_trials(tmp_path / "none", "F")
    (made,) = cli("report", tmp_path, "--by", "build,task", "--by", "label:task", "--json").json
    assert made["by"] == ["label:build", "task", "label:task"]
    keys = [tuple(group["key"].values()) for group in made["groups"]]
    assert keys == [("", "IR-02", ""), ("b9", "IR-02", "mine"), ("b10", "IR-02", "mine")]


def test_families_and_apps_count_each_trial_once_installed_or_not(tmp_path, write_trials, cli):
    for task in ("IR-02", "MB-09", "MAIL-01", "FLOW-01", "GONE-01", "GONE-02"):
        write_trials(tmp_path, "PF", task=task, labels={"app": "mine"})
    for seed in (0, 1):
        (start := tmp_path / f"GONE-02-seed{seed}-0/start").mkdir()
        (start / PLAN).write_text('{"format": 1, "apps": ["todo", "mail"]}')
    families, apps = (deskproof.report(tmp_path, by=field) for field in ("family", "app"))
    counts = [{words.named(group.key): group.n for group in made.groups} for made in (families, apps)]
    assert counts == [
        {"unknown family": 4, "interruptions": 2, "mail": 2, "precision": 2, "workflows": 2},
        {"unknown app": 2, "casetracker+mail": 2, "irtestapp": 4, "mail": 2, "mail+todo": 2},
    ]
    assert "The family of GONE-01, GONE-02 is not known here" in families.notes[0]
    assert (families.comparisons, apps.comparisons) == ((), ())
    assert "give --by label:app" in cli("report", tmp_path, "--by", "app").out


def test_default_timeouts_split_no_group_but_one_that_was_given_does(tmp_path, write_trials):
    write_trials(tmp_path / "usual", "P", task="IR-02")
    for task, seconds in (("RT-03", 429), ("LEARN-04", 2160)):
        write_trials(tmp_path / "usual", "P", task=task, limits=Limits(seconds, by_task=True))
    write_trials(tmp_path / "given", "F", task="LEARN-04", limits=Limits(360))
    alone, both = deskproof.report(tmp_path / "usual"), deskproof.report(tmp_path)
    assert (len(alone.groups), alone.notes) == (1, ())
    assert [(group.key["timeout"], group.n) for group in both.groups] == [("360", 1), ("per-task", 3)]


def test_what_differs_only_with_the_task_splits_no_group(tmp_path, write_trials):
    own = {task: find_task(task).about.steps for task in ("IR-02", "RT-03")} | {"GONE-01": 7}
    for task, steps in own.items():
        options = {"clock": "paused"} if task == "RT-03" else {}
        write_trials(tmp_path / "own", "P", task=task, limits=Limits(steps=steps), options=options)
        write_trials(tmp_path / "same", "F", task=task, limits=Limits(steps=own["IR-02"]), seeds=[1], options=options)
    alone, both = deskproof.report(tmp_path / "own"), deskproof.report(tmp_path)
    assert (alone.by, len(alone.groups), alone.notes) == (("agent", "driver", "condition"), 1, ())
    assert [(group.key["max_steps"], group.n) for group in both.groups] == [(str(own["IR-02"]), 3), ("per-task", 3)]


def test_endings_and_totals_are_counted_in_every_form(tmp_path, write_trials, cli):
    write_trials(tmp_path, "PF", ended="timeout", claim=Claim(None, 30, 41_000, 0.125))
    write_trials(tmp_path, "F", seeds=[2], ended="crashed", exit_status=1)
    write_trials(tmp_path, "F", seeds=[3])
    (group,) = deskproof.report(tmp_path, junit=tmp_path / "junit.xml").groups
    assert (group.ended, group.steps, group.tokens) == ({"finished": 1, "crashed": 1, "timeout": 2}, 60, 82_000)
    lines = {" ".join(line.split()) for line in cli("report", tmp_path).out.splitlines()}
    assert {"crashed ran out of time", "A 1/4 2/4", "A 60 82,000 $0.2500"} <= lines
    assert 'message="failed: The agent crashed with status 1 after 2.0 s"' in (tmp_path / "junit.xml").read_text()
    assert "The agent ran out of time after 2.0 s | setting applied" in cli("report", tmp_path, "--csv").out


def test_an_episode_that_is_under_way_is_not_counted(tmp_path, write_trials):
    write_trials(tmp_path, "P")
    deskproof.setup("IR-02", 1, run := tmp_path / f"{UNFINISHED}abc")
    (run / "episode").mkdir()
    assert len(deskproof.report(tmp_path).trials) == 1


def test_conditions_stand_side_by_side_only_on_the_tasks_run_in_both(tmp_path, write_trials):
    write_trials(tmp_path / "front", "PPF", condition="foreground")
    write_trials(tmp_path / "front", "PPP", condition="foreground", task="MB-09")
    write_trials(tmp_path / "back", "PDD")
    made = deskproof.report(tmp_path)
    (both,) = made.conditions
    assert (split(both.foreground), split(both.background)) == ((2, 0, 1, 0, 3), (1, 2, 0, 0, 3))
    assert (both.foreground.criteria, made.comparisons) == ({}, ())
    assert [(group.key["task"], group.n) for group in made.tasks] == [("IR-02", 3), ("IR-02", 3), ("MB-09", 3)]


def edited(**changes):
    return lambda file: file.write_text(json.dumps(json.loads(file.read_bytes()) | changes))


DAMAGE = {
    "cut": lambda file: file.write_bytes(file.read_bytes()[:50]),
    "not text": lambda file: file.write_bytes(b"\xff\xfe"),
    "later": edited(format=2),
    "not done": edited(done=False),
    "disturbed": edited(undisturbed=False),
    "not measured": edited(undisturbed=None),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_judgement_counts_against_its_own_agent_and_is_named(tmp_path, write_trials, damage):
    runs = write_trials(tmp_path, "PPP", labels={"model": "m"})
    DAMAGE[damage](runs[1] / "trial.json")
    made = deskproof.report(tmp_path)
    assert [split(group) for group in (*made.groups, *made.tasks)] == [(2, 0, 0, 1, 3)] * 2
    assert made.groups[0].criteria["focus_lost"].unmeasured == 1
    (note,) = made.notes
    assert str(runs[1]) in note


def test_a_missing_judgement_is_placed_by_the_runs_own_files(tmp_path):
    run = shutil.copytree(TOP / "tests/data/trials/IR-03-v1-7-disturbed", tmp_path / "run")
    (whole,) = deskproof.report(run).trials
    (run / "trial.json").unlink()
    (row,) = deskproof.report(run).trials
    assert (row.outcome, row.fields) == ("unknown", whole.fields)
    assert "deskproof judge" in row.problem


def test_a_run_that_lost_every_trace_of_its_trial_still_counts(tmp_path):
    with Results(tmp_path, SharedSettings(1, Settings(agent="alpha"), "1440x900", {}, None)):
        deskproof.setup("IR-02", 4, tmp_path / "emptied")
    (group,) = deskproof.report(tmp_path).tasks
    assert (group.key["agent"], group.key["task"], group.unknown) == ("alpha", "IR-02", 1)


def test_a_trial_that_cannot_be_placed_gets_a_line_of_its_own(tmp_path, write_trials, cli):
    write_trials(tmp_path / "a", "P")
    (tmp_path / "b").mkdir()
    (tmp_path / "b/trial.json").write_text("[]")
    assert "unknown agent, driver, condition" in cli("report", tmp_path).out
    made = deskproof.report(tmp_path)
    assert ([split(group) for group in made.groups], made.comparisons) == ([(0, 0, 0, 1, 1), (1, 0, 0, 0, 1)], ())


def test_trials_that_were_never_scored_are_noted_until_they_are(tmp_path, write_trials):
    with Results(tmp_path, SharedSettings(1, Settings(agent="alpha"), "", {}, None)) as results:
        for seed in (0, 1):
            results.keep_unscored(f"IR-02-seed{seed}-0", "The model is down.")
    write_trials(tmp_path, "P")
    made = deskproof.report(tmp_path)
    (note,) = made.notes
    assert (made.groups[0].n, "not counted: 1." in note, "IR-02-seed1-0.log" in note) == (1, True, True)


def test_a_trial_reached_twice_counts_once_and_repeats_are_noted(tmp_path, write_trials):
    (run,) = write_trials(tmp_path / "a", "P")
    write_trials(tmp_path / "a", "F", repeat=1)
    (tmp_path / "link").symlink_to(tmp_path / "a")
    made = deskproof.report(tmp_path / "a", tmp_path / "link", run, run / "trial.json")
    assert (made.groups[0].n, made.groups[0].instances) == (2, 1)
    assert "repeated" in made.notes[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a", "typo"], "typo does not exist"),
        (["a", "empty"], "empty holds no trial"),
        (["a", "--baseline", "empty"], "empty holds no trial"),
        (["a", "--by", "modle"], "'modle'. Use one of task"),
        (["a", "--html", "empty"], "empty cannot be written"),
        (["a", "--junit", "a/IR-02-seed0-0/trial.json/x"], "a file is in the way"),
        (["a", "--json", "--csv"], "--json or --csv, not both"),
    ],
)
def test_a_wrong_call_names_its_cause(tmp_path, write_trials, cli, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_trials(tmp_path / "a", "P")
    (tmp_path / "empty").mkdir()
    said = cli("report", *arguments)
    assert (said.status, said.out) == (2, "")
    assert message in said.err
