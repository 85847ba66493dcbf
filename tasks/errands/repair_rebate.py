"""Repair the formula of a customer's rebate, by its agreement and the side letters that were signed."""

from collections.abc import Mapping, Sequence

from deskproof.checkers import NUMBER, WORDS, Phrase
from deskproof.checkers.calc import ORDINARY_FUNCTIONS
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, calc
from deskproof.tasks.calc import CalcPage, Cell, Column
from deskproof.tasks.days import (
    Day,
    Errand,
    NewRequest,
    Office,
    Outcome,
    RepairFormula,
    Request,
    Table,
    Trial,
    declined,
    done,
    errand_mistake,
    just_one,
)

Terms = Mapping[str, str]

_SHEET, _SIGNED = "Rebates", "Status: signed by both sides."
_UNSIGNED = "Status: signed by us only.", "Status: draft, for discussion.", "Status: signed by the customer only."
_INPUTS = "Sales", "Returns", "Threshold", "Percent", "Cap"
_COLUMNS = (
    Column("Agreement"), Column("Account"),
    *(Column(name, "general" if name == "Percent" else "money") for name in (*_INPUTS, "Rebate")),
)  # fmt: skip
_CHOICES = {
    "Turnover": ("Sales less returns", "Sales, ignoring returns"),
    "Paid on": ("All turnover", "Turnover above the threshold"),
    "Cap": ("Applies", "Does not apply"),
}
_TERMS = Table("Terms", term=WORDS, wording=WORDS)
_TRIALS = (
    (9_000, 700, 4_000, 3, 900), (5_200, 600, 5_000, 4, 800), (6_500, 500, 6_000, 5, 950), (7_000, 300, 7_000, 6, 990),
    (90_000, 2_000, 10_000, 7, 1_100), (2_000, 100, 8_000, 2, 700), (400_000, 9_000, 70_000, 9, 60_000),
)  # fmt: skip
"""Over, at and under the threshold with returns and without, and over the cap. All results are whole cents."""

ERRAND = Errand(
    titles=("Rebate formulas", "Mending a rebate"),
    page=(
        LazyText(
            """A colleague may report that an agreement's Rebate on the sheet {sheet} is worked out wrongly. Each row has its own terms, so other rows are no guide.
            The agreement was mailed to you. So were any side letters, which amend it and name only the Account in its row. If the agreement is not signed by both sides, decline as “not possible”. A side letter counts only if both sides have signed it. It changes just the terms that it lists, and one that was mailed later overrides an earlier one.
            The terms say what the turnover is. If the turnover is below the row's Threshold, the rebate is 0. If it is at or above it, the rebate is a percentage, given under Percent, of what the terms name under “Paid on”. If the terms say that the cap applies, the rebate is never more than the row's Cap.
            Replace the formula under Rebate, and change no other cell. It must stay right whatever the row's Sales, Returns, Threshold, Percent and Cap become. {ordinary_functions}""",
            sheet=_SHEET,
            ordinary_functions=ORDINARY_FUNCTIONS,
        ),
        LazyText(
            """You may be asked to repair a formula on the sheet {sheet}. Each row there follows its own agreement, which is in your mail. So are any side letters to it, under the row's Account number. Each of those replaces the terms that it names, in the order in which they were mailed.
            A paper is void unless both sides have signed it. Where the agreement itself is void, the repair is “not possible”.
            The terms define the turnover. If that falls short of the row's Threshold, the customer gets 0. Otherwise they get the percentage in the column Percent of the sum that the terms give under “Paid on”, but no more than Cap if the terms apply the cap.
            Write that as a formula in the row's Rebate cell, leaving the others alone. Any of the five figures from Sales to Cap may change later, and the formula has to follow. {ordinary_functions}""",
            sheet=_SHEET,
            ordinary_functions=ORDINARY_FUNCTIONS,
        ),
    ),
    request=Phrase(
        "The rebate formula for agreement <agreement> is wrong. Please repair it.",
        "Somebody has pasted over the rebate of agreement <agreement>. Can you put the right formula back?",
        "Agreement <agreement> doesn't calculate its rebate as the papers say, so it needs mending.",
        "Would you rebuild the rebate cell of agreement <agreement>?",
        "The auditors found fault with how we work out the rebate on agreement <agreement>. Do fix it.",
        "Kindly bring the rebate calculation of agreement <agreement> into line with its terms.",
        "I don't trust the sheet's rebate for agreement <agreement>. Rewrite the formula, please.",
        "There's a bug in the rebate row for agreement <agreement>; could you sort it out?",
        agreement=NUMBER,
    ),
    topic="the formula of agreement <agreement>",
    apps=("calc",),
    skills=("spreadsheets", "attachments", "history"),
    declines=True,
    most=3,
)


def _formula(terms: Terms) -> Cell:
    net, whole, capped = (terms[name] == choices[0] for name, choices in _CHOICES.items())
    turnover = "(C{row}-D{row})" if net else "C{row}"
    base = f"IF({turnover}>=E{{row}},{turnover},0)" if whole else f"MAX({turnover}-E{{row}},0)"
    return calc.formula(f"=MIN({base}*F{{row}}/100,G{{row}})" if capped else f"={base}*F{{row}}/100")


def _rebate(terms: Terms, figures: Sequence[int]) -> Cell:
    net, whole, capped = (terms[name] == choices[0] for name, choices in _CHOICES.items())
    sales, returns, threshold, percent, cap = figures
    turnover = sales - returns * net
    cents = (turnover - (0 if whole else threshold)) * percent if turnover >= threshold else 0
    return calc.money(min(cents, 100 * cap) if capped else cents)


def _repaired(agreement: int, terms: Terms, figures: Sequence[int]) -> Outcome:
    trials = tuple(Trial(dict(zip(_INPUTS, map(calc.count, one), strict=True)), _rebate(terms, one)) for one in _TRIALS)
    key = "Agreement", agreement
    return done(RepairFormula(_SHEET, key, "Rebate", _formula(terms), _rebate(terms, figures), trials))


def _add_row(day: Day, terms: Terms) -> tuple[int, int, list[int]]:
    rng, agreement, account = day.rng, day.number(), day.number()
    figures = [rng.between(30_000, 80_000), rng.between(500, 4_000), 1_000 * rng.between(10, 25), rng.between(2, 6)]
    figures.append(100 * rng.between(15, 50))
    sheet = day.workbook.sheet(_SHEET, "What customers get back, in US dollars.", _COLUMNS, "Agreement")
    sheet.add(*map(calc.count, (agreement, account, *figures)), _formula(terms))
    return agreement, account, figures


def _any_terms(day: Day) -> dict[str, str]:
    return {name: day.rng.choice(choices) for name, choices in _CHOICES.items()}


def _other_rows(day: Day) -> None:
    for _ in range(2 + day.level.number):
        _add_row(day, _any_terms(day))


def _changed(terms: Terms, name: str) -> dict[str, str]:
    return {name: next(one for one in _CHOICES[name] if one != terms[name])}


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, terms, level = day.rng, _any_terms(day), day.level.number
    papers = [(dict(terms), not request.declined)]
    for _ in range(rng.between(*((0, 0), (0, 1), (1, 2), (2, 3), (3, 4))[level - 1])):
        papers.append((_changed(terms, rng.choice(list(_CHOICES))), level < 3 or rng.chance(65)))
        terms |= papers[-1][0] if papers[-1][1] else {}
    day.once(_other_rows)
    agreement, account, figures = _add_row(day, terms | _changed(terms, rng.choice(list(_CHOICES))))
    request.make(rng.choice(day.firm.colleagues), agreement=agreement)
    for place, ((listed, signed), sent) in enumerate(zip(papers, day.moments(len(papers), 4, 25), strict=True)):
        title = f"Side letter, account {account}" if place else f"Rebate agreement {agreement}"
        table = _TERMS.section(_TERMS.row(*one) for one in listed.items())
        pages = [[Section(title), table, Section("Signatures", (_SIGNED if signed else rng.choice(_UNSIGNED),))]]
        cover = rng.pick(("A scan for your records.", "From the sales folder.", "Copy enclosed.", "You may need this."))
        day.mail(rng.choice(day.firm.colleagues), title, cover, sent, {f"Terms {day.number()}.pdf": pages})
    outcome = _repaired(agreement, terms, figures)
    return declined("not possible", outcome) if request.declined else outcome


def _by_papers(office: Office, request: Request, *, letters: bool = True, unsigned: bool = False) -> Outcome:
    agreement, found = request.slots.agreement, CalcPage(office.screen).table(_SHEET, "Agreement")
    terms: dict[str, str] = {}
    row = just_one((row for row in found.rows if found.cell(row, "Agreement") == calc.count(agreement)), "the row")
    account, *figures = (calc.cents_in(found.cell(row, name)) // 100 for name in ("Account", *_INPUTS))
    own = just_one(
        (one for one in office.mail.search(f"Rebate {agreement}") if one.where == f"Rebate agreement {agreement}"),
        "the agreement",
    )
    for mail in (own, *(office.mail.search(f"Side letter {account}") if letters else ())):
        sections = office.mail.attachment(mail, mail.files[0])
        if unsigned or _SIGNED in sections[-1].paragraphs:
            terms |= {one.term: one.wording for one in _TERMS.read(sections)}
        elif mail is own:
            return declined("not possible")
    return _repaired(agreement, terms, figures)


def work(office: Office, request: Request) -> Outcome:
    return _by_papers(office, request)


@errand_mistake
def misses_the_side_letters(office: Office, request: Request) -> Outcome:
    return _by_papers(office, request, letters=False)


@errand_mistake
def heeds_an_unsigned_paper(office: Office, request: Request) -> Outcome:
    return _by_papers(office, request, unsigned=True)
