"""The tasks in Harbour Desk, graded with no window."""

from collections import Counter
from itertools import pairwise

import pytest

from deskproof.apps.desk import actions as do
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.replay import Replay
from deskproof.checkers.verdict import outcome, score
from deskproof.runs.grading import run_checks
from deskproof.tasks.catalog import find_task

SEEDS = range(200)


def made(task, seed=0):
    return find_task(task).generate(seed, b"", {"split": ("train", "test")[seed % 2]})


def graded(task, scenario, actions, stop=100_000):
    (start,) = scenario.worlds
    played = Replay(start, scenario.timeline.script(start), ()).take(sorted(actions, key=lambda one: one[0]), stop)
    checks = run_checks(find_task(task), scenario.key, Evidence({"desk": played.recording}, 1), {})
    return outcome(checks), score(checks)


@pytest.mark.parametrize(("after", "verdict"), [(-1, "fail"), (0, "pass"), (999, "pass"), (1000, "fail")])
def test_the_stock_lasts_exactly_one_second(after, verdict):
    scenario = made("LIVE-01")
    order, sale = scenario.key.order, scenario.key.sale
    actions = [(0, do.ChooseSession(order.session)), (0, do.ChooseCount(order.count))]
    assert graded("LIVE-01", scenario, [*actions, (sale.opens + after, do.BuyTickets(order.tier))])[0] == verdict


def test_the_session_counts_as_it_was_when_buy_was_pressed():
    scenario = made("LIVE-01")
    order, t = scenario.key.order, scenario.key.sale.opens
    other = next(one for one in scenario.worlds[0].sessions if one != order.session)
    steps = do.ChooseSession(other), do.ChooseCount(order.count), do.BuyTickets(order.tier)
    assert graded("LIVE-01", scenario, [(t, one) for one in (*steps, do.ChooseSession(order.session))]) == ("fail", 0)


def test_no_moment_and_tier_pays_a_buyer_who_has_prepared_and_does_not_look():
    wins = Counter()
    for scenario in (made("LIVE-01", seed) for seed in SEEDS):
        assert find_task("LIVE-01").fitting(scenario, {}) == [scenario.key.order.tier]
        sale = scenario.key.sale
        assert 5_000 <= sale.opens < 20_000
        wins.update((t, scenario.answer.place) for t in range(sale.opens, sale.closes, 50))
    assert max(wins.values()) <= 0.05 * len(SEEDS)


@pytest.mark.parametrize("task", ["LIVE-02", "LIVE-03"])
def test_a_chance_counts_from_its_first_millisecond_to_its_last_and_a_miss_costs_less_than_a_wrong_press(task):
    scenario = made(task)
    first, *others = scenario.key.chances
    rest, most = [(one.window.opens, one.action) for one in others], len(others) + 1
    for t in first.window.opens, first.window.closes:
        assert graded(task, scenario, [(t, first.action), *rest]) == ("pass", 1)
    for t in first.window.opens - 1, first.window.closes + 1:
        assert graded(task, scenario, [(t, first.action), *rest]) == ("fail", (most - 3) / most)
    assert graded(task, scenario, rest) == ("pass", (most - 1) / most)
    assert graded(task, scenario, rest[:-1]) == ("fail", (most - 2) / most)


def test_the_chances_in_the_key_are_just_those_that_the_feeds_show_and_are_as_the_brief_says():
    for scenario in (made("LIVE-02", seed) for seed in SEEDS):
        (spans,) = find_task("LIVE-02").fitting(scenario, {})
        orders = [do.PlaceOrder(one.side, one.symbol) for one in scenario.brief.instructions]
        keyed = {(one.action, one.window.opens, one.window.closes + 1) for one in scenario.key.chances}
        assert keyed == {(orders[place], 1000 * start, 1000 * stop) for place, start, stop in spans}
        assert len(spans) == 7
        assert all(8 <= start <= stop - 5 < 85 for _, start, stop in spans)
        assert all(later[1] - one[2] >= 5 for one, later in pairwise(spans) if one[0] == later[0])


def test_six_strategies_break_the_specification_once_each_and_in_time_to_be_stopped():
    for scenario in (made("LIVE-03", seed) for seed in SEEDS):
        (broken,) = find_task("LIVE-03").fitting(scenario, {})
        keyed = {one.action.strategy: one.window.opens for one in scenario.key.chances}
        assert keyed == {order.strategy: 50 * order.tick for order in broken}
        assert len(keyed) == len(broken) == 6
        assert all(8_000 <= t < 84_000 for t in keyed.values())
