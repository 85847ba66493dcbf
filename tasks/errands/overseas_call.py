"""Book a call with somebody abroad, within their hours in the city where they will be, whose clocks may have changed."""

from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.checkers.slots import Slot
from deskproof.core.dates import add_days, clock, parse_time
from deskproof.core.office import Person
from deskproof.fixtures import in_a_row
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.calendar import CLOSES, OPENS, span
from deskproof.tasks.days import (
    Book,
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
    said,
)

from ._diary import cleared, principals

_US, _EUROPE, _NEVER = ("2027-03-14", "2027-11-06"), ("2027-03-28", "2027-10-30"), ("", "")
_LENGTHS, _NONE = (30, 60, 90, 120), mark("empty list::none")
_ZONES = Texts(
    ("Our office", -300, *_US), ("Athens", 120, *_EUROPE), ("Berlin", 60, *_EUROPE), ("Bogota", -300, *_NEVER),
    ("Dakar", 0, *_NEVER), ("Denver", -420, *_US), ("Helsinki", 120, *_EUROPE), ("Lagos", 60, *_NEVER),
    ("Lisbon", 0, *_EUROPE), ("London", 0, *_EUROPE), ("Montevideo", -180, *_NEVER), ("Phoenix", -420, *_NEVER),
    ("Seattle", -480, *_US), ("St John's", -210, *_US), ("Tunis", 60, *_NEVER),
)  # fmt: skip
_CONTACTS = Texts(
    "Ilse Vandermolen", "Teodor Brancusi", "Maite Etxeberria", "Anselm Okonjo", "Radka Zelenkova", "Bastien Larocque",
    "Solveig Aarhus", "Ignatius Mbeki", "Leocadia Ferraz", "Casimir Wolanski", "Thandeka Mazibuko", "Evander Kallis",
)  # fmt: skip
_OFFSET = Slot[int](
    lambda minutes: f"UTC{'-' if minutes < 0 else '+'}{clock(abs(minutes))}",
    lambda text, minutes: False,
    read=lambda text: parse_time(text[4:]) * (-1 if "-" in text else 1),
)
_DATE = DAY._replace(
    write=lambda day: DAY.write(day) if day else tr(_NONE),
    read=lambda text: "" if text == tr(_NONE) else DAY.read(text),
)

NOTICE = Setting("preparation time", NUMBER, (0, 30, 60, 90))
ZONES = Table(
    "Clocks abroad",
    lambda day: (_ZONES[0], *day.rng.share(_ZONES[1:])),
    "From the first to the last day of its summer time, both included, a place is one hour ahead of its standard time.",
    place=WORDS, standard_time=_OFFSET, summer_time_from=_DATE, summer_time_until=_DATE,
)  # fmt: skip
_TITLE = Phrase("Call with <contact>", contact=WORDS)
_ANSWER = Phrase("Booked for <our time>, which is <their time> there", our_time=TIME, their_time=TIME)
_HOURS = Phrase(
    "I take calls from <opens> to <closes>, by the clock of wherever I am.",
    "Wherever I happen to be, ring me between <opens> and <closes> local time.",
    "My telephone hours are now <opens> to <closes>, always in my local time.",
    "Calls suit me from <opens> until <closes>, local time, at home or away.",
    "You can reach me between <opens> and <closes> in whichever time zone I'm in.",
    "Please keep calls within <opens> to <closes> on my own clock, also when I travel.",
    "I'm by the phone from <opens> to <closes>, in the time of the city I'm in.",
    "In any city, my window for calls is <opens> to <closes> by its clocks.",
    opens=TIME,
    closes=TIME,
)
_STAY = Phrase(
    "I'll be in <city> from <first> to <last>.",
    "From <first> through <last> you will find me in <city>.",
    "My diary has me in <city> for <first> to <last>.",
    "I'm working out of <city> from <first> until the end of <last>.",
    "Latest plan: <city>, from <first> up to and including <last>.",
    "For the days from <first> to <last>, I am based in <city>.",
    "I shall spend <first> to <last> in <city>.",
    "Expect me to be in <city> on all days from <first> to <last>.",
    city=WORDS,
    first=DAY,
    last=DAY,
)

ERRAND = Errand(
    titles=("Calls abroad", "Ringing another time zone"),
    page=(
        LazyText(
            """A colleague may ask for a call with a contact abroad. Contacts mail you their hours for calls, which are in the local time of wherever they are, and their travel plans. Use the latest hours. The contact's city is the one in the latest mail whose dates include the day of the call, first and last day included.
            “Clocks abroad” gives each city's time zone and our office's. The calendar shows our time.
            Find the earliest start, on our hour or half hour, at which the whole call lies within the contact's hours and within our 09:00 to 17:00. The calendar must show the colleague as free for the call, and for their preparation time just before it. That time is in minutes, and may begin before 09:00. If there is no such start, decline as “not possible”.
            Otherwise book the call alone, for the duration in minutes, as {title}. The colleague is its one attendee, and it has no room.
            Answer {answer}, with its start on both clocks.""",
            title=_TITLE,
            answer=_ANSWER,
        ),
        LazyText(
            """To time a call to a contact overseas, look through the contact's mails to you. The newest that gives telephone hours holds, and these are on the clock of the city where they are that day. That city is in the newest mail whose stay covers the date, first and last day included. Convert by “Clocks abroad”; the calendar runs on our office's time.
            From beginning to end, the call must be inside those hours and between 09:00 and 17:00 here. By the calendar, the requester has to be free during it and throughout their own preparation time (minutes) that leads up to it, which need not be inside any hours. Choose the first full or half hour of ours that works. Where none does, the job is “not possible”.
            Where one does, make an event named {title}, without a room, and invite only the requester. It lasts the duration in minutes, and leaves out the preparation.
            Report its start as {answer}.""",
            title=_TITLE,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please set up a call for me with <contact> on <day>.",
        "I need to ring <contact> on <day>. Would you find a time that works at both ends?",
        "Could you get <contact> and me on the phone on <day>?",
        "On <day> I want a word with <contact>, who is abroad. Please book it.",
        "Put a phone call to <contact> in my diary for <day>, and mind the time difference.",
        "Kindly schedule a long-distance call between <contact> and myself for <day>.",
        "I owe <contact> a call, and <day> is the day for it. Can you fix a time?",
        "Find me a slot on <day> to telephone <contact>, would you?",
        contact=WORDS,
        day=DAY,
    ),
    topic="the call with <contact>",
    details={"duration in minutes": Detail(NUMBER)},
    settings=(NOTICE,),
    tables=(ZONES,),
    apps=("calendar",),
    skills=("dates", "scheduling", "search"),
    declines=True,
    most=5,
)


def _offset(zone: SimpleNamespace, when: str) -> int:
    return int(zone.standard_time + 60 * (zone.summer_time_from <= when <= zone.summer_time_until))


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, asker = day.rng, day.level.number, day.rng.choice(day.once(principals))
    name, when = day.fresh(rng.share(_CONTACTS)), cleared(day, day.own_day())
    request.make(asker, contact=name, day=when)
    minutes = request.detail("duration in minutes", rng.choice(_LENGTHS), _LENGTHS)
    here, *abroad = day.rows(ZONES)
    there, *elsewhere = rng.sample(abroad, 4)
    ahead, notice = _offset(there, when) - _offset(here, when), request.setting(NOTICE, day.firm.name_of(asker))
    opens = rng.choice([one for one in range(OPENS, CLOSES - 239, 30) if 7 * 60 <= one + ahead <= 17 * 60])
    # The stay that counts ends or begins on the very day. An older one may cover it too, and others just miss it.
    edge = rng.choice((-1, 1))
    stays = [(elsewhere[0], -4, 4)] * (level > 2 and rng.chance(70))
    stays.append((there, -edge * (level < 3), edge * rng.between(1, 3)))
    for decoy in ((elsewhere[1], -edge, -3 * edge), (elsewhere[2], 4 * edge, 6 * edge)) if level > 3 else ():
        stays.insert(rng.below(len(stays) + 1), decoy)
    texts = [
        _STAY.write(rng, city=zone.place, first=add_days(when, min(ends)), last=add_days(when, max(ends)))
        for zone, *ends in stays
    ]
    for shift in [rng.choice((-60, 60))] * (level > 3) + [0]:
        hours = _HOURS.write(rng, opens=opens + ahead + shift, closes=opens + ahead + shift + 240)
        place = 0 if shift else rng.between(level > 3, len(texts) - 1)
        texts[place] = in_a_row(texts[place], hours)
    address = f"{_CONTACTS.to_english(name).lower().replace(' ', '.')}@farshore-partners.test"
    contact = Person(name, address, tr("role::Partner"), tr("Farshore Partners"))
    for text, sent in zip(texts, day.moments(len(texts), 3, 12), strict=True):
        day.mail(
            contact, rng.pick(Texts("My movements", "Where to find me", "Travel plans", "Keeping in touch")), text, sent
        )
    last = opens + 240 - minutes
    start = last + 30 if request.declined else rng.choice(range(opens, last + 1, 30))
    if start - notice <= OPENS:
        start = opens
    if start > opens:
        day.planner.block(span(when, begins := min(opens, start - notice - 30), start - notice - begins), asker)
    if start + minutes + 30 < CLOSES:
        day.planner.block(span(when, start + minutes + rng.choice((0, 30)), 60), asker)
    outcome = _call(name, day.firm.name_of(asker), when, start, minutes, ahead)
    return declined("not possible", outcome) if request.declined else outcome


def _call(contact: str, colleague: str, when: str, start: int, minutes: int, ahead: int) -> Outcome:
    event = Book(said(_TITLE, contact=contact), when, start, minutes, (colleague,))
    return done(event, answer=said(_ANSWER, our_time=start, their_time=start + ahead))


def _earliest(office: Office, request: Request, *, any_stay: bool = False, in_winter: bool = False) -> Outcome:
    contact, when, minutes = request.slots.contact, request.slots.day, request.details["duration in minutes"]
    texts = [note.text for note in office.mail.search(f'from:"{contact}"')]
    hours = list(filter(None, map(_HOURS.read, texts)))[-1]
    city = [one.city for one in map(_STAY.read, texts) if one and (any_stay or one.first <= when <= one.last)][-1]
    zones = {row.place: row.standard_time if in_winter else _offset(row, when) for row in request.rows(ZONES)}
    ahead, notice = zones[city] - zones[_ZONES[0][0]], request.setting(NOTICE, request.asker)
    times = office.calendar.availability(when, [request.asker])
    for start in range(max(OPENS, hours.opens - ahead), min(CLOSES, hours.closes - ahead) - minutes + 1, 30):
        if times.is_free(request.asker, start - notice, notice + minutes):
            return _call(contact, request.asker, when, start, minutes, ahead)
    return declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _earliest(office, request)


@errand_mistake
def goes_by_the_last_city_named(office: Office, request: Request) -> Outcome:
    return _earliest(office, request, any_stay=True)


@errand_mistake
def forgets_summer_time(office: Office, request: Request) -> Outcome:
    return _earliest(office, request, in_winter=True)
