"""Reserve money from one fund that cannot pay for every claim, and whose balance must be worked out from its channel."""

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase, keyed
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Post,
    Request,
    Setting,
    Share,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._purchasing import back_office

_CLASSES = "safety", "work", "comfort"
"""In the order in which they are served."""
_ITEMS = Texts(
    "first-aid kits", "fire blankets", "smoke alarms", "eyewash stations", "cable covers", "step stools",
    "keyboards", "trackballs", "laptop stands", "desk microphones", "flip charts", "surge protectors",
    "footrests", "seat cushions", "coat stands", "kettles", "desk fans", "beanbags",
)  # fmt: skip


def _catalogue(day: Day) -> list[tuple[str, str, int]]:
    items = enumerate(day.rng.share(_ITEMS))
    return sorted((item, _CLASSES[place // 3], 50 * day.rng.between(60, 170)) for place, item in items)


CAP = Setting("fund claim cap", AMOUNT, range(70_000, 95_001, 5_000))
HANDLING = Setting("fund handling charge", AMOUNT, range(1_000, 3_501, 500))
CATALOGUE = Table(
    "Fund catalogue",
    _catalogue,
    item=WORDS,
    purpose=keyed("safety", "work", "comfort", context="purpose"),
    unit_price=AMOUNT,
)
_CHANNEL = mark("#equipment-fund")
_RESERVED = Phrase("Reserved <cost> for <claimant>", cost=AMOUNT, claimant=WORDS)
_BALANCE = Phrase(
    "I've reconciled the fund, and it stands at <amount>.",
    "Balance after everything above: <amount>.",
    "As of this message, the fund holds <amount>.",
    "The books are done, and we have <amount> in the pot.",
    "Fresh balance, with all earlier vouchers counted: <amount>.",
    "Finance confirms that <amount> remains at this point.",
    "Taking stock: there is <amount> left to spend.",
    "Right now the fund's balance comes to <amount>.",
    amount=AMOUNT,
)
_SPENT = Phrase(
    "Voucher <voucher>: <amount> paid out of the fund.",
    "I've spent <amount> on voucher <voucher>.",
    "Took <amount> from the fund, under voucher <voucher>.",
    "Please note <amount> gone, against voucher <voucher>.",
    "The fund has paid <amount> for voucher <voucher>.",
    "Voucher <voucher> went through today at <amount>.",
    "That's another <amount> spent, see voucher <voucher>.",
    "Charged to the fund on voucher <voucher>: <amount>.",
    voucher=NUMBER,
    amount=AMOUNT,
)
_CORRECTED = Phrase(
    "Voucher <voucher> came to <amount> in the end.",
    "The final bill for voucher <voucher> was <amount> instead.",
    "I misread the receipt: voucher <voucher> is really <amount>.",
    "Please count voucher <voucher> as <amount> in all.",
    "The true total of voucher <voucher> is <amount>.",
    "Voucher <voucher> has been rebilled, and now totals <amount>.",
    "Wrong figure, sorry: make voucher <voucher> <amount>.",
    "Replace the sum on voucher <voucher> with <amount>.",
    voucher=NUMBER,
    amount=AMOUNT,
)
_CANCELLED = Phrase(
    "Voucher <voucher> is void, and the money is back in the fund.",
    "We returned the lot, so voucher <voucher> was repaid in full.",
    "Strike voucher <voucher>, as the shop never took the payment.",
    "Another budget has taken over voucher <voucher>, so it costs the fund nothing.",
    "The purchase on voucher <voucher> fell through, and we have it all back.",
    "Voucher <voucher> has been reversed completely.",
    "I posted voucher <voucher> here by mistake; it isn't this fund's.",
    "Full refund received for voucher <voucher>.",
    voucher=NUMBER,
)
_IDEAS = Texts(
    "A new whiteboard would be {}, but nothing is ordered.", "I've had an estimate of {} for shelves. Not buying yet.",
    "We might want {} for lamps next quarter.", "Next year I may ask for {} towards a sofa.",
)  # fmt: skip

ERRAND = Errand(
    titles=("The equipment fund", "Claims on the shared budget"),
    page=(
        LazyText(
            """A colleague may ask the equipment fund to pay for items of the “Fund catalogue”. Such a claim costs the number of items times the unit price, plus one fund handling charge. If that is above the fund claim cap, decline as “not allowed”. Use the settings that apply to the person who claims.
            The fund's accounts are in {channel}, where each payment is posted as a numbered voucher. The fund holds the latest balance posted there, less the vouchers that were posted after that. A reply in a voucher's thread may correct or cancel it. Ideas and estimates cost nothing.
            Collect all claims first. Serve them by the item's purpose in the catalogue, safety before work before comfort, and within a purpose in the order in which they were first made. If a claim costs more than is left at its turn, decline it as “not enough left”; later ones may still fit. A granted claim takes its cost from the fund, and a declined one takes nothing.
            For each that you grant, post {reserved} in {channel}.""",
            channel=_CHANNEL,
            reserved=_RESERVED,
        ),
        LazyText(
            """The equipment fund pays for what staff ask for from the “Fund catalogue”. The cost of a claim is the unit price times the number of items, with the fund handling charge added once. Decline a cost over the fund claim cap as “not allowed”. The settings are those that apply to the claimant.
            To see what there is to spend, start from the most recent balance in {channel} and subtract each payment, or voucher, announced there since, as amended or cancelled in the replies to it. Mere plans don't count.
            Weigh all open claims together: those whose item has the purpose safety go first, then work, then comfort, and among equals the one that was asked for earliest. Where the remainder doesn't cover a claim in full, decline it as “not enough left”, and go on to the next. Only granted claims use up money.
            Grant a claim by posting {reserved} in {channel}.""",
            channel=_CHANNEL,
            reserved=_RESERVED,
        ),
    ),
    request=Phrase(
        "Could the equipment fund pay for some <item> for my team?",
        "I'd like to claim <item> on the equipment fund.",
        "Please set money aside from the equipment fund for new <item>.",
        "We could do with <item>, if the equipment fund stretches to them.",
        "Is there enough in the equipment fund for <item>? If so, please reserve it.",
        "Kindly put my team down for <item> out of the equipment fund.",
        "Here is a claim on the equipment fund, this time for <item> on our floor.",
        "Our corner needs <item>, and I'm hoping the equipment fund will cover them.",
        item=WORDS,
    ),
    topic="the fund claim for <item>",
    details={"number of items": Detail(NUMBER, ask=None)},
    settings=(CAP, HANDLING),
    tables=(CATALOGUE,),
    skills=("arithmetic", "history", "lookup"),
    declines=True,
    scarce=True,
    most=3,
)


def _stock(day: Day) -> int:
    """Posts the accounts backwards from what is left, which pays for about two claims of three."""
    rng, people, level = day.rng, day.firm.colleagues, day.level.number
    day.add_channel(tr(_CHANNEL), tr("What the equipment fund has, and what it has paid"), day.firm.staff)
    held = stock = 500 * rng.between(200, 300)
    keeper = rng.choice(back_office(day))
    for sent in day.moments((0, 2, 4, 7, 9)[level - 1], 6, 11):
        author, voucher, cents = rng.choice(people), day.number(), 500 * rng.between(25, 110)
        post = day.post(tr(_CHANNEL), author, _SPENT.write(rng, voucher=voucher, amount=cents), sent)
        if level > 2 and rng.chance(40):
            cents = rng.choice((0, cents + 500 * rng.between(30, 70)))
            text = _CORRECTED.write(rng, voucher=voucher, amount=cents) if cents else None
            day.reply(post, author, text or _CANCELLED.write(rng, voucher=voucher), day.moment(3, 5))
        held += cents
    day.post(tr(_CHANNEL), keeper, _BALANCE.write(rng, amount=held), day.moment(12, 12))
    if level > 2:
        cents = 500 * rng.between(25, 110)
        day.post(tr(_CHANNEL), keeper, _BALANCE.write(rng, amount=held + cents), day.moment(16, 18))
        day.post(
            tr(_CHANNEL), rng.choice(people), _SPENT.write(rng, voucher=day.number(), amount=cents), day.moment(13, 15)
        )
        for idea in rng.share(_IDEAS):
            day.post(
                tr(_CHANNEL), rng.choice(people), idea.format(AMOUNT.write(cents := cents + 4500)), day.moment(3, 11)
            )
    return stock


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, asker = day.rng, day.rng.choice(day.firm.staff)
    item, name = day.fresh([row.item for row in day.rows(CATALOGUE)]), day.firm.name_of(asker)
    row = next(row for row in day.rows(CATALOGUE) if row.item == item)
    request.make(asker, item=item)
    handling = request.setting(HANDLING, name)
    most = (request.setting(CAP, name) - handling) // row.unit_price
    quantity = most + rng.between(1, 2) if request.declined else most * rng.between(45, 105) // 100
    quantity = quantity if request.declined else min(quantity, most)
    request.detail("number of items", quantity, rng.sample(range(max(2, quantity - 4), quantity + 6), 5))
    outcome = _reserve(name, quantity * row.unit_price + handling, row.purpose, day.once(_stock))
    return declined("not allowed", outcome) if request.declined else outcome


def _reserve(name: str, cents: int, purpose: str, stock: int) -> Outcome:
    share = Share("the equipment fund", cents, stock, _CLASSES.index(purpose))
    return done(Post(tr(_CHANNEL), said(_RESERVED, cost=cents, claimant=name)), share=share)


def _claimed(office: Office, request: Request, handling: int) -> Outcome:
    row = just_one((row for row in request.rows(CATALOGUE) if row.item == request.slots.item), "the item")
    cents = request.details["number of items"] * row.unit_price + handling
    if cents > request.setting(CAP, request.asker):
        return declined("not allowed")
    balance, vouchers = 0, dict[int, int]()
    for post in office.chat.search(tr(_CHANNEL)):
        if told := _BALANCE.read(post.text):
            balance, vouchers = told.amount, {}
        elif told := _SPENT.read(post.text) or _CORRECTED.read(post.text):
            vouchers[told.voucher] = told.amount
        elif told := _CANCELLED.read(post.text):
            del vouchers[told.voucher]
    return _reserve(request.asker, cents, row.purpose, balance - sum(vouchers.values()))


def work(office: Office, request: Request) -> Outcome:
    return _claimed(office, request, request.setting(HANDLING, request.asker))


@errand_mistake
def forgets_the_handling_charge(office: Office, request: Request) -> Outcome:
    return _claimed(office, request, 0)
