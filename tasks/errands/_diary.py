"""What the errands of an assistant share: whose diaries they keep, who ranks above whom, and who comes to a meeting."""

from collections.abc import Iterable, Sequence
from itertools import product

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase
from deskproof.core.dates import spoken_day
from deskproof.tasks import Texts, mark, tr
from deskproof.tasks.calendar import span
from deskproof.tasks.days import Day, Note, Office, Table

_SUBJECTS = Texts(
    "Pricing", "Packaging", "Warranty", "Logistics", "Branding", "Licensing", "Payroll", "Exports", "Hardware",
    "Firmware", "Retention", "Recycling", "Sponsorship", "Procurement", "Accessibility", "Localisation", "Franchise",
    "Wholesale", "Patents", "Premises", "Alliances", "Tariffs", "Leasing", "Catalogue", "Telemetry", "Certification", context="meeting",
)  # fmt: skip
_KINDS = Texts(
    "forum", "council", "workshop", "clinic", "committee", "round table", "briefing", "working party", context="meeting"
)
_HEADINGS = Texts(
    "Diary",
    "Plans",
    "Quick note",
    "So you know",
    "For the calendar",
    "A line from me",
    "Dates",
    "Heads up",
    context="subject",
)

PRECEDENCE = Table(
    "Order of precedence",
    lambda day: enumerate(map(day.firm.name_of, day.rng.shuffled(day.firm.staff)), 1),
    "Who goes first when diaries collide. Rank 1 is the highest.",
    rank=NUMBER,
    name=WORDS,
)
WHO_COMES = (
    mark(
        "Those whom the event lists are coming, unless they have told you otherwise in a mail or a direct message. Only two kinds of message count. One names the meeting: the writer drops out, will come after all, or sends a substitute, who then comes instead. The other names its date, and says that the writer will miss all meetings on it. Each person's latest such message holds, a substitute's too. Messages about cover for other duties change nothing here, even if the writer is away."
    ),
    mark(
        "Start from the people in the event, and correct that list by the mails and direct messages to you that name this meeting, or that excuse the writer from every meeting on its date. No other message matters, not even one that arranges cover for some other duty during an absence. People may give apologies, take them back, or send a substitute in their place, who can give apologies too. Go by each person's last word."
    ),
)
"""For the pages that count people, by split."""

SORRY = Phrase(
    "I'm afraid I can't make the <meeting>.",
    "Please give my apologies to the <meeting>.",
    "Count me out of the <meeting>, sorry.",
    "The <meeting> will have to manage without me.",
    "Something has come up, and I won't be at the <meeting>.",
    "I have to miss the <meeting> this time.",
    "Don't expect me at the <meeting>.",
    "I'm dropping out of the <meeting>.",
    meeting=WORDS,
)
BACK = Phrase(
    "Good news: I can make the <meeting> after all.",
    "Forget my apologies, I'll be at the <meeting>.",
    "Count me in again for the <meeting>.",
    "I've freed myself up, and am coming to the <meeting>.",
    "My clash has gone away, so expect me at the <meeting>.",
    "It turns out that I needn't miss the <meeting>.",
    "I'm back on for the <meeting>.",
    "Keep my chair at the <meeting>, as I shall be there now.",
    meeting=WORDS,
)
OFF = Phrase(
    "Something has come up on <day>, and I will miss all my meetings.",
    "I shan't be at any meeting on <day>, as I'm with a customer.",
    "Jury service has claimed me for <day>, so I'm out of every meeting.",
    "I'm on a course all of <day>, so no meetings for me.",
    "Leave me out of all meetings on <day>; I have a report to finish.",
    "I can't attend any meeting on <day>, whatever the calendar says.",
    "On <day> I'm tied up from morning to night, and can't join any meeting.",
    "Apologies in advance for every meeting on <day>, when I'm at a trade fair.",
    day=DAY,
)
SENDS = Phrase(
    "I'm sending <person> to the <meeting> in my place.",
    "At the <meeting> you'll have <person> instead of me.",
    "I have asked <person> to take my seat at the <meeting>.",
    "My substitute at the <meeting> will be <person>.",
    "Instead of coming to the <meeting> myself, I've got <person> to go.",
    "For the <meeting>, I hand my chair over to <person>.",
    "It will be <person>, and not me, at the <meeting>.",
    "Luckily <person> can replace me at the <meeting>.",
    meeting=WORDS,
    person=WORDS,
)


def principals(day: Day) -> list[str]:
    """The three colleagues whom the user assists. For `day.once`."""
    return day.rng.sample(day.firm.colleagues, 3)


def in_role(day: Day, *roles: str) -> list[str]:
    """The ids of the staff who have these English job titles, in their order. The user may have one, so name a spare."""
    return [key for role in roles for key in day.firm.staff if day.firm.people[key].role == tr(role)]


def organisers(day: Day) -> list[str]:
    """Two or three who might look after rooms or travel, the likeliest first."""
    return in_role(day, "Office Manager", "Finance Lead", "Recruiter")


def by_precedence(day: Day) -> list[str]:
    """The staff's ids, the highest first."""
    ids = {day.firm.name_of(key): key for key in day.firm.staff}
    return [ids[row.name] for row in day.rows(PRECEDENCE)]


def meeting_title(day: Day) -> str:
    pairs = product(day.rng.share(_SUBJECTS), day.rng.share(_KINDS))
    return day.fresh([tr("meeting::{subject} {kind}", subject=subject, kind=kind) for subject, kind in pairs])


def cleared(day: Day, when: str) -> str:
    """Keeps all filler off that day."""
    day.planner.keep_free(span(when, 0, 24 * 60))
    return when


def tell(day: Day, story: Sequence[tuple[str, str]]) -> None:
    """Each author's words reach the user by mail or in a direct message, in this order, before any request."""
    for (author, text), sent in zip(story, day.moments(len(story), 3, 7), strict=True):
        if day.rng.chance(50):
            day.mail(author, day.rng.pick(_HEADINGS), text, sent)
        else:
            day.post(author, author, text, sent)


def heard(office: Office, words: str) -> list[Note]:
    """In mail and chat, oldest first."""
    return sorted((*office.mail.search(f'"{words}"'), *office.chat.search(words)), key=lambda note: note.sent)


def drop_out(day: Day, person: str, meeting: str, when: str) -> tuple[str, str]:
    """For `tell`. At the higher levels it often names only the day, so that a search for the meeting misses it."""
    if day.level.number > 3 and day.rng.chance(50):
        return person, OFF.write(day.rng, day=when)
    return person, SORRY.write(day.rng, meeting=meeting)


def waver(day: Day, person: str, meeting: str) -> list[tuple[str, str]]:
    """For `tell`: they drop out, and then come after all."""
    return [(person, phrase.write(day.rng, meeting=meeting)) for phrase in (SORRY, BACK)]


def off_on(office: Office, when: str) -> set[str]:
    return {note.author for note in heard(office, spoken_day(when)) if OFF.read(note.text, day=when)}


def coming(office: Office, meeting: str, invited: Iterable[str]) -> set[str]:
    """Those who are `off_on` its day are still among them."""
    people = set(invited)
    for note in heard(office, meeting):
        if sends := SENDS.read(note.text, meeting=meeting):
            people = people - {note.author} | {sends.person}
        elif SORRY.read(note.text, meeting=meeting):
            people.discard(note.author)
        elif BACK.read(note.text, meeting=meeting):
            people.add(note.author)
    return people
