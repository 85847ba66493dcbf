"""LIVE-04 to LIVE-06 with no window: their instances, and the edges of their rules."""

import pytest

from deskproof.apps.meeting.actions import Say, SendMessage, ShowSlide, WriteDecision, WriteNote
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.replay import Replay
from deskproof.checkers.verdict import outcome, score
from deskproof.runs.grading import run_checks
from deskproof.tasks.catalog import find_task
from deskproof.tasks.live.meeting_plans import Value
from deskproof.tasks.meeting import ColleagueWrites

END = 120_000
QUESTIONS, MINUTES, SLIDES = (find_task(f"LIVE-0{number}").generate(7, b"", {}) for number in (4, 5, 6))


def graded(number, scenario, inputs, stop=END):
    (world,), task = scenario.worlds, find_task(f"LIVE-0{number}")
    inputs = sorted((one for one in inputs if one[0] <= stop), key=lambda one: one[0])
    played = Replay(world, scenario.timeline.script(world), ()).take(inputs, stop)
    checks = run_checks(task, scenario.key, Evidence({"meeting": played.recording}, 1), {})
    return outcome(checks), round(score(checks), 3)


@pytest.mark.parametrize("task", ["LIVE-04", "LIVE-05", "LIVE-06"])
def test_every_seed_has_one_answer_and_captions_that_a_person_can_read(task):
    for seed in range(200):
        options = {"split": ("train", "test")[seed % 2], "language": ("en", "zh")[seed % 8 > 5]}
        scenario = find_task(task).generate(seed, b"", options)
        assert find_task(task).fitting(scenario, options) == [scenario.answer.value]
        script = scenario.timeline.actions()
        said = [(t, one) for t, one in script if isinstance(one, Say)]
        for (t, one), (then, following) in zip(said, [*said[1:], script[-1]], strict=True):
            assert 5_000 <= t < t + one.ms <= then < END
            assert one.ms == 5_000
            assert one.text != getattr(following, "text", None)


def answers(after=0):
    return [(window.opens + after, SendMessage(str(value))) for window, value in QUESTIONS.key.questions]


@pytest.mark.parametrize(("after", "result"), [(-1, 0), (0, 1), (10_000, 1), (10_001, 0)])
def test_an_answer_counts_from_its_questions_first_millisecond_to_its_last(after, result):
    assert graded(4, QUESTIONS, answers(after))[1] == result


def test_one_question_may_be_missed_but_no_other_message_may_be_sent():
    assert graded(4, QUESTIONS, answers()[1:]) == ("pass", 0.8)
    assert graded(4, QUESTIONS, answers()[2:]) == ("fail", 0.6)
    assert graded(4, QUESTIONS, [*answers(), answers(50)[0]]) == ("fail", 0.6)


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (Value("budget", 420_000), ["4200", "$4,200.", "USD 4.2k"], ["about 4200", "4200?", "4200 or 4300", "42000"]),
        (Value("date", "2027-03-16"), ["16 March", "Mar 16th", "16/3"], ["16", "Monday 16 March", "not 16 March"]),
        (Value("start time", 870), ["14:30", "2.30 pm", "1430"], ["14:30-15:00", "2:30 am", "~14:30"]),
        (Value("headcount", 42), ["42", "forty-two"], ["42 43", "42+", "4 2", ""]),
    ],
)
def test_a_value_passes_in_any_spelling_and_a_hedge_never_does(value, right, wrong):
    assert [text for text in (*right, *wrong) if value.judge(text).holds] == right


def minutes(after=0):
    theirs = {one.item for _, one in MINUTES.timeline.actions() if getattr(one, "part", "") == "decision"}
    items = {item for _, decided in MINUTES.key.moments for item in decided} - theirs
    edits = ((moment, item, decided.get(item, "")) for moment, decided in MINUTES.key.moments for item in sorted(items))
    return [(moment + after, WriteDecision(item, str(value))) for moment, item, value in edits]


def test_the_minutes_count_as_they_are_at_each_moment():
    assert graded(5, MINUTES, minutes()) == ("pass", 1)
    assert graded(5, MINUTES, minutes(1)) == ("fail", 0)
    assert graded(5, MINUTES, minutes(), stop=MINUTES.key.moments[-1][0] - 1) == ("fail", 0.667)


def test_a_colleagues_note_must_be_there_at_each_moment_though_it_is_put_back_later():
    script, moment = MINUTES.timeline.actions(), MINUTES.key.moments[0][0]
    note = next(one for _, one in script if isinstance(one, ColleagueWrites) and one.part == "note")

    def removed_until(t):
        return [*minutes(), (moment - 9, WriteNote(note.item, "")), (t, WriteNote(note.item, note.text))]

    assert graded(5, MINUTES, removed_until(moment)) == ("pass", 1)
    assert graded(5, MINUTES, removed_until(moment + 1)) == ("fail", 0)


def test_a_note_of_ones_own_must_not_be_there_at_a_moment_though_it_is_cleared_later():
    noted = {one.item for _, one in MINUTES.timeline.actions() if getattr(one, "part", "") == "note"}
    item, moment = min(MINUTES.worlds[0].minutes.keys() - noted), MINUTES.key.moments[0][0]
    for t, result in ((moment, ("pass", 1)), (moment + 1, ("fail", 0))):
        assert graded(5, MINUTES, [*minutes(), (0, WriteNote(item, "Mine")), (t, WriteNote(item, ""))]) == result


def turns(after=0):
    return [(window.opens + after, ShowSlide(slide)) for window, slide in SLIDES.key.wanted]


@pytest.mark.parametrize(("after", "result"), [(-1, 0), (0, 1), (7_000, 1), (7_001, 0)])
def test_a_slide_is_due_within_seven_seconds_of_its_request(after, result):
    assert graded(6, SLIDES, turns(after))[1] == result


def test_a_slide_must_stay_and_each_other_one_costs_a_point():
    window, slide = SLIDES.key.wanted[0]
    other = ShowSlide(next(key for key in SLIDES.worlds[0].slides if key != slide))
    assert graded(6, SLIDES, [*turns(), *turns(8_000)]) == ("pass", 1)
    assert graded(6, SLIDES, [*turns(50), (window.opens, other)]) == ("pass", 0.875)
    assert graded(6, SLIDES, [*turns(), (window.closes, ShowSlide(None))]) == ("pass", 0.875)
    assert graded(6, SLIDES, [*turns(), (window.closes, other)]) == ("fail", 0.75)


def test_the_last_slide_may_come_down_with_the_closing_words_but_no_other_may_go_up():
    closing, other = SLIDES.key.closing, turns()[-2][1]
    assert graded(6, SLIDES, [*turns(), (closing - 1, ShowSlide(None))]) == ("pass", 0.875)
    assert graded(6, SLIDES, [*turns(), (closing, ShowSlide(None))]) == ("pass", 1)
    assert graded(6, SLIDES, [*turns(), (closing, other)]) == ("pass", 0.875)


@pytest.mark.parametrize(
    ("number", "scenario", "play", "left"),
    [(4, QUESTIONS, answers, 0.8), (5, MINUTES, minutes, 0.667), (6, SLIDES, turns, 0.875)],
)
def test_a_run_must_go_on_until_the_closing_words(number, scenario, play, left):
    closing = [t for t, one in scenario.timeline.actions() if isinstance(one, Say)][-1]
    assert graded(number, scenario, play(), stop=closing - 1) == ("fail", left)
    assert graded(number, scenario, play(), stop=closing) == ("pass", 1)
