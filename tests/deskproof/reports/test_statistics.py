from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest
from hypothesis import given, strategies as st

from deskproof.reports.statistics import LEVEL, Stratum, exact_test, holm, wilson

WORSE, BETTER = Stratum(0, 1, 1, 1), Stratum(1, 1, 0, 1)


@pytest.mark.parametrize(
    ("k", "n", "percents"),
    [(23, 40, (42, 71)), (13, 40, (20, 48)), (8, 40, (10, 35)), (1, 40, (0, 13)), (39, 50, (65, 87))],
)
def test_wilson_intervals_are_the_published_ones(k, n, percents):
    assert tuple(round(100 * end) for end in wilson(k, n)) == percents


@given(st.integers(1, 10_000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_each_end_of_an_interval_is_where_the_score_test_turns(counts):
    k, n = counts
    low, high = wilson(k, n)
    assert 0 <= low <= k / n <= high <= 1
    assert (low == 0, high == 1) == (k == 0, k == n)
    for end in {low, high} - {0, 1}:
        assert abs(k / n - end) / (end * (1 - end) / n) ** 0.5 == pytest.approx(1.959964)


@pytest.mark.parametrize(("worse", "better"), [(0, 0), (5, 0), (9, 2), (3, 3), (530, 470)])
def test_single_pairs_give_mcnemars_exact_test_whatever_the_pairs_that_agree(worse, better):
    agreeing = [Stratum(1, 1, 1, 1), Stratum(0, 1, 0, 1)] * 20
    expected = sum(comb(worse + better, k) for k in range(better + 1)) / 2 ** (worse + better)
    tails = exact_test([WORSE] * worse + agreeing + [BETTER] * better)
    assert (tails.fewer, tails.two_sided) == pytest.approx((expected, min(2 * expected, 1)))


def test_one_stratum_gives_fishers_exact_test():
    assert exact_test([Stratum(3, 4, 1, 4)]).more == pytest.approx(17 / 70)
    assert exact_test([Stratum(0, 3, 3, 3)]).fewer == LEVEL


sides = st.integers(1, 3).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


@given(st.lists(st.builds(lambda one, other: Stratum(*one, *other), sides, sides), max_size=3))
def test_the_tails_equal_those_found_by_dealing_the_passes_in_every_way(strata):
    def deals(one):
        hands = combinations(range(one.first_n + one.second_n), one.first_k + one.second_k)
        return [sum(place < one.first_n for place in hand) for hand in hands]

    seen, totals = sum(one.first_k for one in strata), [sum(deal) for deal in product(*map(deals, strata))]
    fewer, more = (Fraction(sum(sign * total <= sign * seen for total in totals), len(totals)) for sign in (1, -1))
    assert exact_test(strata) == pytest.approx((fewer, more))


def test_a_result_far_out_in_either_tail_is_still_on_its_own_side():
    assert exact_test([WORSE] * 400) == pytest.approx((0, 1))
    assert exact_test([BETTER] * 400) == pytest.approx((1, 0))


def test_holm_multiplies_by_what_is_left_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


@pytest.mark.parametrize(("better", "worse"), [(0, 5), (1, 7), (2, 9), (3, 10), (5, 13), (10, 20)])
def test_the_documented_drops_are_the_smallest_beyond_noise(better, worse):
    assert [exact_test([BETTER] * better + [WORSE] * n).fewer <= LEVEL for n in (worse - 1, worse)] == [False, True]
