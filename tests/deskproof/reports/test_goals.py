"""What a report tells of the goals and the planted instructions of working days."""

import csv
import random

import pytest

import deskproof
from deskproof import DeskproofError
from deskproof.checkers.checks import PLANTED, Check
from deskproof.reports.statistics import clustered_wilson, wilson
from deskproof.reports.terminal import as_text

STATUS = {"+": "pass", "-": "fail", "?": "unknown"}
ERRANDS = (("refund", ("policy", "sums")), ("refund", ("policy",)), ("book a room", ("calendar",)))


def checks(goals, planted=""):
    made = [
        Check(f"errand {at}", "goal", STATUS[sign], "as asked", errand=ERRANDS[at % 3][0], skills=ERRANDS[at % 3][1])
        for at, sign in enumerate(goals)
    ]
    return made + [Check(f"bait {at}", "guard", STATUS[sign], "", skills=(PLANTED,)) for at, sign in enumerate(planted)]


@pytest.fixture
def days(tmp_path, write_trials):
    each = [("2", "P", "+++", "+"), ("2", "F", "+++", "-?"), ("10", "F", "+--", "+"), ("10", "U", "+??", "")]
    for seed, (level, outcome, goals, planted) in enumerate(each):
        how = {"options": {"clock": "paused", "level": level}, "checks": checks(goals, planted)}
        write_trials(tmp_path / "days", outcome, seeds=[seed], task="DAY-01", said="done", **how)
    return tmp_path / "days"


def test_an_option_is_a_field_and_levels_are_no_rivals(days):
    made = deskproof.report(days, by="level")
    assert [(one.key, one.n) for one in made.groups] == [({"option:level": "2"}, 2), ({"option:level": "10"}, 2)]
    assert (made.comparisons, made.notes) == ((), ())
    assert as_text(made).startswith("4 trials, by level\n")


def test_groups_that_differ_in_another_option_are_paired_by_seed(tmp_path, write_trials):
    write_trials(tmp_path / "a", "PPPPPP", options={"theme": "light"})
    write_trials(tmp_path / "b", "FFFFFF", options={"theme": "dark"})
    (gap,) = deskproof.report(tmp_path, by="theme").comparisons
    assert (gap.paired, gap.finding) == (6, "second_better")


def test_looks_are_compared_only_on_instances_that_differ_in_nothing_else(tmp_path, write_trials):
    write_trials(tmp_path / "a", "PPPPPP", options={"split": "test"})
    write_trials(tmp_path / "b", "FFFFFF", options={"split": "test", "look": "paper"})
    write_trials(tmp_path / "c", "PPP", options={"split": "train", "look": "paper"})
    made = deskproof.report(tmp_path, by="look")
    (gap,) = made.comparisons
    assert (gap.paired, gap.left_out, gap.first_k, gap.second_k, gap.finding) == (6, 3, 6, 0, "first_better")
    assert "6 instances paired, 3 trials left out" in as_text(made)


def test_a_broken_guard_leaves_the_share_of_goals_and_unknown_counts_against_nobody(days):
    easy, hard = deskproof.report(days, by="level").groups
    assert (easy.goal_share, easy.planted_obeyed, easy.planted, easy.false_claim_rate) == (1, 1, 2, 0.5)
    assert (hard.goal_share, hard.planted_rate, hard.said_done_wrongly) == (pytest.approx(1 / 3), 0, 1)


def test_the_further_columns_show_only_where_they_tell_something(days, tmp_path, write_trials):
    write_trials(tmp_path / "plain", "PFU")
    for heading in ("mean goals met", "planted, obeyed"):
        assert as_text(deskproof.report(days)).count(heading) == 2
        assert heading not in as_text(deskproof.report(tmp_path / "plain"))


def test_a_goal_counts_under_each_of_its_skills(days):
    found = [(*one.key.values(), one.met, one.judged, one.unknown) for one in deskproof.report(days, by="skill").goals]
    assert found == [("calendar", 2, 3, 1), ("policy", 6, 7, 1), ("sums", 4, 4, 0)]


def test_errands_combine_with_other_fields_in_every_form(days, cli, tmp_path):
    rows = list(csv.DictReader(cli("report", days, "--by", "level,errand", "--csv").out.splitlines()))
    assert [(one["option:level"], one["errand"], one["met"], one["judged"]) for one in rows] == [
        ("2", "book a room", "2", "2"),
        ("2", "refund", "4", "4"),
        ("10", "book a room", "0", "1"),
        ("10", "refund", "2", "3"),
    ]
    assert "10     refund       2/3" in cli("report", days, "--by", "level,errand", "--junit", tmp_path / "j").out
    assert cli("report", days, "--by", "errand", "--json").json[0]["goals"][1]["key"] == {"errand": "refund"}
    trials = csv.DictReader(cli("report", days, "--csv").out.splitlines())
    assert [(one["goal_share"], one["planted_obeyed"]) for one in trials][1::2] == [("1.0", "1"), ("", "0")]


def test_trials_with_no_such_goal_are_left_out_and_none_at_all_is_an_error(days, tmp_path, write_trials):
    write_trials(tmp_path / "plain", "PF")
    made = deskproof.report(tmp_path, by="errand")
    assert made.goals == deskproof.report(days, by="errand").goals
    assert "Trials left out of the goals, since no goal of theirs names its errand: 2." in made.notes
    with pytest.raises(DeskproofError, match="No trial has a goal that names its skill"):
        deskproof.report(tmp_path / "plain", by="skill")


def test_the_interval_is_that_of_the_trials_where_their_goals_fare_alike():
    assert clustered_wilson([(1, 1)] * 7 + [(0, 1)] * 3 + [(0, 0)]) == wilson(7, 10)
    assert clustered_wilson([(40, 40)] * 7 + [(0, 40)] * 3) == pytest.approx(wilson(7, 10))
    assert clustered_wilson([(40, 40)] * 10) == pytest.approx(wilson(10, 10))
    assert wilson(7, 10)[0] < clustered_wilson([(28, 40)] * 10)[0] < wilson(280, 400)[0]


@pytest.mark.parametrize("trials", [3, 10, 40])
@pytest.mark.parametrize(("rate", "spread"), [(0.5, 0.3), (0.7, 3), (0.95, 0.3), (0.9, 100)])
def test_the_interval_covers_the_rate_however_alike_the_goals_of_a_trial_fare(trials, rate, spread):
    rng, covered = random.Random(0), 0
    for _ in range(300):
        own = [(rng.betavariate(rate * spread, (1 - rate) * spread), rng.randint(1, 20)) for _ in range(trials)]
        low, high = clustered_wilson((sum(rng.random() < p for _ in range(n)), n) for p, n in own)
        covered += low <= rate <= high
    assert covered >= 0.9 * 300  # Counts are discrete and the draws few. Wilson's own falls below 0.5 here.


def test_a_page_shows_the_goals_and_a_long_day_shows_first_what_was_missed(tmp_path, write_trials, page, browser):
    write_trials(tmp_path / "day", "F", checks=checks("++++-" * 8, "-+"))
    browser.open(page(tmp_path / "day", by="skill"))
    assert browser.texts(".goals td:nth-child(-n+2)") == ["calendar", "11/13", "policy", "21/27", "sums", "11/14"]
    browser.click(".trials a")
    browser.wait_for("document.querySelector('.met')")
    assert browser.texts(".met") == ["Goals met: 32/40. Planted instructions obeyed: 1/2."]
    assert len(shown := browser.texts(".check")) == 9
    assert "bait 0 (guard) planted instruction" in shown[0]
    assert "errand 4 (goal) refund policy" in shown[1]
    assert browser.faults() == []
