"""Work out what a colleague is owed for a trip, from its itinerary, the later changes to it, and each city's rate."""

from deskproof.checkers import AMOUNT, DAY, NUMBER, TIME, WORDS, Phrase, keyed
from deskproof.core.dates import add_days, as_date
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._diary import organisers
from ._purchasing import paper

_CITIES = Texts(
    "Atlanta", "Austin", "Baltimore", "Calgary", "Cleveland", "Detroit", "Halifax", "Memphis", "Milwaukee", "Omaha",
    "Ottawa", "Portland", "Raleigh", "Tampa", "Tucson", "Winnipeg",
)  # fmt: skip
_NOON, _HOME = 12 * 60, mark("place::Home")
_FILE = mark("Itinerary {number}")
_MEALS = keyed("Breakfast", "Lunch", "Dinner", context="meal")

MEAL = Setting("meal deduction", AMOUNT, range(1_200, 2_701, 300))
LONGEST = Setting("limit on nights away", NUMBER, range(7, 11))
RATES = Table(
    "Daily allowances",
    lambda day: zip(day.rng.share(_CITIES), day.rng.sample(range(6_200, 12_000, 400), 8), strict=True),
    city=WORDS,
    daily_rate=AMOUNT,
)
JOURNEYS = Table("Journeys", day=DAY, origin=WORDS, destination=WORDS, departs=TIME, arrives=TIME)
MEALS = Table("Meals", day=DAY, meal=_MEALS, paid_by=keyed("Host", "Traveller", context="party"))
_BOOKING = Phrase("Booking reference <booking>.", booking=NUMBER)
_ANSWER = Phrase("You are owed <amount>", amount=AMOUNT)
_REBOOKED = Phrase(
    "Under booking <booking>, the journey out of <city> is now on <day>, at the same times.",
    "I've rebooked the departure from <city> on booking <booking> for <day>. The hours are unchanged.",
    "Booking <booking> has changed: leaving <city> on <day>, same times as before.",
    "The airline has moved the leg from <city> in booking <booking> to <day>, keeping its times.",
    "New date for the flight from <city> under reference <booking>: <day>. Nothing else differs.",
    "On reference <booking>, the stay in <city> now ends on <day>, with the same flight times.",
    "Please note for booking <booking> that the way onward from <city> is on <day> instead, at the usual hour.",
    "Only the date changes on booking <booking>, where the ticket out of <city> reads <day> now.",
    booking=NUMBER,
    city=WORDS,
    day=DAY,
)

ERRAND = Errand(
    titles=("Travel allowances", "Money for days away"),
    page=(
        LazyText(
            """A colleague may ask what daily allowances they are owed for a trip. Its itinerary was mailed to you. Journeys that were rebooked afterwards are in later mails, which give only the itinerary's booking reference; the latest mail on a journey counts.
            If the trip had more nights than the limit on nights away, decline as “not allowed”. For both settings, use any exception that the traveller has.
            Each day of the trip, weekends included, earns the rate in “Daily allowances” of the city where that night is spent. The day of the return earns the rate of the last city. The first day earns only half if the journey from home departs at 12:00 or later, and the last day only half if the journey home arrives before 12:00.
            Take off one meal deduction for each lunch or dinner that the itinerary shows as paid by the host, and none for other meals. Then take off the travel advance.
            Answer {answer}.""",
            answer=_ANSWER,
        ),
        LazyText(
            """To settle the allowances for a trip, find its itinerary in your mail, and then any mails under its booking reference, which move journeys to other dates. The newest date given for a journey is the one travelled. Use the traveller's own settings, where they have any. A trip with more nights than the limit on nights away is “not allowed”.
            For any other, pay for every calendar day from leaving to coming home, at the “Daily allowances” rate of the city in which the traveller sleeps that night; on the final day use the city that they leave. Halve the opening day unless they set off before 12:00, and the final day unless they get home at 12:00 or later.
            Subtract the travel advance, and the meal deduction once per lunch and per dinner that the itinerary says the host paid for. Breakfasts, and meals that the traveller paid for, make no difference.
            Reply {answer}.""",
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "How much allowance do I still get for trip <trip>?",
        "I'm back from trip <trip>. What does the company owe me for the days away?",
        "Could you work out my daily allowances for trip <trip>?",
        "Before I do my budget, what is left to be paid to me on trip <trip>?",
        "Please tell me the balance of my subsistence money for trip <trip>.",
        "What do my per diems for trip <trip> come to, after deductions?",
        "I've lost track of what I'm due for trip <trip>. Do you have the figure?",
        "Kindly let me know the sum outstanding to me from trip <trip>.",
        trip=NUMBER,
    ),
    topic="the allowance for trip <trip>",
    details={"travel advance": Detail(AMOUNT, ask="Finance Lead")},
    settings=(MEAL, LONGEST),
    tables=(RATES,),
    skills=("arithmetic", "attachments", "dates", "question", "search"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, trip, booking = day.rng, day.level.number, day.number(), day.number()
    _, asker = day.fresh([("traveller", key) for key in day.firm.colleagues])
    request.make(asker, trip=trip)
    name, cities = day.firm.name_of(asker), rng.sample(day.rows(RATES), (level + 2) // 2)
    nights, stays = request.setting(LONGEST, name) + (1 if request.declined else -rng.below(2)), [2] * len(cities)
    while sum(stays) < nights:
        stays[rng.below(len(stays))] += 1
    first = day.firm.workday(-rng.between(13, 15))
    dates = [add_days(first, sum(stays[:leg])) for leg in range(len(stays) + 1)]
    departs, arrives = (_NOON + rng.choice((-150, -20, 0, 0, 45) if level > 2 else (-150, 180)) for _ in range(2))
    rates = [city.daily_rate for city, stay in zip(cities, stays, strict=True) for _ in range(stay)]
    cents = sum(rates) - rates[0] // 2 * (departs >= _NOON) + rates[-1] // (1 + (arrives < _NOON))
    agent, printed = next(key for key in organisers(day) if key != asker), list(dates)
    if level > 2 and rng.chance(20 * level - 10):
        leg, slip = rng.between(1, len(cities)), rng.choice((-1, 1))
        printed[leg] = add_days(dates[leg], slip)
        told = [add_days(dates[leg], -slip)] * (level > 3 and rng.chance(50)) + [dates[leg]]
        for date, sent in zip(told, day.moments(len(told), 16, 19), strict=True):
            text = _REBOOKED.write(rng, booking=booking, city=cities[leg - 1].city, day=date)
            day.mail(
                agent, rng.pick(Texts("Rebooked", "Changed ticket", "New travel date", "Flight change")), text, sent
            )
    places = [tr(_HOME), *(one.city for one in cities), tr(_HOME)]
    times = [departs, *(rng.choice(range(8 * 60, 18 * 60, 35)) for _ in cities[1:]), arrives - 130]
    legs = [JOURNEYS.row(printed[n], places[n], places[n + 1], time, time + 130) for n, time in enumerate(times)]
    sittings = [
        (add_days(first, ahead), meal) for ahead in range(1, nights - 1) for meal in ("Breakfast", "Lunch", "Dinner")
    ]
    meals = [
        MEALS.row(*sittings[n], rng.choice(("Host", "Host", "Traveller")))
        for n in sorted(rng.sample(range(len(sittings)), 2 * level - 1))
    ]
    cents -= request.setting(MEAL, name) * sum(one.paid_by == "Host" and one.meal != "Breakfast" for one in meals)
    words = tr("Traveller: {name}.", name=name), _BOOKING.write(booking=booking)
    head = Section(tr("Itinerary for trip {number}", number=trip), words)
    files = {paper(_FILE, trip): [[head, JOURNEYS.section(legs)], [MEALS.section(meals)]]}
    day.mail(
        agent,
        tr("Itinerary, trip {number}", number=trip),
        rng.pick(Texts("All booked.", "Tickets are issued.")),
        day.moment(20, 24),
        files,
    )
    advance, *others = rng.sample(range(2_000, 10_001, 1_000), 6)
    outcome = done(answer=said(_ANSWER, amount=cents - request.detail("travel advance", advance, others)))
    return declined("not allowed", outcome) if request.declined else outcome


def _owed(office: Office, request: Request, *, as_printed: bool = False, unpaid: str = "Breakfast") -> Outcome:
    file = paper(_FILE, request.slots.trip)
    sections = office.mail.attachment(
        just_one((one for one in office.mail.search(file) if file in one.files), file), file
    )
    booking = just_one(filter(None, map(_BOOKING.read, sections[0].paragraphs)), "the booking").booking
    legs = {leg.origin: leg for leg in JOURNEYS.read(sections)}
    for note in () if as_printed else office.mail.search(str(booking)):
        if change := _REBOOKED.read(note.text, booking=booking):
            legs[change.city].day = change.day
    out, *_, back = journeys = list(legs.values())
    rate = {row.city: row.daily_rate for row in request.rows(RATES)}
    nights = [add_days(out.day, n) for n in range((as_date(back.day) - as_date(out.day)).days)]
    if len(nights) > request.setting(LONGEST, request.asker):
        return declined("not allowed")
    days = [rate[[leg for leg in journeys if leg.day <= night][-1].destination] for night in nights] + [
        rate[back.origin]
    ]
    halves = days[0] * (out.departs >= _NOON) + days[-1] * (back.arrives < _NOON)
    meals = sum(row.paid_by == "Host" and row.meal != unpaid for row in MEALS.read(sections))
    less = halves // 2 + meals * request.setting(MEAL, request.asker) + request.details["travel advance"]
    return done(answer=said(_ANSWER, amount=sum(days) - less))


def work(office: Office, request: Request) -> Outcome:
    return _owed(office, request)


@errand_mistake
def misses_the_rebooking(office: Office, request: Request) -> Outcome:
    return _owed(office, request, as_printed=True)


@errand_mistake
def deducts_breakfasts(office: Office, request: Request) -> Outcome:
    return _owed(office, request, unpaid="")
