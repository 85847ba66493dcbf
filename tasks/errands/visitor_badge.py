"""Register the visitor of an invitation, under the edition of the wiki's policy that is in force on that day."""

from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.core.dates import minute_of
from deskproof.core.sections import Section
from deskproof.fixtures import typable_name
from deskproof.tasks import LazyText
from deskproof.tasks.calendar import span
from deskproof.tasks.chrome import Form, FormField
from deskproof.tasks.days import (
    POLICIES,
    PORTAL,
    Day,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SubmitForm,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
)

from ._channels import open_channel
from ._premises import DATED

RULES = Table("Rules", kind_of_firm=WORDS, badge_with_agreement=WORDS, badge_without_agreement=WORDS, leave_by=TIME)
NOTES = Table("Notes", written=DATED, by=WORDS, note=WORDS)
FIRMS = Table("Confidentiality agreements", firm=WORDS, kind=WORDS, agreement=NUMBER, last_day=DATED)
_POLICY, _LIST, _CHANNEL = (*POLICIES, "Visitor policy"), (PORTAL, "Visiting firms"), "#confidentiality"
_KINDS, _BADGES = ("Customer", "Reseller", "Supplier"), ("Amber", "Blue", "Green", "Purple", "Red", "White")
_OWNER = Phrase("Owner of this edition: <name>.", name=WORDS)
_FORM = Form(
    "Visitor registration",
    "Register",
    (FormField("Visitor"), FormField("Host"), FormField("Day", "date"), FormField("Badge", "choice", choices=_BADGES)),
)
_STARTS = Phrase(
    "This edition applies from <day>.", "Approved, with effect from <day>.",
    "Reception is to follow this text from <day> on.", "The start date for this version is <day>.",
    "We go live with this one on <day>.", "These rules come into force on <day>.",
    "Signed off: its first day is <day>.", "Use this wording as of <day>.",
    day=DAY,
)  # fmt: skip
_DROPS = Phrase(
    "This edition is withdrawn.", "Approval revoked. Don't use this version.", "Shelved: this text is not to be used.",
    "I am pulling this one altogether.", "Scrapped, so please ignore this page.", "This wording has been abandoned.",
    "We have dropped this edition.", "Consider these rules void.",
)  # fmt: skip
_ENDS = Phrase(
    "Agreement <number> now runs until <day> inclusive.", "The last day of agreement <number> has become <day>.",
    "New terms are signed for <number>: its final day is <day>.", "We have moved the last day of <number> to <day>.",
    "Agreement <number> is now good up to and including <day>.", "As renegotiated, <number> holds through <day>.",
    "Please note that <day> is now the closing day of <number>.", "Agreement <number> will lapse after <day>.",
    number=NUMBER, day=DAY,
)  # fmt: skip

ERRAND = Errand(
    titles=("Visitors", "Guests from other firms"),
    page=(
        LazyText(
            """A colleague who expects a visitor invites you to the visit. The rules are in the Visitor policy on the Company Wiki, which has editions. On each edition, only the latest note by that edition's owner counts: it gives the day from which the edition applies, or withdraws it. Of the editions that apply on the day of the visit, use the one that began last.
            “Visiting firms” on the Staff Portal has each firm's kind and its confidentiality agreement. Later changes to an agreement's last day are posted in {channel}, by its number, and the latest counts. If the visit is on or before that last day, the visitor gets the edition's badge with agreement for that kind of firm, and otherwise its badge without.
            The edition also gives a time by which each kind of firm must leave. If the event ends later than that, decline the invitation.
            Otherwise send the form “{form_name}” with the visitor's name, the event's organiser as host, the day of the visit and the badge. Then accept the invitation.""",
            channel=_CHANNEL,
            form_name=_FORM.name,
        ),
        LazyText(
            """Guests are announced by an invitation from their host. Go by the edition of the Company Wiki's Visitor policy that is in force on the day when they come. That is the one with the latest start on or before that day, among those that are not withdrawn. For each edition, believe just the last note of the person who owns it.
            The policy goes by the kind of firm, and by whether its confidentiality agreement covers the day of the visit, which it does up to and including its last day. Both are under “Visiting firms” on the Staff Portal, but the newest post in {channel} about an agreement's number overrides the last day that is listed there.
            A visit may last right up to the policy's time for leaving. If it goes on longer, decline the invitation.
            For any other, fill in all four fields of the form “{form_name}”, send it, and accept the invitation. The host is whoever invited you.""",
            channel=_CHANNEL,
            form_name=_FORM.name,
        ),
    ),
    request=Phrase(
        "I am expecting <visitor> from <firm>. Please register them.",
        "Could you get a badge ready for <visitor> of <firm>?",
        "My guest for this is <visitor>, who works for <firm>, and needs signing in.",
        "Please put <visitor> from <firm> on reception's list.",
        "We have <visitor> of <firm> coming in, so a badge will be needed.",
        "Kindly clear <visitor>, who is with <firm>, to enter the building.",
        "This is when <visitor> visits from <firm>. Can you tell the front desk?",
        "Would you book in <visitor> on behalf of <firm> as my visitor?",
        visitor=WORDS,
        firm=WORDS,
    ),
    topic="the visit from <firm>",
    apps=("calendar", "chrome"),
    skills=("dates", "forms", "lookup"),
    via="invitation",
    declines=True,
)


def _editions(day: Day) -> dict[str, list[SimpleNamespace]]:
    """The rules of those that stand, by their first day."""
    rng, firm, count = day.rng, day.firm, day.level.number
    found: dict[str, list[SimpleNamespace]] = {}
    starts, badges = [*rng.shuffled(range(-12, 16)), -19], rng.shuffled(_BADGES)
    # The owner starts (s) or drops it (d), or somebody else claims to (S, D). The first stands, and began before all.
    stories = ["s" if count < 3 else "sD", *rng.sample(("s", "ss", "sd", "sD", "sdS", "sds", "sS", "ssD"), count - 1)]
    for turn, (number, story) in enumerate(zip(rng.sample(range(2, 10), count), stories, strict=True)):
        owner, other = map(firm.name_of, rng.sample(firm.staff, 2))
        own, start, notes = badges[turn:] + badges[:turn], None, []
        rules = [RULES.row(kind, *own[2 * n : 2 * n + 2], 30 * rng.between(29, 34)) for n, kind in enumerate(_KINDS)]
        for step, ago in zip(story, sorted(rng.sample(range(-40, -20), len(story))), strict=True):
            named = firm.workday(starts.pop()) if step in "sS" else None
            text = _STARTS.write(rng, day=named) if named else _DROPS.write(rng)
            notes.append(NOTES.row(firm.workday(ago), owner if step.islower() else other, text))
            start = named if step.islower() else start
        head = Section("About", (_OWNER.write(name=owner),))
        day.web.add((*_POLICY, f"Edition {number}"), head, RULES.section(rules), NOTES.section(notes))
        found |= {start: rules} if start else {}
    return found


def _firms(day: Day) -> list[SimpleNamespace]:
    """With the last days that hold."""
    rng, firm = day.rng, day.firm
    kinds = [(one.name, rng.choice(_KINDS[:2])) for one in firm.customers]
    kinds += [(one.name, _KINDS[2]) for one in firm.suppliers]
    rows = [FIRMS.row(*one, day.number(), firm.workday(rng.between(0, 22))) for one in sorted(kinds)]
    day.web.add(_LIST, FIRMS.section(rows))
    day.web.add_form(_FORM)
    open_channel(day, _CHANNEL, "changes to confidentiality agreements", posters := rng.sample(firm.colleagues, 2))
    for sent in day.moments(3 * max(0, day.level.number - 2), 3, 15):
        row = rng.choice(rows)
        row.last_day = firm.workday(rng.choice([one for one in range(23) if firm.workday(one) != row.last_day]))
        day.post(_CHANNEL, rng.choice(posters), _ENDS.write(rng, number=row.agreement, day=row.last_day), sent)
    return rows


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firms, editions, when = day.rng, day.once(_firms), day.once(_editions), day.own_day()
    firm, host = firms[day.fresh([(_LIST, place) for place in range(len(firms))])[1]], rng.choice(day.firm.staff)
    request.make(host, visitor=(visitor := day.fresh([typable_name(rng).full for _ in range(3)])), firm=firm.firm)
    rule = editions[max(one for one in editions if one <= when)][_KINDS.index(firm.kind)]
    end, minutes = rule.leave_by + (30 if request.declined else -rng.choice((0, 0, 30))), rng.choice((60, 90, 120))
    title = rng.pick(("Visit from {}", "{} on site", "Meeting with {}", "Hosting {}")).format(firm.firm)
    request.event = day.planner.meeting(title, span(when, end - minutes, minutes))
    outcome = _registered(visitor, day.firm.name_of(host), when, rule, firm.last_day)
    return declined("not allowed", outcome) if request.declined else outcome


def _registered(visitor: str, host: str, day: str, rule: SimpleNamespace, last_day: str) -> Outcome:
    badge = rule.badge_with_agreement if day <= last_day else rule.badge_without_agreement
    return done(SubmitForm(_FORM.name, {"Visitor": visitor, "Host": host, "Day": day, "Badge": badge}, "Visitor"))


def _under_policy(office: Office, request: Request, as_of: str, *, posts: bool = True) -> Outcome:
    day, begun = request.note.sent[:10], {}
    for page in (office.web.read((*_POLICY, title)) for title in office.web.links(_POLICY)):
        owner = just_one(_OWNER.read_all(page[0].paragraphs[0]), "the owner").name
        if (told := _STARTS.read([row.note for row in NOTES.read(page) if row.by == owner][-1])) and told.day <= as_of:
            begun[told.day] = RULES.read(page)
    firm = just_one((row for row in FIRMS.read(office.web.read(_LIST)) if row.firm == request.slots.firm), "the firm")
    rule = just_one((row for row in begun[max(begun)] if row.kind_of_firm == firm.kind), "the rule")
    event = just_one((one for one in office.calendar.on(day) if one.title == request.note.where), "the visit")
    if minute_of(event.when.end) > rule.leave_by:
        return declined("not allowed")
    notes = office.chat.search(f"{firm.agreement} {_CHANNEL}") if posts else ()
    last_days = [firm.last_day, *(told.day for note in notes if (told := _ENDS.read(note.text)))]
    return _registered(request.slots.visitor, request.asker, day, rule, last_days[-1])


def work(office: Office, request: Request) -> Outcome:
    return _under_policy(office, request, request.note.sent[:10])


@errand_mistake
def uses_the_edition_of_today(office: Office, request: Request) -> Outcome:
    return _under_policy(office, request, office.today)


@errand_mistake
def trusts_the_listed_agreement(office: Office, request: Request) -> Outcome:
    return _under_policy(office, request, request.note.sent[:10], posts=False)
