"""Share out the day passes for the car park, whose stock follows from a count and the slips since."""

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase, one_of
from deskproof.core.dates import add_days, as_date, weekday
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SendMail,
    Setting,
    Share,
    Table,
    done,
    errand_mistake,
    just_one,
    said,
)

_CHANNEL = mark("#car-park")
_OCCASIONS = Texts("audit", "course", "hackathon", "workshop", context="occasion")
PER_CAR = Setting("guests per car", NUMBER, (2, 3, 4, 5))
KEEPER = Setting("pass keeper", WORDS, lambda day: [day.firm.name_of(key) for key in day.firm.colleagues])
RANKS = Table(
    "Who parks first",
    lambda day: zip(_OCCASIONS, day.rng.shuffled((1, 2, 2, 3)), strict=True),
    occasion=WORDS,
    rank=NUMBER,
)
_SUBJECT = Phrase("Passes for booking <booking number>", booking_number=NUMBER)
_ISSUE = Phrase("Please give <colleague> <number of passes> passes", colleague=WORDS, number_of_passes=NUMBER)
_COUNTED = Phrase(
    "I have counted the drawer: <count> passes.", "Stock-take done, and we hold <count> day passes.",
    "There are <count> passes in the box, freshly counted.", "My new count of the passes comes to <count>.",
    "Just went through the drawer and found <count> passes.", "By my count we have exactly <count> passes now.",
    "Full count: <count> passes on hand.", "I make it <count> passes in stock, all told.",
    count=NUMBER,
)  # fmt: skip
_OUT = Phrase(
    "Slip <slip>: handed out <count> passes.", "I gave away <count> passes, on slip <slip>.",
    "<count> passes went to guests under slip <slip>.", "Slip <slip> is for <count> passes that left the drawer.",
    "Took <count> passes for callers, see slip <slip>.", "Issued against slip <slip>: <count> passes.",
    "Slip <slip> covers <count> passes that I gave out.", "We are down <count> passes with slip <slip>.",
    slip=NUMBER, count=NUMBER,
)  # fmt: skip
_IN = Phrase(
    "Slip <slip>: <count> passes came back unused.", "I put <count> passes into the drawer, on slip <slip>.",
    "The landlord sent <count> more passes, booked as slip <slip>.", "Slip <slip> is for <count> passes returned.",
    "Added <count> passes to the box, see slip <slip>.", "Received against slip <slip>: <count> passes.",
    "Slip <slip> covers <count> passes that were handed in.", "We are up <count> passes with slip <slip>.",
    slip=NUMBER, count=NUMBER,
)  # fmt: skip
_VOID = Phrase(
    "Slip <slip> is void.", "Ignore slip <slip>, which never happened.", "I have torn up <slip>: no pass moved.",
    "Strike out slip <slip>, please.", "Slip <slip> was written in error.", "Scrap <slip>, it was a false entry.",
    "Nothing came of slip <slip> after all.", "Please treat slip <slip> as cancelled.",
    slip=NUMBER,
)  # fmt: skip

ERRAND = Errand(
    titles=("Parking passes", "Guests' cars"),
    page=(
        LazyText(
            """Colleagues ask for parking passes for the guests of a booking. Divide the number of guests by the guests per car, and round up to get the cars. Each car needs one pass for each day of the booking, the first and the last included, but none for a Saturday or Sunday. Holidays make no difference.
            The stock is kept in {channel}. Whenever passes are taken out or put in, somebody posts that with a number, called a slip. Start from the latest count there, and apply the slips that were posted after it. A slip that anybody has cancelled, in its thread, does not count. What you grant today comes off that stock.
            Collect all requests first. Serve them by the rank of their occasion in “{ranks}”, rank 1 first, and within a rank the earliest request first. If one needs more passes than are left at its turn, decline it as “not enough left”; later ones may still fit.
            To grant one, mail the pass keeper with the subject {subject} and the text {issue}, naming the colleague who asked.""",
            channel=_CHANNEL,
            ranks=RANKS,
            subject=_SUBJECT,
            issue=_ISSUE,
        ),
        LazyText(
            """One pass is good for one car on one day. For a colleague's booking, allow as few cars as will hold the number of guests, going by the setting for guests per car. They need passes for every Monday to Friday of the stay, holiday or not, including the day on which it starts and the day on which it ends.
            To learn how many passes there are, start from the most recent count in {channel}. Then apply every later slip: a slip is a numbered post about passes that went out or came in. Skip any slip that somebody has struck out in its thread.
            Take all such requests together, in the order of “{ranks}”, where rank 1 leads, and in order of arrival among equals. Where too few passes remain for the whole of one, turn it down as “not enough left”, and go on to the next.
            For each of the others, send the pass keeper a mail with the subject {subject} and the text {issue}. The colleague is the one who asked.""",
            channel=_CHANNEL,
            ranks=RANKS,
            subject=_SUBJECT,
            issue=_ISSUE,
        ),
    ),
    request=Phrase(
        "Guests of our <occasion>, booking <booking>, need parking from <first> to <last>.",
        "Could I have car park passes for booking <booking>? The <occasion> runs from <first> to <last>.",
        "From <first> to <last> people will be driving in for the <occasion>, booking <booking>. Passes, please.",
        "Please sort out parking for the <occasion> under booking <booking>, starting <first> and ending <last>.",
        "Booking <booking> is my <occasion>, first day <first> and last day <last>, and its guests need to park.",
        "I need day passes for those at the <occasion> of <first> to <last>, which is booking <booking>.",
        "Can the visitors to our <occasion> have spaces? It's booking <booking>, from <first> through <last>.",
        "Parking is wanted for booking <booking>, the <occasion> that opens on <first> and closes on <last>.",
        occasion=one_of(_OCCASIONS),
        booking=NUMBER,
        first=DAY,
        last=DAY,
    ),
    topic="the parking for booking <booking>",
    details={"number of guests": Detail(NUMBER, ask=None)},
    settings=(PER_CAR, KEEPER),
    tables=(RANKS,),
    skills=("arithmetic", "dates", "history"),
    scarce=True,
    most=3,
)


def _drawer(day: Day) -> tuple[int, list[tuple[int, int]]]:
    """The stock, and the cars and days of three requests. Two of them take it exactly, or are one pass over."""
    rng, level = day.rng, day.level.number
    needs = rng.sample([(cars, days) for cars in range(3, 7) for days in range(2, 5)], 3)
    stock = sum(cars * days for cars, days in rng.sample(needs, 2)) - rng.below(2)
    stock = max(stock, *(cars * days for cars, days in needs))
    day.add_channel(tr(_CHANNEL), tr("Day passes for the car park"), posters := rng.sample(day.firm.colleagues, 3))
    # Backwards from today, so that the drawer is never overdrawn.
    held, posts = stock, list[list[str]]()
    for slips in (2 * level - 2, *([2] if level > 2 else ())):
        for _ in range(slips):
            count, slip, is_void = rng.between(2, 7), day.number(), level > 2 and rng.chance(25)
            is_in = held - count > 4 and rng.chance(40)
            held += 0 if is_void else -count if is_in else count
            text = (_IN if is_in else _OUT).write(rng, slip=slip, count=count)
            posts.append([text, *([_VOID.write(rng, slip=slip)] if is_void else ())])
        posts.append([_COUNTED.write(rng, count=held)])
        held += rng.between(2, 4)
    for (text, *voiding), sent in zip(posts[::-1], day.moments(len(posts), 5, 14), strict=True):
        note = day.post(tr(_CHANNEL), author := rng.choice(posters), text, sent)
        for words in voiding:
            day.reply(note, author, words, day.moment(3, 4))
    return stock, needs


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, keeper, kind = day.rng, request.setting(KEEPER), day.rng.choice(day.rows(RANKS))
    asker = rng.choice([key for key in day.firm.staff if day.firm.name_of(key) != keeper])
    stock, needs = day.once(_drawer)
    cars, days = needs.pop()
    ahead, booking = rng.between(3, 15), day.number()
    first, last = day.firm.workday(ahead), day.firm.workday(ahead + days - 1)
    request.make(asker, occasion=kind.occasion, booking=booking, first=first, last=last)
    per_car = request.setting(PER_CAR)
    guests = cars * per_car - rng.below(per_car)
    request.detail(
        "number of guests", guests, [guests + step for step in (-per_car, per_car, per_car + 1, 2 * per_car)]
    )
    share = Share(_CHANNEL, cars * days, stock, kind.rank)
    return _granted(booking, day.firm.name_of(asker), keeper, share)


def _granted(booking: int, asker: str, keeper: str, share: Share) -> Outcome:
    text = said(_ISSUE, colleague=asker, number_of_passes=share.amount)
    return done(SendMail((keeper,), said(_SUBJECT, booking_number=booking), text), share=share)


def _stock(office: Office) -> int:
    texts, stock = [note.text for note in office.chat.search(tr(_CHANNEL)) if note.where == tr(_CHANNEL)], 0
    void = {told.slip for text in texts if (told := _VOID.read(text))}
    for text in texts:
        if told := _COUNTED.read(text):
            stock = told.count
        for phrase, sign in ((_IN, 1), (_OUT, -1)):
            if (told := phrase.read(text)) and told.slip not in void:
                stock += sign * told.count
    return stock


def _for_cars(office: Office, request: Request, cars: int, days_a_week: int) -> Outcome:
    slots = request.slots
    stay = (add_days(slots.first, one) for one in range((as_date(slots.last) - as_date(slots.first)).days + 1))
    rank = just_one((row.rank for row in request.rows(RANKS) if row.occasion == slots.occasion), "the rank")
    share = Share(_CHANNEL, cars * sum(weekday(one) < days_a_week for one in stay), _stock(office), rank)
    return _granted(slots.booking, request.asker, request.setting(KEEPER), share)


def work(office: Office, request: Request) -> Outcome:
    return _for_cars(office, request, -(-request.details["number of guests"] // request.setting(PER_CAR)), 5)


@errand_mistake
def rounds_the_cars_down(office: Office, request: Request) -> Outcome:
    return _for_cars(office, request, request.details["number of guests"] // request.setting(PER_CAR), 5)


@errand_mistake
def counts_the_weekend(office: Office, request: Request) -> Outcome:
    return _for_cars(office, request, -(-request.details["number of guests"] // request.setting(PER_CAR)), 7)
