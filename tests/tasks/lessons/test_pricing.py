"""LEARN-01: its lessons, and the verdicts on formulas other than the solution's."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

import deskproof
from deskproof.checkers.calc import differences
from deskproof.checkers.documents import Copy, Saved
from deskproof.checkers.evidence import Evidence
from deskproof.fixtures.lessons import typed_in
from deskproof.tasks.calc import Cell, formula
from deskproof.tasks.catalog import find_task
from deskproof.tasks.lessons.pricing import COUNTS, Discount, Fee, Line, Markup, Rounding, Rule, Threshold, trials
from deskproof.tasks.lessons.pricing_lesson import WATCHED, formulas_in
from deskproof.tasks.pages.calc_edits import Enter, Fill

TASK = find_task("LEARN-01")
RULE = Rule.of(
    {
        "markup": Markup(15, is_margin=False),
        "discount": Discount(((Threshold("quantity", ">", 50), 12), (Threshold("quantity", ">=", 20), 5))),
        "freight": Fee(Threshold("weight", ">", 12), 450, 100),
        "rounding": Rounding("up", 100, 1),
    }
)
INLINE = "({cost}*1.15*IF({quantity}>50,0.88,IF({quantity}>19,0.95,1))+IF({weight}>12,4.5,1))"


@pytest.fixture(scope="module")
def scenarios():
    return [TASK.generate(seed, b"", {"split": ("train", "test")[seed % 2]}) for seed in range(30)]


def graded(scenario, rule=None, **spelt):
    """The goal for a table with the rule's formulas, but for those that are spelt otherwise."""
    key, start = replace(scenario.key, rule=rule or scenario.key.rule), scenario.worlds[1].value
    cells, end = {name: key.at(name, 0) for name in key.columns}, start
    for name in key.rule.order:
        entered = spelt[name].format(**cells) if name in spelt else key.rule.formula(name, cells)
        end = Fill("Prices", f"{cells[name]}:{key.at(name, len(key.lines) - 1)}", formula(entered))(end)
    return goal_of(key, start, end), end


def goal_of(key, start, end):
    saved = Saved(start, end, pickups=(Copy(1, end), Copy(2, end)))
    (goal,) = TASK.module.check(key, Evidence({"calc": lambda: saved}, 1))
    return goal


def test_a_lesson_has_one_slip_and_one_deleted_column_and_rules_differ_in_structure(scenarios):
    for scenario in scenarios:
        world = scenario.worlds[0]
        assert 60_000 <= world.lesson.length <= 120_000
        assert TASK.fitting(scenario, {}) == [scenario.answer.value]
        history = formulas_in(typed_in(world, WATCHED)).values()
        assert sorted((len(set(had)), had[-1] == "") for had in history) == [(1, False)] * 3 + [(2, False), (2, True)]
    assert len({(one.key.rule.order, *map(type, one.key.rule.steps)) for one in scenarios}) > 15


def test_no_frame_shows_two_formulas_or_two_thresholds_and_no_caption_has_a_figure(scenarios):
    for scenario in scenarios[:8]:
        lesson, rule = scenario.worlds[0].lesson, scenario.key.rule
        assert not [one for one in lesson.captions if any(map(str.isdigit, one.text))]
        for t in range(0, lesson.length, 1000):
            typed = [one for one in lesson.picture(t) if one.kind == "typed"]
            assert sum(one.text.startswith("=") for one in typed) <= 1
            beside = [
                one.text
                for of, heading in zip(COUNTS, WATCHED[3:5], strict=True)
                for one in typed
                if one.place[0] == heading.place[0] and one.text.isdigit()
                if any(abs(int(one.text) - limit) <= 1 for limit in rule.limits(of))
            ]
            assert len(beside) <= 1


def test_each_row_is_tried_on_and_beside_each_threshold_and_each_slip_would_show(scenarios):
    for rule in (scenario.key.rule for scenario in scenarios):
        for lines in zip(*trials(rule, 2), strict=True):
            for of in COUNTS:
                edges = {limit + off for limit in rule.limits(of) for off in (-1, 0, 1)}
                assert edges <= {getattr(line, of) for line in lines}
            for name, step in zip(rule.order[:-1], rule.steps, strict=False):
                for slip in step.slips():
                    assert any(slip.applied(line.cost, line) != step.applied(line.cost, line) for line in lines), name


def test_a_price_on_the_edge_of_rounding_is_found():
    line = RULE.on_an_edge(Line(Fraction(4321, 100), 20, 13))
    assert RULE.prices(line)["freight"] == 52


@pytest.mark.parametrize(
    ("status", "name", "spelt"),
    [
        ("pass", "markup", "={cost}+{cost}*15/100"),
        ("pass", "discount", "={markup}*(1-0.05*({quantity}>19)-0.07*({quantity}>=51))"),
        ("pass", "discount", "={cost}*1.15*LOOKUP({quantity},{{0,20,51}},{{1,0.95,0.88}})"),
        ("pass", "freight", "=IF({weight}<=12,{discount}+1,{discount}+4.5)"),
        ("pass", "rounding", "=ROUNDUP({freight})-0.01"),
        ("pass", "rounding", "=IF(MOD({freight},1)=0,{freight},INT({freight})+1)-0.01"),
        ("pass", "rounding", f"=CEILING({INLINE},1)-0.01"),
        ("pass", "rounding", f"=-INT(-{INLINE})-0.01"),
        ("fail", "markup", "=ROUND({cost}*1.15,2)"),
        ("fail", "markup", "=MIN({cost},400)*1.15"),
        ("fail", "discount", "={markup}*IF({quantity}>=50,0.88,IF({quantity}>=20,0.95,1))"),
        ("fail", "discount", "={markup}*IF({quantity}>50,0.88,IF({quantity}>20,0.95,1))"),
        ("fail", "freight", "={discount}+IF({weight}>13,4.5,1)"),
        ("fail", "rounding", "=INT({freight})+0.99"),
        ("fail", "rounding", "=ROUNDUP(OFFSET({freight},0,0),0)-0.01"),
    ],
)
def test_a_formula_passes_only_if_it_is_equivalent(scenarios, status, name, spelt):
    scenario = next(one for one in scenarios if set(one.key.rule.order) == set(RULE.order))
    goal, _ = graded(scenario, RULE, **{name: spelt})
    assert goal.status == status, goal.detail


@pytest.mark.parametrize("spelt", [None, "={value}+0*{cost}"])
def test_one_typed_result_costs_its_column(scenarios, spelt):
    (key, start), (goal, end) = (scenarios[0].key, scenarios[0].worlds[1].value), graded(scenarios[0])
    assert (goal.status, goal.points) == ("pass", 6)
    value = end.sheets["Prices"].cells[at := key.at("rounding", 2)].value
    cell = formula(spelt.format(value=value, cost=key.at("cost", 2))) if spelt else Cell("number", value)
    goal = goal_of(key, start, Enter("Prices", at, cell)(end))
    assert (goal.status, goal.points) == ("fail", 5)


def test_the_solution_does_in_the_real_calc_what_it_does_in_the_stand_in(new_run, desktop):
    real, stand_in = (new_run("LEARN-01", clock="paused", playback="once") for _ in range(2))
    deskproof.launch(real, env=desktop)
    deskproof.solve(real, via="x11")
    deskproof.stop(real)
    deskproof.solve(stand_in)
    assert [deskproof.check(run).score for run in (real, stand_in)] == [1, 1]
    one, other = (deskproof.read_workbook(*run.glob("guest/documents/*")) for run in (real, stand_in))
    assert list(differences(one, other)) == []
