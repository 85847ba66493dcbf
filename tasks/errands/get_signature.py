"""Ask the right one of two namesakes for a signature, or whoever signs for them on that day, through a chain."""

from itertools import pairwise
from typing import NamedTuple

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase
from deskproof.fixtures import Name
from deskproof.tasks import LazyText, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SendMail,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

_CHANNEL = mark("#signatures")
_SUBJECT = Phrase("Signature on deed <deed number>", deed_number=NUMBER)
_TEXT = Phrase("Please sign on <signing day>", signing_day=DAY)
_ANSWER = Phrase("Meant for <person meant>, sent to <person mailed>", person_meant=WORDS, person_mailed=WORDS)
_HANDS_OVER = Phrase(
    "From <first> to <last>, <person> signs for me.",
    "I've given <person> my power to sign deeds from <first> through <last>.",
    "Deeds that need my name go to <person> from <first> until the end of <last>.",
    "For the days <first> to <last>, my pen is with <person>.",
    "Please take my deeds to <person> from <first> up to and including <last>.",
    "My signatory from <first> to <last> will be <person>.",
    "I authorise <person> to sign in my stead, <first> to <last>.",
    "Starting <first> and ending <last>, have <person> sign whatever I would.",
    person=WORDS,
    first=DAY,
    last=DAY,
)
_OTHER_PERSON = Phrase(
    "Make that <person>, for the same days.",
    "The dates stand, but it will be <person> who signs.",
    "On second thoughts, <person> takes this over instead.",
    "Same period, different signer: go to <person> for it.",
    "I have swapped this over to <person>, dates as above.",
    "Read <person> for the name in that.",
    "It's <person> who has the pen for those days now.",
    "That arrangement passes to <person> in full.",
    person=WORDS,
)
_OTHER_END = Phrase(
    "The last day of this is now <last>.",
    "That arrangement runs through <last> instead.",
    "Change the final day to <last>, please.",
    "This will hold up to and including <last>, not as first said.",
    "New closing date for this: <last>.",
    "It now finishes at the end of <last>.",
    "Same start, but the period ends with <last>.",
    "Count <last> as the last day of that.",
    last=DAY,
)

ERRAND = Errand(
    titles=("Getting a deed signed", "Who signs"),
    page=(
        LazyText(
            """A colleague may ask you to get a deed, which is a legal document, signed on a certain day. They give only a first name or a surname, and the signer's job title tells who is meant. Chat shows job titles where it suggests people, such as for a new direct message. If nobody has both that name and that title, decline as “not possible”.
            In {channel}, people hand their signing over to somebody else for a period, first and last day included. Only the author of such a post can change it, by a reply in its thread. If the person who takes over has also handed over for the day of signing, it passes on again, and so on. Nothing outside that channel changes who signs, not even an absence.
            Send a new mail to whoever is to sign that day, with the subject {subject} and the text {text}.
            Answer {answer}, even if both are the same person.""",
            channel=_CHANNEL,
            subject=_SUBJECT,
            text=_TEXT,
            answer=_ANSWER,
        ),
        LazyText(
            """Colleagues share given and family names, so identify the one who should sign a deed (a legal document) by the signer's job title. Titles appear beside each name that chat suggests; start a direct message to see them. A name and a title that match nobody make the job “not possible”.
            Then check in {channel} whether that person has delegated their signing for the date. Absences and cover that are announced anywhere else don't matter. A delegation covers both its end dates, and is amended only by its own author's replies. Delegates may have delegated in their turn: follow the trail to somebody who has not, for that date.
            The person at the end of the trail gets a new mail headed {subject}, saying {text}. Your reply is {answer}, with two full names, which may be the same.""",
            channel=_CHANNEL,
            subject=_SUBJECT,
            text=_TEXT,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Deed <deed> needs a signature from <name> on <day>. Would you ask?",
        "Please get <name> to sign deed <deed> on <day>.",
        "The notary comes on <day> for deed <deed>, and wants <name> to sign it.",
        "Could you line up <name> for the signing of deed <deed> on <day>?",
        "On <day> we complete deed <deed>, so ask <name> to put a name to it.",
        "I need <name> as the signatory of deed <deed>, which is executed on <day>.",
        "Deed <deed> is ready for <name> to sign on <day>. Please pass that on.",
        "Kindly request the signature of <name> for deed <deed>, to be given on <day>.",
        deed=NUMBER,
        name=WORDS,
        day=DAY,
    ),
    topic="the signing of deed <deed>",
    details={"signer's job title": Detail(WORDS)},
    skills=("dates", "namesakes", "search"),
    declines=True,
)


class _Handover(NamedTuple):
    person: str
    first: str
    last: str


def _handovers(day: Day) -> dict[str, _Handover]:
    """As they stand, by who hands over. Each goes to a later tier, so that there is no circle."""
    rng, firm, level, found = day.rng, day.firm, day.level.number, {}
    others = rng.shuffled(firm.colleagues)
    tiers = [*firm.same_given, *firm.same_family], others[:3], others[3:6], others[6:]
    day.add_channel(tr(_CHANNEL), tr("Who signs deeds for whom"), firm.staff)
    for tier, following in pairwise(tiers[:level] if level > 1 else tiers[1:3]):
        for author in tier:
            (person, other), (last, end) = rng.sample(following, 2), map(firm.workday, rng.sample(range(5, 11), 2))
            first, (sent, later) = firm.workday(rng.between(1, 4)), day.moments(2, 3, 9)
            post = day.post(
                tr(_CHANNEL), author, _HANDS_OVER.write(rng, person=firm.name_of(person), first=first, last=last), sent
            )
            if level > 3 and rng.chance(65):
                has_say, renames = rng.chance(80), rng.chance(60)
                text = (
                    _OTHER_PERSON.write(rng, person=firm.name_of(other)) if renames else _OTHER_END.write(rng, last=end)
                )
                day.reply(post, author if has_say else rng.choice([key for key in tier if key != author]), text, later)
                if has_say:
                    person, last = (other, last) if renames else (person, end)
            found[author] = _Handover(person, first, last)
    return found


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, handovers, deed = day.rng, day.firm, day.once(_handovers), day.number()
    half = rng.below(2)
    meant, namesake = rng.shuffled((firm.same_given, firm.same_family)[half])
    chain, when = [meant], firm.workday(rng.between(3, 7))
    while (handover := handovers.get(chain[-1])) and handover.first <= when <= handover.last:
        chain.append(handover.person)
    asker = rng.choice([key for key in firm.colleagues if key not in chain])
    request.make(asker, deed=deed, name=Name.of(firm.name_of(meant))[half], day=when)
    strangers = rng.sample([key for key in firm.colleagues if key != asker], 2)
    titles = [firm.people[key].role for key in (meant, namesake, *strangers)]
    request.detail("signer's job title", titles[-1 if request.declined else 0], titles)
    outcome = _ask(deed, when, firm.name_of(meant), firm.name_of(chain[-1]))
    return declined("not possible", outcome) if request.declined else outcome


def _ask(deed: int, when: str, meant: str, signer: str) -> Outcome:
    mail = SendMail((signer,), said(_SUBJECT, deed_number=deed), said(_TEXT, signing_day=when))
    return done(mail, answer=said(_ANSWER, person_meant=meant, person_mailed=signer))


def _signer(office: Office, person: str, when: str, *, with_replies: bool) -> str:
    for note in office.chat.search(f"{person} {tr(_CHANNEL)}"):
        if note.author == person and (handover := _HANDS_OVER.read(note.text)):
            for reply in (one for one in (office.chat.thread(note) if with_replies else ()) if one.author == person):
                if change := _OTHER_PERSON.read(reply.text):
                    handover.person = change.person
                elif change := _OTHER_END.read(reply.text):
                    handover.last = change.last
            if handover.first <= when <= handover.last:
                return _signer(office, handover.person, when, with_replies=with_replies)
    return person


def _sent_on(office: Office, request: Request, *, any_title: bool = False, with_replies: bool = True) -> Outcome:
    slots, title = request.slots, request.details["signer's job title"]
    namesakes = office.chat.colleagues(slots.name)
    if not (fitting := namesakes[:1] if any_title else [one for one in namesakes if one.role == title]):
        return declined("not possible")
    meant = just_one(fitting, "the colleague").name
    return _ask(slots.deed, slots.day, meant, _signer(office, meant, slots.day, with_replies=with_replies))


def work(office: Office, request: Request) -> Outcome:
    return _sent_on(office, request)


@errand_mistake
def takes_the_first_namesake(office: Office, request: Request) -> Outcome:
    return _sent_on(office, request, any_title=True)


@errand_mistake
def skips_the_threads(office: Office, request: Request) -> Outcome:
    return _sent_on(office, request, with_replies=False)
