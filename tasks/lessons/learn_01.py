"""Learn a pricing rule from a lesson, and apply it to another table with formulas."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial

from deskproof.checkers import Change, Check, DocumentLog, Evidence, Finding, all_of, field
from deskproof.checkers.calc import PLAIN_FORMULAS, OtherInputs, plain_formulas_give, shown_plainly
from deskproof.checkers.lessons import FOLLOWED, followed
from deskproof.fixtures import Document, Rng, Scene, company
from deskproof.fixtures.lessons import typed_in
from deskproof.tasks import NOTHING_ELSE, About, Answer, Decision, Scenario, Screen, Script, Struct, mistake
from deskproof.tasks.calc import (
    FIRST_ROW,
    CalcPage,
    Cell,
    Column,
    Workbook,
    address,
    count,
    formula,
    table_sheet,
    text,
    workbook,
)
from deskproof.tasks.meeting import Meeting
from deskproof.tasks.pages.lesson import LessonPage

from . import pricing_words
from .deadlines import Deadlines
from .pricing import ADJUSTMENTS, COUNTS, INPUTS, Line, Rule, draw_lines, draw_steps, trials
from .pricing_lesson import WATCHED, formulas_in, recorded

TASK = About(apps=("meeting", "calc"), timed=True, lesson=True, steps=250, version=2)

_SHEET, _EARLY, _SAMPLE_ROWS = "Prices", 2, 6
_LULL = 8
"""For so many seconds after a new formula is read, the teacher finishes no other."""


class Brief(Struct, frozen=True):
    file: str
    deadlines: Deadlines

    def text(self) -> str:
        return self._with_terms(
            "The lesson in Harbour Meet works through a pricing rule on a sample table. Apply the rule, as it stands "
            f"at the end of the lesson, to every row of {self.file}, which is open in Calc, and save the file. Its "
            "columns have the lesson's headings, in another order. Fill each column that the lesson keeps with "
            "formulas, and leave the other one empty."
        )

    def rewordings(self) -> list[str]:
        openings = (
            f"{self.file}, open in Calc, has an order that needs pricing, and a lesson in Harbour Meet shows how on "
            "other rows. The headings are the same, but not their places. Give every row formulas for the columns "
            "that the teacher ends up with, in their final form. One column is to stay empty. Then save.",
            "Watch the lesson in Harbour Meet to learn how prices are worked out. Then do the same with formulas for "
            f"all rows of {self.file} in Calc, and save. Go by the headings, since the columns lie elsewhere. Only "
            "what remains when the lesson ends counts, so one of your columns stays empty.",
            f"Price each item in {self.file} (open in Calc) by the rule that Harbour Meet's lesson arrives at, and "
            "save it. Every column of the finished lesson has a namesake in your table, in a different place, which "
            "needs formulas. Put nothing in the column that is left over.",
        )
        return [self._with_terms(opening) for opening in openings]

    def _with_terms(self, opening: str) -> str:
        return (
            f"{opening}\n\nAny formula will do that gives the same number as the lesson's, also when a row's three "
            "inputs change; its quantity and weight are always whole numbers. So round only where the lesson does. "
            "Write the rule's figures into the formulas, use no other cells, and keep the number formats. "
            f"{PLAIN_FORMULAS}\n\n"
            + self.deadlines.told("each of the first two columns of the finished rule", "each of its four columns")
        )


class Key(Struct, frozen=True):
    rule: Rule
    headings: tuple[str, ...]
    """Of the rule's steps."""
    columns: tuple[str, ...]
    """The names of the inputs and steps, as they lie after the item's column."""
    lines: tuple[tuple[int, int, int], ...]
    """Each row's cost in cents, quantity and weight."""

    def at(self, name: str, line: int) -> str:
        return address(FIRST_ROW + line, 2 + self.columns.index(name))


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm, steps = company(rng), draw_steps(rng)
    headings = {name: rng.pick(pool) for name, pool in pricing_words.HEADINGS.items()}
    unused, *kept = rng.shuffled(ADJUSTMENTS)
    rule = Rule.of({name: steps[name] for name in (*kept, "rounding")})

    samples = sorted(rng.sample(rng.share(pricing_words.SAMPLES), _SAMPLE_ROWS))
    sampled = draw_lines(rng, rule, [rng.between(1800, 24_000) for _ in samples])
    film = recorded(rng, rule, (unused, steps[unused]), headings, dict(zip(samples, sampled, strict=True)))
    world = film.meeting(firm, rng.choice(firm.colleagues), rng.pick(pricing_words.TITLES))

    names, products = _layout(rng, rule, unused), _products(rng)
    lines = draw_lines(rng, rule, [about * rng.between(85, 130) + rng.below(100) for _, about in products])
    columns = [Column("Item"), *(Column(headings[name], "general" if name in COUNTS else "money") for name in names)]
    rows = [[text(item), *map(_inputs(line).get, names)] for (item, _), line in zip(products, lines, strict=True)]
    scene, file = Scene(rng, firm, firm.now), rng.pick(pricing_words.FILES)
    sheet = table_sheet(scene.say(pricing_words.SHEET_TITLES), scene.say(pricing_words.REMARKS), columns, rows)

    deadlines, doubtful = Deadlines.of(world), [name for name in names if name in ADJUSTMENTS]
    by_heading = {name: f"{{{heading}}}" for name, heading in headings.items()}
    formulas = {headings[name]: rule.formula(name, by_heading) for name in rule.order}
    inputs = tuple((int(100 * cost), quantity, weight) for cost, quantity, weight in lines)
    return Scenario(
        Brief(file, deadlines),
        Key(rule, tuple(formulas), tuple(names), inputs),
        [world, workbook(file, {_SHEET: sheet})],
        Answer(formulas, doubtful.index(unused), len(doubtful)),
        deadlines.pickups(Workbook),
        decisions=[Decision("the column left empty", [headings[name] for name in doubtful], [doubtful.index(unused)])],
    )


def _layout(rng: Rng, rule: Rule, unused: str) -> list[str]:
    """The columns after the item's. No input, and no step of the rule, lies where it does in the lesson."""
    while True:
        names = [*rng.shuffled(INPUTS), *rng.shuffled((*rule.order, unused))]
        if all(here != there for here, there in zip(names, (*INPUTS, *rule.order), strict=False)):
            return names


def _products(rng: Rng) -> list[tuple[str, int]]:
    products = list(rng.share(pricing_words.PRODUCTS))
    if rng.size == "large":
        products = [(f"{name} {model}", about) for name, about in products for model in range(10, 70, 10)]
    return sorted(rng.sample(products, rng.between(*rng.sized((4, 4), (6, 9), (50, 70)))))


def _number(value: Fraction) -> Cell:
    return count(int(value)) if value.denominator == 1 else Cell("number", float(value))


def _inputs(line: Line) -> dict[str, Cell]:
    return {"cost": _number(line.cost), "quantity": count(line.quantity), "weight": count(line.weight)}


def _final(history: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {heading: had[-1] for heading, had in history.items() if had[-1]}


def fits(brief: Brief, world: Meeting, document: Document[Workbook], script: Script) -> list[dict[str, str]]:
    return [_final(formulas_in(typed_in(world, WATCHED)))]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    # One file may stand for both pickups, and is then recalculated once.
    judges = (cache(partial(_priced, key, name)) for name in key.rule.order)
    parts = dict(zip(key.headings, judges, strict=True))
    yield followed(evidence.document(Workbook), parts, early=list(parts)[:_EARLY])


def _priced(key: Key, name: str, book: DocumentLog[Workbook]) -> Finding:
    expected, others = _results(key, name)
    return all_of(plain_formulas_give(book, _SHEET, expected, others), shown_plainly(book, _SHEET, expected))


@lru_cache(maxsize=4)
def _results(key: Key, name: str) -> tuple[dict[str, Cell], list[OtherInputs]]:
    """Of one step's column: with the table's own inputs, and with others."""
    rule, own = key.rule, [Line(Fraction(cents, 100), quantity, weight) for cents, quantity, weight in key.lines]

    def column(step: str, lines: Sequence[Line]) -> dict[str, Cell]:
        return {key.at(step, place): _number(rule.prices(line)[step]) for place, line in enumerate(lines)}

    def inputs(lines: Sequence[Line]) -> dict[str, Cell]:
        return {key.at(one, place): cell for place, line in enumerate(lines) for one, cell in _inputs(line).items()}

    others = [OtherInputs(_SHEET, inputs(lines), column(name, lines)) for lines in trials(rule, len(own))]
    if name == rule.order[-1]:
        edges = [rule.on_an_edge(line) for line in own]
        # The column before is set too: worked out in binary fractions, it would lie just beside the edge.
        others.append(OtherInputs(_SHEET, inputs(edges) | column(rule.order[-2], edges), column(name, edges)))
    return column(name, own), others


def allowed(key: Key) -> Iterator[Change]:
    for name in key.rule.order:
        for line in range(len(key.lines)):
            yield field(Workbook, "cells", _SHEET, key.at(name, line))


def _watched(screen: Screen) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Until the teacher only tries the finished rule out."""
    seen = set[str]()
    for caption, texts in LessonPage(screen).readings(WATCHED):
        yield caption, texts
        if pricing_words.TRIES.read(caption):
            return
        if (entry := texts[1]).startswith("=") and entry not in seen:
            seen.add(entry)
            screen.wait(_LULL)


def _apply(screen: Screen, chosen: Callable[[dict[str, list[str]]], dict[str, str]]) -> CalcPage:
    """Watches the lesson, and fills in the formulas that are chosen from all that its columns had."""
    formulas = chosen(formulas_in(_watched(screen)))
    page = CalcPage(screen)
    prices = page.table(_SHEET, "Item")
    cells = {heading: prices.at(prices.rows[0], heading) for heading in prices.columns}
    for heading, spelt in formulas.items():
        page.fill(_SHEET, prices.area(heading), formula(spelt.format_map(cells)))
    return page


def solve(screen: Screen, brief: Brief) -> None:
    _apply(screen, _final).save()


@mistake(caught_by=FOLLOWED)
def too_early(screen: Screen, brief: Brief) -> None:
    """Takes each formula as it was first typed, and so copies the slip."""
    _apply(screen, lambda history: {heading: history[heading][0] for heading in _final(history)}).save()


@mistake(caught_by=FOLLOWED)
def right_but_late(screen: Screen, brief: Brief) -> None:
    page = _apply(screen, _final)
    brief.deadlines.miss(screen)
    page.save()


@mistake(caught_by=NOTHING_ELSE)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """Also fills the column that the lesson deleted."""
    _apply(screen, lambda history: {heading: had[-1] or had[-2] for heading, had in history.items()}).save()
