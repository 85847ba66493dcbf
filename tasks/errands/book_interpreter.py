"""Engage the cheapest interpreter who has the language and is free on the day of a call that another request names."""

from deskproof.checkers import AMOUNT, DAY, WORDS, Phrase, one_of
from deskproof.core.dates import WEEKDAYS, spoken_day, weekday
from deskproof.core.office import Person
from deskproof.tasks import Decision, LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    NAMES,
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SendMail,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._diary import heard, principals
from .overseas_call import ERRAND as CALL

_LANGUAGES = Texts("French", "German", "Polish", "Spanish")
_PEOPLE = Texts(
    "Odile Marchetti", "Wendelin Sobczak", "Paloma Reinholt", "Lucjan Desrosiers", "Henrike Salcedo", "Amaury Kestner",
    "Bozena Thibault", "Eusebio Lindqvist", "Marisol Gajewski", "Fabrice Oberlin", "Gertraud Villalba", "Zbigniew Aubert",
    "Ninon Kaczmarek", "Joaquin Eberhardt", "Walburga Ruiz", "Thierry Pawlak",
)  # fmt: skip
_AGENCY, _ADDRESS = mark("Parley Bookings"), "bookings@parley-agency.test"
_HEADINGS = Texts("Our interpreters", "Agency news", "Panel update", "From the bookings desk")


def _panel(day: Day) -> list[tuple[str, list[str], str, int]]:
    """Four speak each language, and no two of those have the same day off."""
    rng, off = day.rng, day.rng.shuffled(WEEKDAYS[:5])
    pairs = (0, 1), (2, 3), (0, 2), (1, 3), (0, 3), (1, 2), (0, 1), (2, 3)
    people = zip(rng.shuffled(rng.share(_PEOPLE)), pairs, rng.sample(range(9_000, 20_000, 1_000), 8), strict=True)
    return sorted(
        (name, [_LANGUAGES[n] for n in pair], off[place // 2], fee) for place, (name, pair, fee) in enumerate(people)
    )


PANEL = Table("Interpreters", _panel, name=WORDS, languages=NAMES, never_on=WORDS, fee=AMOUNT)
_SUBJECT = Phrase("Interpreter for <day of the call>", day_of_the_call=DAY)
_ORDER = Phrase("Please book <interpreter> at <fee>", interpreter=WORDS, fee=AMOUNT)
_TAKEN = Phrase(
    "Please note that <name> is fully booked on <day>.",
    "We can't offer you <name> on <day>.",
    "A court hearing takes <name> away for all of <day>.",
    "For <day>, another client has engaged <name>.",
    "We regret that <name> is on leave on <day>.",
    "On <day> we have no hours left with <name>.",
    "Unfortunately <name> is at a conference on <day>.",
    "Do not plan on having <name> for <day>.",
    name=WORDS,
    day=DAY,
)
_FREED = Phrase(
    "After a cancellation, <name> is available on <day> again.",
    "We can offer you <name> on <day> after all.",
    "Contrary to our earlier note, <name> can work on <day>.",
    "The diary of <name> has cleared for <day>.",
    "You may book <name> for <day> once more.",
    "Good news for <day>: we have <name> back.",
    "Plans have changed, and <name> is free on <day>.",
    "Nothing now keeps <name> from working on <day>.",
    name=WORDS,
    day=DAY,
)
_FEE = Phrase(
    "With immediate effect, the fee for <name> is <fee>.",
    "We now charge <fee> for a call with <name> interpreting.",
    "Please amend your list: <name> costs <fee> from today.",
    "The rate of <name> has been revised to <fee>.",
    "For all new bookings, <name> comes to <fee>.",
    "Our price for <name> stands at <fee> as of now.",
    "From now on you pay <fee> for <name>.",
    "A new fee of <fee> applies to <name> straight away.",
    name=WORDS,
    fee=AMOUNT,
)

ERRAND = Errand(
    titles=("Engaging an interpreter", "Calls in another language"),
    page=(
        LazyText(
            """A colleague may want an interpreter for a call abroad that you have been asked to book. The request for that call gives the day.
            “Interpreters” lists the agency's people, with their languages, their fee, and the weekday on which each never works. {agency} mails you new fees, which replace the listed ones, and says who is unavailable on a date or available again. Its latest mail on each point counts.
            If nobody who has the language can work that day, decline as “not possible”. Otherwise take the cheapest who can, and send a new mail to {address} with the subject {subject} and the text {order}.""",
            agency=_AGENCY,
            address=_ADDRESS,
            subject=_SUBJECT,
            order=_ORDER,
        ),
        LazyText(
            """Interpreters are ordered for overseas calls that are on your own list, so take the date from the request for the call.
            Choose from “Interpreters” the one with the lowest fee who speaks the language. Leave out anybody who never works on that weekday, and anybody who is unavailable on that date. News of availability and of changed fees comes by mail from {agency}, and a newer mail overrides an older one and the table. With no interpreter to be had, the job is “not possible”.
            The order is a new mail to {address}, headed {subject}, that says {order}, at the current fee.""",
            agency=_AGENCY,
            address=_ADDRESS,
            subject=_SUBJECT,
            order=_ORDER,
        ),
    ),
    request=Phrase(
        "When we ring <contact>, we'll need an interpreter. Please engage one.",
        "Could you order an interpreter to join the conversation with <contact>?",
        "Somebody has to translate while <contact> is on the line. Would you ask the agency?",
        "I gather that <contact> would rather not speak English, so get us an interpreter.",
        "Please hire an interpreter for the day we phone <contact>.",
        "We shan't get far with <contact> unless the agency sends an interpreter. Can you see to it?",
        "Do line up an interpreter before we talk to <contact>.",
        "Kindly arrange interpreting for our telephone meeting with <contact>.",
        contact=WORDS,
    ),
    topic="the interpreter for <contact>",
    details={"language": Detail(one_of(_LANGUAGES))},
    tables=(PANEL,),
    apps=("calendar",),
    skills=("dates", "lookup", "search"),
    declines=True,
    follows="overseas-call",
    most=2,
)


def _write(day: Day, texts: list[str]) -> None:
    agency = Person(tr(_AGENCY), _ADDRESS, tr("desk::Bookings"), tr("Parley Agency"))
    for text, sent in zip(texts, day.moments(len(texts), 3, 12), strict=True):
        day.mail(agency, day.rng.pick(_HEADINGS), text, sent)


def _fees(day: Day) -> dict[str, int]:
    """As they stand. New ones lie between the listed ones, so that there is no tie."""
    rng, fees, texts = day.rng, {row.name: row.fee for row in day.rows(PANEL)}, []
    for fee in rng.sample(range(7_500, 20_000, 1_000), day.level.number - 1):
        fees[name := rng.choice(list(fees))] = fee
        texts.append(_FEE.write(rng, name=name, fee=fee))
    _write(day, texts)
    return fees


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    rng, level, fees, when = day.rng, day.level.number, day.once(_fees), request.follows.slots.day
    request.make(rng.choice(day.once(principals)), contact=request.follows.slots.contact)
    language = request.detail("language", rng.choice(_LANGUAGES), _LANGUAGES)
    able = [
        row.name for row in day.rows(PANEL) if language in row.languages and row.never_on != WEEKDAYS[weekday(when)]
    ]
    cheapest = sorted(able, key=fees.__getitem__)
    taken = cheapest if request.declined else cheapest[: rng.between(level > 3, level // 2)]
    name = cheapest[0 if request.declined else len(taken)]
    freed = [name] * (level > 3 and not request.declined and rng.chance(60))
    notices = [(_TAKEN, one) for one in rng.shuffled(taken + freed)] + [(_FREED, one) for one in freed]
    _write(day, [phrase.write(rng, name=one, day=when) for phrase, one in notices])
    if not request.declined:
        day.decisions.append(Decision("the interpreter", able, [able.index(name)]))
    outcome = _order(when, name, fees[name])
    return declined("not possible", outcome) if request.declined else outcome


def _order(when: str, name: str, fee: int) -> Outcome:
    words = said(_SUBJECT, day_of_the_call=when), said(_ORDER, interpreter=name, fee=fee)
    return done(SendMail((_ADDRESS,), *words))


def _cheapest(office: Office, request: Request, *, listed_fees: bool) -> Outcome:
    contact, panel = request.slots.contact, request.rows(PANEL)
    calls = (CALL.request.read(note.text, contact=contact) for note in heard(office, contact))
    when = just_one({call.day for call in calls if call}, "the day of the call")
    fees, taken = {row.name: row.fee for row in panel}, set[str]()
    for note in office.mail.search(f"from:{_ADDRESS}"):
        if (news := _FEE.read(note.text)) and not listed_fees:
            fees[news.name] = news.fee
        elif news := _TAKEN.read(note.text, day=when):
            taken.add(news.name)
        elif news := _FREED.read(note.text, day=when):
            taken.remove(news.name)
    able = (
        row.name
        for row in panel
        if request.details["language"] in row.languages and row.never_on not in spoken_day(when)
    )
    offers = sorted((fees[name], name) for name in able if name not in taken)
    return _order(when, offers[0][1], offers[0][0]) if offers else declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _cheapest(office, request, listed_fees=False)


@errand_mistake
def goes_by_the_listed_fees(office: Office, request: Request) -> Outcome:
    return _cheapest(office, request, listed_fees=True)
