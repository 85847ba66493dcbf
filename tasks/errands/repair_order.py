"""Order a repair on the portal, from the right contractor, and with what the asset has cost this year."""

from collections.abc import Callable
from types import SimpleNamespace

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase
from deskproof.core.dates import add_days, as_date
from deskproof.tasks import LazyText
from deskproof.tasks.chrome import Form, FormField
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    SubmitForm,
    Table,
    declined,
    done,
    errand_mistake,
)

from ._premises import ASSET, BY_TRADE, CONTRACTORS, DATED, TRADES, asset_page, read_asset, records

_CEILINGS, _ESTIMATE = range(200_000, 400_001, 25_000), "repair estimate"
CEILING = Setting("yearly repair ceiling", AMOUNT, _CEILINGS)
JOBS = Table("Earlier repairs", job=NUMBER, day=DATED, cost=AMOUNT, status=WORDS)
_FORM, _SUBJECT = "Repair order", "Credit on a repair"
_TAG, _FIRM, _SPENT, _COVERED = "Asset tag", "Contractor", "Dollars spent this year", "Under warranty"
_OURS, _NOT_OURS = ("paid", "invoiced"), ("cancelled", "paid by insurer")
_CREDIT = Phrase(
    "We have been credited <amount> on job <job>.",
    "Job <job> was overcharged, and <amount> has come back to us.",
    "For your records: a refund of <amount> arrived for job <job>.",
    "They have knocked <amount> off the bill for job <job>.",
    "The contractor has repaid <amount> of job <job>.",
    "A credit note for <amount> has been set against job <job>.",
    "Good news on job <job>: we got <amount> back.",
    "After our complaint, job <job> now costs <amount> less.",
    amount=AMOUNT,
    job=NUMBER,
)

ERRAND = Errand(
    titles=("Repair orders", "Broken equipment"),
    page=(
        LazyText(
            """A colleague may report a broken asset. Its page is under Assets on the Staff Portal, by its tag. If its warranty runs until today or later, the contractor is its installer. Otherwise it is the one for its trade in the handbook's “{by_trade}”.
            What has been spent on it this year is the cost of its earlier repairs that are dated in this calendar year and are paid or invoiced, less any credits on those jobs. A job that the insurer paid does not count. Credits are not on the portal: each is mailed to you with the subject “{subject}”, and names only the job.
            If the warranty has run out, and what has been spent plus the repair estimate is above the yearly repair ceiling, decline as “not allowed”.
            Otherwise send the form “{form}” with the tag, the contractor and the dollars spent this year, without the estimate. If the warranty still runs, tick “{covered}” too.""",
            by_trade=BY_TRADE,
            subject=_SUBJECT,
            form=_FORM,
            covered=_COVERED,
        ),
        LazyText(
            """When something in the building fails, look its tag up on the Staff Portal, under Assets. Its installer mends it up to and including the last day of the warranty, going by today's date. After that, “{by_trade}” in this handbook says who does.
            Add up the jobs on its page from 1 January of this year onwards, leaving out those that were cancelled or paid by the insurer. From the jobs that count, deduct what was credited later. You find that only in your mail, by job number, under the subject “{subject}”.
            Where the warranty is over, and that sum and the repair estimate together exceed the yearly repair ceiling, the repair is “not allowed”. Under warranty there is no ceiling.
            For any other, send the form “{form}” with the tag, the contractor and that sum, which excludes the new repair. Put a tick at “{covered}” only if the warranty still runs.""",
            by_trade=BY_TRADE,
            subject=_SUBJECT,
            form=_FORM,
            covered=_COVERED,
        ),
    ),
    request=Phrase(
        "Asset <tag> has broken down. Please order a repair.",
        "The unit with asset tag <tag> has failed. Could you order its repair?",
        "The machine with asset tag <tag> has stopped working, and needs a repair order.",
        "Please raise a repair order for asset <tag>.",
        "Asset <tag> is out of action again, so can you order the repair?",
        "Number <tag> on the asset list has failed, so we need to place a repair order.",
        "I'm reporting asset <tag> as faulty, for repair.",
        "Asset <tag> has stopped working. Would you put in the paperwork to have it fixed?",
        tag=NUMBER,
    ),
    topic="the repair of asset <tag>",
    details={_ESTIMATE: Detail(AMOUNT)},
    settings=(CEILING,),
    tables=(BY_TRADE,),
    apps=("chrome",),
    skills=("arithmetic", "forms", "history"),
    declines=True,
    most=5,
)


def _add_asset(day: Day, tag: int, covered: bool, ceiling: int) -> tuple[SimpleNamespace, int]:
    """Gives its record with its `contractor`, and what has been spent on it this year."""
    rng, level, usual = day.rng, day.level.number, day.rng.choice(day.rows(BY_TRADE))
    installer = rng.choice([one for one in rng.share(CONTRACTORS) if one != usual.contractor])
    until = add_days(day.today, rng.choice((0, 9, 70, 370)) if covered else -rng.choice((1, 9, 70, 350)))
    people = map(day.firm.name_of, rng.sample(day.firm.staff, 2))
    asset = ASSET.row(rng.pick(TRADES[usual.trade]), usual.trade, installer, until, *people)
    asset.contractor, new_year = installer if covered else usual.contractor, f"{day.today[:4]}-01-01"
    span, counted = (as_date(day.today) - as_date(new_year)).days - 25, rng.between(level + 1, level + 2)

    def job(offset: int, statuses: tuple[str, ...]) -> SimpleNamespace:
        cost = 100 * rng.between(90, ceiling // (120 * counted))
        return JOBS.row(day.number(), add_days(new_year, offset), cost, rng.choice(statuses))

    ours = [job(rng.between(3, span), _OURS) for _ in range(counted)]
    others = [job(rng.between(3, span), _NOT_OURS) for _ in range(level // 2)]
    last_year = [job(-rng.between(1, 120), ("paid",)) for _ in range(level // 2)]
    spent = sum(one.cost for one in ours)
    for one in rng.sample([*ours, *last_year], max(0, level - rng.between(2, 3))):
        amount = 100 * rng.between(12, 80)
        text = _CREDIT.write(rng, amount=amount, job=one.job)
        day.mail(rng.choice(day.firm.colleagues), _SUBJECT, text, day.moment(4, 15))
        spent -= amount * (one in ours)
    jobs = sorted((*ours, *others, *last_year), key=lambda one: one.day)
    day.web.add(asset_page(tag), ASSET.section([asset]), JOBS.section(jobs))
    return asset, spent


def _other_assets(day: Day) -> None:
    for _ in range(3):
        _add_asset(day, day.number(), day.rng.chance(40), day.rng.choice(_CEILINGS))


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firms = day.rng, tuple(day.rng.share(CONTRACTORS))
    request.make(rng.choice(day.firm.colleagues), tag=(tag := day.number()))
    fields = FormField(_TAG, "number"), FormField(_FIRM, "choice", choices=firms), FormField(_SPENT, "number")
    day.web.add_form(Form(_FORM, "Place order", (*fields, FormField(_COVERED, "tick", required=False))))
    day.once(_other_assets)
    covered, ceiling = not request.declined and rng.chance(50), request.setting(CEILING)
    asset, spent = _add_asset(day, tag, covered, ceiling)
    day.once(records)[tag] = asset
    is_over = request.declined or (covered and rng.chance(60))
    estimate = ceiling - spent + 100 * (rng.between(1, 60) if is_over else -rng.choice((0, 5, 20, 45)))
    request.detail(_ESTIMATE, estimate, [estimate + 100 * step for step in rng.sample(range(-190, 191, 20), 5)])
    outcome = _order(tag, asset.contractor, spent, covered)
    return declined("not allowed", outcome) if request.declined else outcome


def _order(tag: int, contractor: str, spent: int, covered: bool) -> Outcome:
    values = {_TAG: str(tag), _FIRM: contractor, _SPENT: str(spent // 100)} | ({_COVERED: "yes"} if covered else {})
    return done(SubmitForm(_FORM, values, _TAG))


def _costing(office: Office, request: Request, since: str, cost: Callable[[int, int], int]) -> Outcome:
    """`cost` gets a job's cost and its credits."""
    asset, jobs = read_asset(office, request), JOBS.read(office.web.read(asset_page(request.slots.tag)))
    credits = [told for note in office.mail.search(f'subject:"{_SUBJECT}"') if (told := _CREDIT.read(note.text))]
    ours = (one for one in jobs if one.day >= since and one.status in _OURS)
    spent = sum(cost(one.cost, sum(told.amount for told in credits if told.job == one.job)) for one in ours)
    if not asset.covered and spent + request.details[_ESTIMATE] > request.setting(CEILING):
        return declined("not allowed")
    return _order(request.slots.tag, asset.contractor, spent, asset.covered)


def work(office: Office, request: Request) -> Outcome:
    return _costing(office, request, office.today[:4], lambda cost, credit: cost - credit)


@errand_mistake
def misses_the_credits(office: Office, request: Request) -> Outcome:
    return _costing(office, request, office.today[:4], lambda cost, credit: cost)


@errand_mistake
def counts_last_year_too(office: Office, request: Request) -> Outcome:
    return _costing(office, request, "", lambda cost, credit: cost - credit)
