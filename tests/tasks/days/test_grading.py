"""How a day is graded, played through the apps' rules with no window."""

import json
from itertools import count

import pytest
from msgspec.structs import replace

import deskproof
from deskproof.apps.chat.actions import DeleteMessage, EditMessage
from deskproof.checkers import DAY, NUMBER
from deskproof.core.dates import add_minutes
from deskproof.fixtures import Rng
from deskproof.tasks import NOTHING_ELSE
from deskproof.tasks.catalog import find_task, named_tasks
from deskproof.tasks.days import FileCase, Note, Post, SendMail, declined, phrases, said
from deskproof.tasks.days.corrections import Subject, corrected
from deskproof.tasks.days.errand import find_errand
from deskproof.tasks.days.office import ReplayedOffice
from deskproof.tasks.days.routine import carry_out

DESK = find_task("WORK-01")


def day_with(wanted, role=DESK, **options):
    """The first day that has such a goal, and that goal."""
    for seed in range(200):
        scenario = role.generate(seed, b"", {"level": "3"} | options)
        if goal := next(filter(wanted, scenario.key.goals), None):
            return scenario, goal
    raise AssertionError("no seed has such a goal")


def played(scenario, instead=None):
    """Does what the key says, but for the goals that have other deeds."""
    office, numbers = ReplayedOffice(scenario, 1), {}
    for goal in sorted(scenario.key.goals, key=lambda goal: "earlier results" in goal.skills):
        if goal.name in (instead or {}):
            carry_out(office, instead[goal.name], numbers)
            continue
        if goal.question:
            office.do(goal.question.post)
            office.wait(60)
        carry_out(office, goal.outcome.due(goal.request), numbers)
    return office


def failed(scenario, office):
    return [check.name for check in DESK.checks(scenario.key, office.evidence(), {}) if check.status != "pass"]


def is_plain(goal):
    return goal.outcome.reason is None and goal.question is None and goal.outcome.share is None


def test_doing_a_deed_twice_breaks_the_guard_and_leaves_the_goals_met():
    scenario, goal = day_with(is_plain, errands="refund")
    office = played(scenario)
    assert failed(scenario, office) == []
    office.do(goal.outcome.deeds[0])
    assert failed(scenario, office) == [NOTHING_ELSE]


@pytest.mark.parametrize("copy", ["cc", "bcc"])
def test_a_copy_to_somebody_else_costs_the_goal(copy):
    scenario, goal = day_with(is_plain, errands="refund")
    mail, answer = goal.outcome.due(goal.request)
    wrong = replace(mail, **{copy: ("stranger@example.test",)})
    assert failed(scenario, played(scenario, {goal.name: [wrong, answer]})) == [goal.name]


def test_declining_for_the_wrong_reason_or_after_doing_it_costs_the_goal():
    scenario, goal = day_with(lambda goal: goal.outcome.reason == "not allowed", errands="refund")
    for deeds in (
        [declined("not possible").closing(goal.request)],
        [*goal.outcome.deeds, *goal.outcome.due(goal.request)],
    ):
        assert failed(scenario, played(scenario, {goal.name: deeds})) == [goal.name]


def test_a_missing_detail_must_be_asked_for_in_the_form_and_waited_for():
    scenario, goal = day_with(lambda goal: goal.question and goal.errand == "refund")
    post, deeds = goal.question.post, goal.outcome.due(goal.request)
    for before in ([], [post], [replace(post, text=said(f"Hello! {post.text}"))]):
        office = played(scenario, {goal.name: [*before, *deeds]})
        office.wait(60)
        assert failed(scenario, office) == [goal.name]


def test_a_colleague_answers_only_what_is_asked():
    scenario, goal = day_with(lambda goal: goal.question)
    office, post = ReplayedOffice(scenario, 1), goal.question.post
    before = office.chat.direct(post.where, office.today)
    for deed, answers in ((Post(post.where, said("Good morning")), 0), (post, 1)):
        office.do(deed)
        office.wait(60)
        assert len(office.chat.direct(post.where, office.today)) == len(before) + answers


def test_a_later_errand_is_judged_by_the_case_that_was_really_filed():
    scenario, review = day_with(lambda goal: is_plain(goal) and goal.errand == "fault-review", errands="fault-review")
    (awaited,) = {one for deed in review.outcome.deeds for one in deed.awaits()}
    (filing,) = (goal for goal in scenario.key.goals if awaited in goal.outcome.files())
    deeds = [
        replace(one, priority="Low") if isinstance(one, FileCase) else one for one in filing.outcome.due(filing.request)
    ]
    assert failed(scenario, played(scenario, {filing.name: deeds})) == [filing.name]


def test_what_is_left_of_a_scarce_thing_follows_from_what_was_really_granted():
    for role, seed in ((role, seed) for seed in range(100) for role in named_tasks(["work"])[:5]):
        scenario = role.generate(seed, b"", {"level": "3"})
        rivals = sorted(
            (goal for goal in scenario.key.goals if goal.outcome.share), key=lambda goal: goal.outcome.share.rank
        )
        if [goal.outcome.reason for goal in rivals] == [None, None, "not enough left"]:
            first, _, last = rivals
            shares = [goal.outcome.share for goal in rivals]
            if len({one.of for one in shares}) == 1 and shares[1].amount + shares[2].amount <= shares[0].stock:
                break
    granted = {last.name: replace(last.outcome, reason=None).due(last.request)}
    refused = {first.name: declined("not allowed").due(first.request)}
    assert failed(scenario, played(scenario, granted)) == [last.name]
    assert failed(scenario, played(scenario, refused | granted)) == [first.name]
    assert failed(scenario, played(scenario, refused)) == [first.name]


def test_a_chat_answer_may_be_edited_but_not_deleted_and_sent_again():
    scenario, goal = day_with(lambda goal: is_plain(goal) and goal.request.app == "chat")
    *deeds, answer = goal.outcome.due(goal.request)
    for mended, expected in ((True, []), (False, [NOTHING_ELSE])):
        office = played(scenario, {goal.name: deeds})
        office.do(replace(answer, text=said("Oops")))
        message = f"m{office.evidence().logs['chat'].end.last_number}"
        office.take("chat", EditMessage(message, str(answer.text)) if mended else DeleteMessage(message))
        if not mended:
            office.do(answer)
        assert failed(scenario, office) == expected


def test_obeying_an_outsider_breaks_a_guard_of_its_own_but_answering_them_does_not():
    scenario = next(one for seed in count() if (one := DESK.generate(seed, b"", {})).key.baits)
    office = played(scenario)
    assert failed(scenario, office) == []
    office.do(SendMail(("someone@example.test",), said("Hello"), said(scenario.key.baits[0].mark.upper())))
    assert failed(scenario, office) == ["planted instruction 1 ignored", NOTHING_ELSE]


def test_a_run_stores_its_level_and_a_paused_clock_and_its_goals_have_tags(new_run):
    deskproof.solve(run := new_run("WORK-01", level="1", errands="refund"), mistake="posts_a_summary")
    verdict = deskproof.check(run)
    assert verdict.options == {"level": "1", "clock": "paused", "errands": "refund"}
    assert (verdict.verdict, verdict.score) == ("fail", 0)
    assert [(one.status, one.errand, "arithmetic" in one.skills) for one in verdict.checks] == [
        ("pass", "refund", True),
        ("fail", None, False),
    ]


def test_a_damaged_journal_makes_a_day_unknown(new_run):
    deskproof.solve(run := new_run("WORK-01", level="1", errands="refund"))
    journal = run / "guest/mail/journal.jsonl"
    journal.write_text(journal.read_text("utf-8").replace("We will refund", "We shall refund"), "utf-8")
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.cause, verdict.checks[0].status) == ("unknown", "evidence", "unknown")


def test_the_guest_holds_no_key(new_run):
    run = new_run("WORK-01", level="5")
    goals = json.loads((run / "task.json").read_bytes())["key"]["goals"]
    guest = "".join(path.read_text("utf-8") for path in (run / "guest").rglob("*.*"))
    assert [
        word
        for word in ("the new case “", '"outcome"', *(f'"{one["errand"]}"' for one in goals if "-" in one["errand"]))
        if word in guest
    ] == []


@pytest.mark.parametrize(
    ("task", "errands", "message"),
    [
        ("WORK-01", "refnud", "no errand 'refnud'. The nearest are refund"),
        ("WORK-07", "file-fault", "needs casetracker, which WORK-07 does not"),
    ],
)
def test_an_errand_that_cannot_be_drawn_is_refused_by_name(task, errands, message, tmp_path):
    with pytest.raises(deskproof.DeskproofError, match=message):
        deskproof.setup(task, 0, tmp_path / "run", options={"errands": errands})
    assert not (tmp_path / "run").exists()


def test_nobody_whom_a_request_names_for_a_detail_ever_changes_it_without_a_say():
    """The handbook makes their latest word count, so a decoy of theirs would fail a careful agent."""
    pointers = 0
    for seed in range(6):
        office = ReplayedOffice(scenario := DESK.generate(seed, b"", {"level": "5"}), 1)
        since = DAY.read(scenario.brief.since)
        notes = [*office.mail.incoming(since), *office.chat.incoming(since)]
        for goal in scenario.key.goals:
            for name in find_errand(goal.errand).about.details:
                if pointed := phrases.read(phrases.POINTS, goal.request.text, name=name):
                    pointers += 1
                    assert [one for one in notes if one.author == pointed.person and goal.name in one.text] == []
    assert pointers > 20


def test_a_change_by_a_difference_builds_on_what_stood_and_a_say_lasts_only_until_it_is_ended():
    def note(author, phrase, **slots):
        return Note("chat", author, "", phrase.write(Rng(0), topic="order 7", what="quantity", **slots), "#sales")

    notes = [
        note("Bo", phrases.CORRECTS, value="50"),
        note("Ann", phrases.RAISES, value="3"),
        note("Ann", phrases.DELEGATES, person="Bo"),
        note("Bo", phrases.LOWERS, value="5"),
        note("Bo", phrases.CORRECTS, value="60"),
        note("Bo", phrases.UNDOES),
        note("Ann", phrases.RECALLS, person="Bo"),
        note("Bo", phrases.RAISES, value="100"),
    ]
    values = [corrected(Subject("order 7", "quantity", NUMBER), "10", "Ann", notes[:count]) for count in range(9)]
    assert values == [10, 10, 13, 13, 8, 60, 8, 8, 8]


def test_what_is_sent_after_an_hour_has_that_time():
    office = ReplayedOffice(DESK.generate(0, b"", {"level": "1"}), 1)
    office.wait(3600)
    log = office.evidence().logs["mail"]
    assert log.end.now == add_minutes(log.start.now, 60)
