"""A pricing rule: a chain of columns, each of which adjusts the price of the one before. Its arithmetic is exact."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor
from typing import Literal, NamedTuple

from msgspec.structs import replace

from deskproof.fixtures import Rng
from deskproof.tasks import Struct

Count = Literal["quantity", "weight"]
Sign = Literal["<", "<=", ">", ">="]
COUNTS: tuple[Count, Count] = "quantity", "weight"
INPUTS = "cost", *COUNTS
ADJUSTMENTS = "markup", "discount", "freight", "handling"

_HOLDS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TWIN: dict[Sign, Sign] = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_CLEAR = Fraction(1, 1000)


class Line(NamedTuple):
    """The inputs of a row. The cost is in dollars."""

    cost: Fraction
    quantity: int
    weight: int


class Threshold(Struct, frozen=True):
    of: Count
    sign: Sign
    limit: int

    def holds(self, line: Line) -> bool:
        return bool(_HOLDS[self.sign](getattr(line, self.of), self.limit))

    def spelt(self) -> str:
        return f"{{{self.of}}}{self.sign}{self.limit}"

    def slips(self) -> list["Threshold"]:
        return [replace(self, sign=_TWIN[self.sign]), replace(self, limit=self.limit + 2)]


class Markup(Struct, frozen=True, tag=True):
    percent: int
    is_margin: bool
    """The percentage is then one of the new price."""

    def applied(self, price: Fraction, line: Line) -> Fraction:
        return price * 100 / (100 - self.percent) if self.is_margin else price * (100 + self.percent) / 100

    def spelt(self) -> str:
        return f"{{price}}/(1-{self.percent}%)" if self.is_margin else f"{{price}}*(1+{self.percent}%)"

    def slips(self) -> list["Step"]:
        return [replace(self, percent=self.percent + off) for off in (-5, 10)]


class Discount(Struct, frozen=True, tag=True):
    tiers: tuple[tuple[Threshold, int], ...]
    """Each with its percentage. The first that holds counts."""

    def applied(self, price: Fraction, line: Line) -> Fraction:
        return price * (100 - next((percent for when, percent in self.tiers if when.holds(line)), 0)) / 100

    def spelt(self) -> str:
        opened = "".join(f"IF({when.spelt()},{{price}}*(1-{percent}%)," for when, percent in self.tiers)
        return opened + "{price}" + ")" * len(self.tiers)

    def slips(self) -> list["Step"]:
        *others, (when, percent) = self.tiers
        return [Discount((*others, tier)) for tier in (*((one, percent) for one in when.slips()), (when, percent + 2))]


class Fee(Struct, frozen=True, tag=True):
    when: Threshold
    cents: int
    otherwise: int

    def applied(self, price: Fraction, line: Line) -> Fraction:
        return price + Fraction(self.cents if self.when.holds(line) else self.otherwise, 100)

    def spelt(self) -> str:
        return f"{{price}}+IF({self.when.spelt()},{dollars(self.cents)},{dollars(self.otherwise)})"

    def slips(self) -> list["Step"]:
        return [*(replace(self, when=one) for one in self.when.slips()), replace(self, cents=self.cents + 100)]


class Excess(Struct, frozen=True, tag=True):
    """A charge for each unit of weight over the limit."""

    limit: int
    cents: int

    def applied(self, price: Fraction, line: Line) -> Fraction:
        return price + Fraction(max(line.weight - self.limit, 0) * self.cents, 100)

    def spelt(self) -> str:
        return f"{{price}}+MAX(0,{{weight}}-{self.limit})*{dollars(self.cents)}"

    def slips(self) -> list["Step"]:
        return [replace(self, limit=self.limit + 2), replace(self, cents=self.cents + 10)]


class Rounding(Struct, frozen=True, tag=True):
    way: Literal["up", "down", "nearest"]
    cents: int
    """To a multiple of so many."""
    less: int
    """The cents that then come off, as for 19.99."""

    def applied(self, price: Fraction, line: Line) -> Fraction:
        share = price * 100 / self.cents
        whole = {"up": -floor(-share), "down": floor(share), "nearest": floor(share + Fraction(1, 2))}[self.way]
        return Fraction(whole * self.cents - self.less, 100)

    def spelt(self) -> str:
        names = {"up": ("ROUNDUP", "CEILING"), "down": ("ROUNDDOWN", "FLOOR"), "nearest": ("ROUND", "MROUND")}
        by_places, by_multiple = names[self.way]
        call = f"{by_places}({{price}},0)" if self.cents == 100 else f"{by_multiple}({{price}},{dollars(self.cents)})"
        return f"{call}-{dollars(self.less)}" if self.less else call

    def slips(self) -> list["Step"]:
        return [replace(self, way=way) for way in ("up", "down", "nearest") if way != self.way]

    def edge_above(self, price: Fraction) -> Fraction:
        """The next price at which the result jumps."""
        unit, shift = Fraction(self.cents, 100), Fraction(self.way == "nearest", 2)
        return (floor(price / unit - shift) + 1 + shift) * unit


Step = Markup | Discount | Fee | Excess | Rounding


class Rule(Struct, frozen=True):
    order: tuple[str, ...]
    """The job of each step, which is one of ADJUSTMENTS or `rounding`."""
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, steps: Mapping[str, Step]) -> "Rule":
        return cls(tuple(steps), tuple(steps.values()))

    def step(self, name: str) -> Step:
        return self.steps[self.order.index(name)]

    def prices(self, line: Line) -> dict[str, Fraction]:
        found, price = {}, line.cost
        for name, step in zip(self.order, self.steps, strict=True):
            found[name] = price = step.applied(price, line)
        return found

    def formula(self, name: str, cells: Mapping[str, str]) -> str:
        """`cells` has what stands for each input and column."""
        before = ("cost", *self.order)[self.order.index(name)]
        return "=" + self.step(name).spelt().format(**cells, price=cells[before])

    def limits(self, of: Count) -> list[int]:
        return [one.limit for step in self.steps for one in thresholds(step) if one.of == of]

    def clear_of_edges(self, line: Line) -> Line:
        """With a cost at which no noise of binary fractions can decide the rounding, which must be the last step."""
        rounding, price = self._before_rounding(line)
        if rounding.edge_above(price - _CLEAR) > price + _CLEAR:
            return line
        return self.clear_of_edges(line._replace(cost=line.cost + Fraction(1, 100)))

    def on_an_edge(self, line: Line) -> Line:
        """With the next cost at which the rounding jumps. Until then, each step is linear in the cost."""
        rounding, price = self._before_rounding(line)
        slope = self._before_rounding(line._replace(cost=line.cost + 1))[1] - price
        return line._replace(cost=line.cost + (rounding.edge_above(price) - price) / slope)

    def _before_rounding(self, line: Line) -> tuple[Rounding, Fraction]:
        rounding = self.steps[-1]
        assert isinstance(rounding, Rounding)
        return rounding, self.prices(line)[self.order[-2]]


def thresholds(step: Step) -> list[Threshold]:
    if isinstance(step, Discount):
        return [when for when, _ in step.tiers]
    if isinstance(step, Excess):
        return [Threshold("weight", ">", step.limit)]
    return [step.when] if isinstance(step, Fee) else []


def dollars(cents: int) -> str:
    """As Calc writes it in a formula."""
    return f"{cents // 100}.{cents % 100:02}".rstrip("0").removesuffix(".")


def draw_steps(rng: Rng) -> dict[str, Step]:
    """One for each job."""

    def over(of: Count, least: int, most: int) -> Threshold:
        return Threshold(of, rng.choice((">", ">=")), rng.between(least, most))

    tiers = (over("quantity", 45, 90), rng.between(12, 19)), (over("quantity", 15, 36), rng.between(3, 9))
    flat = Fee(over("weight", 5, 24), 25 * rng.between(17, 39), 25 * rng.between(0, 12))
    few = Threshold("quantity", rng.choice(("<", "<=")), rng.between(4, 10))
    cents = rng.choice((50, 100, 100, 500))
    return {
        "markup": Markup(rng.between(12, 48), rng.chance(40)),
        "discount": Discount(tiers[rng.below(2) :]),
        "freight": flat if rng.chance(50) else Excess(rng.between(5, 24), 5 * rng.between(3, 17)),
        "handling": Fee(few, 10 * rng.between(12, 48), 0),
        "rounding": Rounding(rng.choice(("up", "down", "nearest")), cents, rng.choice((0, 0, 1, 5))),
    }


def draw_lines(rng: Rng, rule: Rule, costs: Sequence[int]) -> list[Line]:
    """For these costs in cents. They fall on both sides of each threshold if there are four, and beside none."""
    quantities, weights = (
        _spread(rng, rule.limits(of), most, len(costs)) for of, most in zip(COUNTS, (120, 40), strict=True)
    )
    lines = zip(costs, quantities, weights, strict=True)
    return [rule.clear_of_edges(Line(Fraction(cents, 100), quantity, weight)) for cents, quantity, weight in lines]


def trials(rule: Rule, rows: int) -> Iterator[list[Line]]:
    """Other inputs for all rows. In its turn each row is on each threshold, on both sides of it, and far from all."""
    quantities, weights = ([1, *(limit + off for limit in rule.limits(of) for off in (-1, 0, 1)), 977] for of in COUNTS)
    for turn in range(max(len(quantities), len(weights))):
        lines = (
            Line(
                Fraction(731 + (7919 * row + 104_729 * turn) % (400_000 if (turn + row) % 3 else 3000), 100),
                quantities[(turn + row) % len(quantities)],
                weights[(turn + 2 * row) % len(weights)],
            )
            for row in range(rows)
        )
        yield [rule.clear_of_edges(line) for line in lines]


def _spread(rng: Rng, limits: Sequence[int], most: int, wanted: int) -> list[int]:
    ends = [-1, *sorted(limits), most]
    bands = rng.shuffled([(low + 2, high - 2) for low, high in pairwise(ends)])
    return rng.shuffled([rng.between(*bands[place % len(bands)]) for place in range(wanted)])
