"""Send a new hire their welcome, with copies to their manager and buddy, and blind copies by the rules."""

from collections.abc import Sequence
from types import SimpleNamespace

from deskproof.checkers import DAY, TIME, WORDS, Phrase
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
    Setting,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._diary import in_role
from ._hires import CONTRACTS, OFFER_RULES, SITES, Terms, any_terms, new_hire, plant_offer, read_offer, staff_clerk

_CLERICAL = "Finance Lead", "Office Manager", "Recruiter", "Data Analyst", "Account Manager"
PAYROLL = Setting("payroll contact", WORDS, lambda day: [day.firm.name_of(key) for key in in_role(day, *_CLERICAL)])
_CHANNEL = mark("#buddies")
_SUBJECT = Phrase("Welcome, <hire>", hire=WORDS)
_TEXT = Phrase(
    "We expect you in <site> on <start date> at <arrival time>", site=WORDS, start_date=DAY, arrival_time=TIME
)
# fmt: off
_PAIRS = Phrase(
    "The buddy for <hire> is <buddy>.", "I have paired <hire> with <buddy>.",
    "Looking after <hire> in week one: <buddy>.", "Our newcomer <hire> gets <buddy> as a buddy.",
    "For <hire>, the volunteer is <buddy>.", "When <hire> arrives, their buddy will be <buddy>.",
    "New pairing: <hire> goes with <buddy>.", "I've put <hire> in the care of <buddy>.",
    hire=WORDS, buddy=WORDS,
)
_REPLACES = Phrase(
    "This one passes to <buddy>.", "A change of buddy here: now <buddy>.", "Taking this over is <buddy>.",
    "I have reassigned this newcomer to <buddy>.", "The buddy here becomes <buddy>.", "From now on this is with <buddy>.",
    "Stepping in as buddy: <buddy>.", "This pairing moves over to <buddy>.",
    buddy=WORDS,
)
_SHARES = Phrase(
    "This one now shares the buddy of <other>.", "Change of plan: same buddy as <other>.",
    "Whoever looks after <other> takes this one instead.", "I'm moving this newcomer to the buddy that <other> has.",
    "The buddy of <other> will do this one too.", "This goes to the person who is paired with <other>.",
    "Let's double up, and use the same buddy as for <other>.", "Reassigned to whoever has <other>.",
    other=WORDS,
)
_DROPS = Phrase(
    "That has fallen through, and there is no buddy for now.", "This pairing is off, with nobody to step in yet.",
    "The buddy has had to pull out.", "We are without a buddy here again.", "Scrap this pairing; I'm still looking.",
    "No buddy for this one after all.", "Our volunteer can't do it, so the place is vacant.",
    "This newcomer is unpaired once more.",
)
# fmt: on

ERRAND = Errand(
    titles=("Welcome mails", "Greeting a newcomer"),
    page=(
        LazyText(
            """A colleague may ask you to welcome a hire by mail. {offer_rules}
            The hire's buddy, the colleague who looks after them at first, is named by a post in {channel}, and may be changed in its thread. Only the author of the post can change it, and their latest word counts. If the hire is left with no buddy, decline as “not possible”.
            Otherwise send a new mail to the private address in the hire's terms, with the subject {subject} and the text {text}.
            Put their manager and their buddy in Cc. In Bcc go the host of their site (not the second host), from “Our sites”, and, if the contract is Permanent or Fixed term, the payroll contact. Name nobody twice: somebody who is in Cc stays out of Bcc.""",
            offer_rules=OFFER_RULES[0],
            channel=_CHANNEL,
            subject=_SUBJECT,
            text=_TEXT,
        ),
        LazyText(
            """Newcomers are greeted by mail, at a colleague's request. {offer_rules}
            Each newcomer has a post in {channel} that gives them a buddy, a colleague to show them around. Go by the last thing that its author says, in the post or its thread; other people's replies settle nothing. Without a buddy, the greeting is “not possible”.
            With one, it goes as a new mail to the private address that their terms give. Its subject is {subject}, and it says {text}.
            Cc: the manager and the buddy. Bcc: whoever is in the column Host of “Our sites” for their site, and also the payroll contact unless the contract is Intern or Agency. Everybody appears once only, and in Cc if both would apply.""",
            offer_rules=OFFER_RULES[1],
            channel=_CHANNEL,
            subject=_SUBJECT,
            text=_TEXT,
        ),
    ),
    request=Phrase(
        "Please send <hire> our welcome mail.",
        "Could you write to <hire> with where and when to turn up?",
        "It's time that <hire> heard from us about their first morning.",
        "Would you get the usual greeting off to <hire>?",
        "I don't think <hire> has had joining instructions. Can you send them?",
        "Kindly welcome <hire> by mail, in the standard way.",
        "Our hire <hire> is waiting for the welcome note, so do send it.",
        "Drop <hire> the official hello before they start, please.",
        hire=WORDS,
    ),
    topic="the welcome mail to <hire>",
    details={"arrival time": Detail(TIME, ask="Office Manager")},
    settings=(PAYROLL,),
    tables=(SITES,),
    skills=("attachments", "history", "search"),
    declines=True,
)


def _coordinator(day: Day) -> str:
    day.add_channel(tr(_CHANNEL), tr("Who looks after which newcomer"), day.firm.staff)
    return staff_clerk(day)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, hire, times = day.rng, new_hire(day), range(8 * 60 + 30, 11 * 60, 15)
    request.make(rng.choice(day.firm.colleagues), hire=hire)
    arrival, payroll = request.detail("arrival time", rng.choice(times), times), request.setting(PAYROLL)
    terms = any_terms(day, hire, day.firm.workday(rng.between(25, 32)))
    plant_offer(day, hire, terms, ("contract", "site", "manager", "start_date", "private_address"))
    host = next(row.host for row in day.rows(SITES) if row.site == terms.site)
    doubles = day.level.number > 2 and rng.chance(35)
    names = (host, payroll) if doubles else map(day.firm.name_of, day.firm.staff)
    buddy = rng.choice([name for name in names if name != terms.manager])
    if request.declined:
        _pair(day, hire, _DROPS.write(rng), buddy, 3)
    elif day.level.number > 3 and rng.chance(50):
        _pair(day, other := new_hire(day), _REPLACES.write(rng, buddy=buddy), buddy, 8)
        _pair(day, hire, _SHARES.write(rng, other=other), buddy, 3)
    else:
        changes = day.level.number > 1 and rng.chance(70)
        _pair(day, hire, _REPLACES.write(rng, buddy=buddy) if changes else None, buddy, 3)
    outcome = _welcome(hire, terms, arrival, buddy, day.rows(SITES), payroll)
    return declined("not possible", outcome) if request.declined else outcome


def _pair(day: Day, hire: str, last_word: str | None, buddy: str, ago: int) -> None:
    """With no last word, the post itself names the buddy."""
    rng, author, busy = day.rng, day.once(_coordinator), day.level.number > 3
    first, second, third = rng.sample([one for one in map(day.firm.name_of, day.firm.staff) if one != buddy], 3)
    replies = [(author, last_word)] if last_word else []
    if last_word and busy and rng.chance(50):
        replies.insert(0, (author, rng.choice((_DROPS.write(rng), _REPLACES.write(rng, buddy=second)))))
    if busy and rng.chance(60):
        meddler = rng.choice([key for key in day.firm.colleagues if key != author])
        replies.insert(rng.below(len(replies) + 1), (meddler, _REPLACES.write(rng, buddy=third)))
    opened, *later = day.moments(1 + len(replies), ago, ago + 4)
    post = day.post(tr(_CHANNEL), author, _PAIRS.write(rng, hire=hire, buddy=first if last_word else buddy), opened)
    for (who, text), sent in zip(replies, later, strict=True):
        day.reply(post, who, text, sent)


def _welcome(
    hire: str, terms: Terms, arrival: int, buddy: str, sites: Sequence[SimpleNamespace], payroll: str
) -> Outcome:
    copied, hidden = {terms.manager, buddy}, {row.host for row in sites if row.site == terms.site}
    hidden |= {payroll} if CONTRACTS.to_english(terms.contract) in ("Permanent", "Fixed term") else set()
    words = said(_SUBJECT, hire=hire), said(_TEXT, site=terms.site, start_date=terms.start, arrival_time=arrival)
    return done(SendMail((terms.private_address,), *words, tuple(sorted(copied)), tuple(sorted(hidden - copied))))


def _buddy(office: Office, hire: str, *, in_thread: bool = True) -> str | None:
    found = ((note, _PAIRS.read(note.text, hire=hire)) for note in office.chat.search(f"{hire} {tr(_CHANNEL)}"))
    post, named = just_one(((note, told) for note, told in found if told), "the pairing")
    own = [one.text for one in office.chat.thread(post) if one.author == post.author] if in_thread else []
    if own and (shared := _SHARES.read(own[-1])):
        return _buddy(office, shared.other)
    standing = _REPLACES.read(own[-1]) if own else named
    return str(standing.buddy) if standing else None


def _greet(request: Request, terms: Terms, buddy: str | None) -> Outcome:
    if buddy is None:
        return declined("not possible")
    arrival = request.details["arrival time"]
    return _welcome(request.slots.hire, terms, arrival, buddy, request.rows(SITES), request.setting(PAYROLL))


def work(office: Office, request: Request) -> Outcome:
    return _greet(request, read_offer(office, request.slots.hire).terms, _buddy(office, request.slots.hire))


@errand_mistake
def copies_the_first_buddy(office: Office, request: Request) -> Outcome:
    hire = request.slots.hire
    return _greet(request, read_offer(office, hire).terms, _buddy(office, hire, in_thread=False))


@errand_mistake
def applies_amendments_as_they_came(office: Office, request: Request) -> Outcome:
    hire = request.slots.hire
    return _greet(request, read_offer(office, hire, unsigned_too=True).terms, _buddy(office, hire))
