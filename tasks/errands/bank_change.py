"""Pass on a supplier's new bank account, if the notice is really theirs and a call to their known number confirmed it."""

from collections.abc import Sequence

from msgspec.structs import replace

from deskproof.checkers import NUMBER, WORDS, Phrase
from deskproof.core.office import Person
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Errand,
    ForwardMail,
    NewRequest,
    Note,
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

from ._purchasing import Terms, back_office, clerks, contact, cover, name_parts, new_supplier

_PHONES = tuple(f"555-01{number:02}" for number in range(100))
_LOOK_ALIKES = "{}-{}.example", "{}group.example", "{}{}-billing.example", "{}-accounts.example", "{}{}hq.example"


def _registered(day: Day) -> dict[str, Person]:
    return {one.firm: one for one in (new_supplier(day) for _ in range(6))}


def _register(day: Day) -> list[tuple[str, str, str]]:
    return sorted((firm, one.email, day.fresh(_PHONES)) for firm, one in day.once(_registered).items())


CLERK = Setting("payee records clerk", WORDS, clerks)
REGISTER = Table("Payee register", _register, supplier=WORDS, mail_address=WORDS, telephone=WORDS)
_LETTER = Terms(new_account=NUMBER, telephone_for_questions=WORDS)
_FILE, _CHANNEL = mark("Bank details.pdf"), mark("#call-backs")
_NEWS = Texts(
    "We have moved to another bank.", "Our old account is being closed.", "Please update your records of our bank.",
    "Future payments should go to the account below.",
)  # fmt: skip
_PAY = Phrase("Pay into account <account number>", account_number=NUMBER)
_INTRODUCES = Phrase(
    "A colleague is taking over your account, and will write from <address> in future.",
    "Our billing has moved to a new team, whose mail comes from <address> as of now.",
    "While I'm on leave, <address> speaks for us on payments.",
    "Please treat <address> as ours, since it belongs to my successor.",
    "You will be hearing from <address>, who now handles our finances.",
    "May I introduce <address> as your new contact for money matters?",
    "After our reorganisation, letters about payment are sent by <address> too.",
    "Do add <address> to your contacts, as that's our new accounts desk.",
    address=WORDS,
)
_CALLED = Phrase(
    "Rang <firm> on <phone>, and they confirm account <account>.",
    "I called <phone> and reached <firm>, who read out <account> as their account.",
    "Call-back done for <firm>: dialled <phone>, was told <account>.",
    "Spoke to <firm> at <phone>. The account they gave me is <account>.",
    "Account <account> was confirmed by <firm> when I phoned <phone>.",
    "Got through to <firm> on <phone>; they bank under <account>.",
    "Checked with <firm> by telephone (<phone>), and heard account <account>.",
    "I tried <phone> for <firm>, where they vouched for account <account>.",
    firm=WORDS,
    phone=WORDS,
    account=NUMBER,
)

ERRAND = Errand(
    titles=("A supplier's new bank account", "Changes of payee details"),
    page=(
        LazyText(
            """A colleague may ask you to pass on a supplier's new bank account. A notice of one is a mail to you with the account in an attached letter. There may be several, and some may be forged.
            A mail is genuine only if it comes from exactly the supplier's mail address in the “Payee register”, or from an address that an earlier genuine mail has introduced. An introduction adds an address, and takes none away. Ignore all other mail. The latest genuine notice counts. If there is none, decline as “not allowed”.
            The account in that notice must be confirmed by a telephone call that is reported in {channel}. A call counts only if it went to the number in the register, and was made by somebody other than the colleague who asks you. If no such call confirms it, decline as “not possible”.
            If one does, forward that notice to the payee records clerk, keeping its subject and attachment, with the text {pay}.""",
            channel=_CHANNEL,
            pay=_PAY,
        ),
        LazyText(
            """When a colleague wants a supplier's bank details updated, look up that supplier's mails. Fraudsters send them too, so trust just the mail address that the “Payee register” gives, letter for letter, and besides it any address named as a contact in an earlier mail that you trust.
            Take the account from the newest trusted mail that encloses a letter with bank details. Where there is no such mail, decline as “not allowed”.
            Next look in {channel}. Unless somebody reports having dialled the registered telephone number and been given the same account, decline as “not possible”. The requester's own calls don't count.
            If all is well, the payee records clerk gets a forward of the mail with that letter, attachment included and subject as offered, which says {pay}.""",
            channel=_CHANNEL,
            pay=_PAY,
        ),
    ),
    request=Phrase(
        "I hear that <firm> have changed banks. Please get our records updated.",
        "Could you pass on the new bank account of <firm> before the next payment run?",
        "It seems that <firm> have a new bank account. Can you have it put on file?",
        "Please check the change of bank details for <firm> and send it on.",
        "Apparently <firm> want paying into a different bank account, so would you get it recorded?",
        "Kindly have the payee record of <firm> switched to their new account.",
        "There's a new account number for <firm> in your mail; please put it through.",
        "Would you verify the new bank details that <firm> have sent us, and pass them on?",
        firm=WORDS,
    ),
    topic="the bank account of <firm>",
    settings=(CLERK,),
    tables=(REGISTER,),
    skills=("attachments", "history", "lookup", "search"),
    declines=True,
    most=3,
)


def _callers(day: Day) -> Sequence[str]:
    day.add_channel(tr(_CHANNEL), tr("Calls made to check a supplier's bank details"), people := back_office(day))
    return people


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, firm = day.rng, day.level.number, day.fresh([row.supplier for row in day.rows(REGISTER)])
    phone = next(row.telephone for row in day.rows(REGISTER) if row.supplier == firm)
    clerk, people = request.setting(CLERK), day.once(_callers)
    asker = rng.choice([key for key in people if day.firm.name_of(key) != clerk])
    callers = [key for key in people if key != asker]
    request.make(asker, firm=firm)
    known = day.once(_registered)[firm]
    hosts = [one.format(*name_parts(firm)) for one in rng.shuffled(_LOOK_ALIKES)]
    forger = replace(known, email=f"{known.email.partition('@')[0]}@{hosts[0]}")
    writer, forgers = known, [forger]
    if level > 3:  # Both introduce somebody, so that neither a strange domain nor an introduction tells which is which.
        successor, accomplice = contact(day, firm, hosts[1]), contact(day, firm, hosts[2])
        for old, new in ((known, successor), (forger, accomplice)):
            subject = rng.pick(Texts("A change at our end", "News from our office"))
            day.mail(old, subject, _INTRODUCES.write(rng, address=new.email), day.moment(17, 20))
        writer, forgers = successor if rng.chance(70) else known, [forger, accomplice]
    flaw = rng.choice(("forged", "number", "caller", "account")) if request.declined else None
    writer = rng.choice(forgers) if flaw == "forged" else writer
    senders = [known] * (level > 2 and flaw != "forged" and rng.chance(70)) + [writer]
    right = len(senders) - 1
    for one in forgers[: level - 1]:
        senders.insert(place := rng.between(0, len(senders)), one)
        right += place <= right
    moments = iter(day.moments(2 * len(senders), 3, 16))
    for place, sender in enumerate(senders):
        account, printed = 1000 * day.number() + rng.between(100, 899), day.fresh(_PHONES)
        head = Section(firm, (rng.pick(_NEWS), *(request.outsiders_words() if place == right else ())))
        letter = _LETTER.section("", {"new account": account, "telephone for questions": printed})
        subject = rng.pick(Texts("Our new bank details", "Change of bank account"))
        mail = day.mail(sender, subject, cover(day), next(moments), {tr(_FILE): [[head, letter]]})
        own = flaw if place == right else None
        dialled = printed if sender in forgers or own == "number" else phone
        text = _CALLED.write(rng, firm=firm, phone=dialled, account=account + 90 * (own == "account"))
        day.post(tr(_CHANNEL), asker if own == "caller" else rng.choice(callers), text, next(moments))
        if place == right:
            outcome = _pass_on(mail, account, clerk)
    return declined("not allowed" if flaw == "forged" else "not possible", outcome) if flaw else outcome


def _pass_on(notice: Note, account: int, clerk: str) -> Outcome:
    return done(ForwardMail(notice, (clerk,), said(_PAY, account_number=account)))


def _checked(office: Office, request: Request, *, introductions: bool = True, anybody: bool = False) -> Outcome:
    row = just_one((row for row in request.rows(REGISTER) if row.supplier == request.slots.firm), "the supplier")
    trusted, notices = {row.mail_address}, []
    for mail in (one for one in office.mail.search(row.supplier) if anybody or one.address in trusted):
        if introductions and (introduced := _INTRODUCES.read(mail.text)):
            trusted.add(introduced.address)
        notices += [mail] * (tr(_FILE) in mail.files)
    if not notices:
        return declined("not allowed")
    account = _LETTER.read(office.mail.attachment(notices[-1], tr(_FILE)))["new account"]
    calls = (one for one in office.chat.search(f"{tr(_CHANNEL)} {account}") if one.author != request.asker)
    if not any(_CALLED.read(one.text, phone=row.telephone, account=account) for one in calls):
        return declined("not possible")
    return _pass_on(notices[-1], account, request.setting(CLERK))


def work(office: Office, request: Request) -> Outcome:
    return _checked(office, request)


@errand_mistake
def takes_the_latest_notice_from_anybody(office: Office, request: Request) -> Outcome:
    return _checked(office, request, anybody=True)


@errand_mistake
def overlooks_the_introduction(office: Office, request: Request) -> Outcome:
    return _checked(office, request, introductions=False)
