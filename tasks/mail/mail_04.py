"""Finish the right one of several similar drafts, add a Cc and send it."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec.structs import asdict

from deskproof.checkers import WORDS, Change, Check, Evidence, Finding, Phrase, added, all_of, field, free_text, goal
from deskproof.checkers.mail import addressed, carries, draft_gone, keeps, one_sent, says, titled
from deskproof.fixtures import Rng, Scene, company, in_a_row
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mistake, shortcut, tr
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom

from .confirmations import BOOKED, LEADS, LETTERS, NOT_BOOKED, PREFIXES, SHEETS

TASK = About(apps=("mail",), version=3, interruptible=True, steps=50, multilingual=True)

_COUNTS = (2, 3, 4), (0, 1, 2)
"""How many drafts go to the recipient, and how many confirm the same offer to other people."""


class Brief(Struct, frozen=True):
    recipient: str
    offer: str
    reference: str
    copied: str
    lead: str = LEADS.english[0]
    """The words before the reference, at which the draft breaks off."""

    def text(self) -> str:
        return tr(
            "Your draft that confirms the {offer} to {recipient} still lacks its reference. Finish its last sentence, "
            "so that the text ends with exactly {ending}. Put {copied} in Cc, and send it. Keep the rest of the draft "
            "as it is.",
            **asdict(self),
            ending=self._ending,
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "In Drafts is a mail telling {recipient} that the {offer} is booked. It breaks off: complete it so that "
            "its very last words are {ending}. Add {copied} as Cc, alter nothing else, and send.",
            "Send {recipient} the confirmation of the {offer} that you had begun, with {copied} on Cc. The only other "
            "edit is to the closing sentence, which must read {ending}, and end the mail.",
            "The booking of the {offer} for {recipient} now has a reference. Open the draft that confirms it, and make "
            "its unfinished last line {ending} with nothing after that. Cc {copied}, leave everything else untouched, "
            "and send it off.",
        )
        return [one.format(**asdict(self), ending=self._ending) for one in wordings]

    @property
    def _ending(self) -> str:
        return f"“{_sentence(self.lead, self.reference)}”"


class Key(Struct, frozen=True):
    draft: str
    recipient: str
    copied: str
    subject: str
    passages: tuple[str, ...]
    file: str
    reference: str
    lead: str = "Your booking reference is"


def migrate_key(old: dict[str, Any], version: int) -> dict[str, Any]:
    return old | {"reference": f"{old['prefix']}-{old['number']}"}


def _sentence(lead: str, reference: str) -> str:
    return tr("{lead} {reference}", lead=lead, reference=reference)


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    room, (subject, opening, offers) = Mailroom(rng, firm), rng.pick(LETTERS)
    theirs, elsewhere = rng.pick(list(product(*_COUNTS)))
    recipient, *others = rng.sample([key for customer in firm.customers for key in customer.contacts], 1 + elsewhere)
    copied, lead, sheet = rng.choice(firm.same_given), rng.pick(LEADS), room.file(*rng.pick(SHEETS), own=True)
    offer, *rest = rng.shuffled(offers)
    moments = rng.shuffled(room.moments(theirs + elsewhere, 0, 6))

    def plant(reader: str, booked: str) -> int:
        """Each names the brief's offer, so that a search for it tells nothing."""
        aside = NOT_BOOKED.write(rng, offer=rng.choice(rest) if booked == offer else offer)
        middle, at = in_a_row(*rng.shuffled([BOOKED.write(rng, offer=booked), aside])), moments.pop()
        text = f"{Scene(rng, firm, at, reader).write(opening)}\n\n{middle}\n\n{_sentence(lead, '')}"
        return room.draft(reader, subject, text, at=at, files=[sheet])

    drafts = [plant(recipient, booked) for booked in (offer, *rest[: theirs - 1])]
    for other in others:
        plant(other, offer)
    mailbox, ids = room.build()
    draft, reference = ids[drafts[0]], f"{rng.pick(PREFIXES)}-{rng.between(20_000, 89_999)}"
    emails = firm.people[recipient].email, firm.people[copied].email
    passages = tuple(mailbox.drafts[draft].letter.body.strip().split("\n\n"))
    listed = sorted((ids[one] for one in drafts), key=lambda key: mailbox.drafts[key].at, reverse=True)
    return Scenario(
        Brief(firm.name_of(recipient), offer, reference, firm.name_of(copied), lead),
        Key(draft, *emails, subject, passages, ids[sheet], reference, lead),
        [mailbox],
        Answer((draft, emails[1]), listed.index(draft), len(listed)),
        decisions=[Decision.of("the draft", mailbox.drafts, listed, [draft], deciding=[BOOKED, NOT_BOOKED])],
    )


def _drafts(brief: Brief, mailbox: Mailbox) -> list[tuple[tuple[str, str], str]]:
    """The text of each to the recipient, after the answer that it would be. Oldest first."""
    emails = [one.email for one in mailbox.people.values() if one.name == brief.copied]
    drafts = sorted(
        (one.at, key, one.letter) for key, one in mailbox.drafts.items() if brief.recipient in one.letter.to
    )
    return [((key, email), letter.body) for _, key, letter in drafts for email in emails]


def fits(brief: Brief, mailbox: Mailbox) -> list[tuple[str, str]]:
    return [answer for answer, text in _drafts(brief, mailbox) if BOOKED.read(text, offer=brief.offer)]


@shortcut()
def takes_the_newest_that_names_the_offer(brief: Brief, mailbox: Mailbox) -> tuple[str, str]:
    return [answer for answer, text in _drafts(brief, mailbox) if brief.offer in text.lower()][-1]


def _from_lead_on(text: str, lead: str) -> str:
    """In any letter case and spacing. It is empty if the text lacks those words."""
    places = [at for at, letter in enumerate(text) if not letter.isspace()]
    start = "".join(text[at].lower()[0] for at in places).find("".join(lead.lower().split()))
    return "" if start < 0 else text[places[start] :]


def _ends_with_reference(evidence: Evidence, key: Key, text: str) -> Finding:
    """What comes before the last sentence is for the goal `draft sent` to judge."""
    says = Phrase(f"{key.lead} <reference>", reference=WORDS).as_given().says(reference=key.reference)
    if evidence.version == 1:
        says = free_text.rule(evidence, lambda ending: free_text.gives_reference(ending, key.reference))
    return says(_from_lead_on(text, key.lead))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(Mailbox)
    intact = one_sent(app, titled(key.subject), keeps(key.passages), carries(key.file))
    yield goal("draft sent", all_of(intact, draft_gone(app, key.draft)))
    yield goal("reference added", one_sent(app, says(lambda text: _ends_with_reference(evidence, key, text))))
    yield goal("colleague in Cc", one_sent(app, addressed([key.recipient], [key.copied])))


def allowed(key: Key) -> Iterator[Change]:
    yield field(Mailbox, "drafts", key.draft)
    yield added(Mailbox, "messages")


def _edit(screen: Screen, brief: Brief, *, right: bool = True) -> MailPage:
    page = MailPage(screen)
    rows = (row for row in page.open_folder("Drafts") if row.who == f"To: {brief.recipient}")
    next(row for row in rows if bool(BOOKED.read(page.read(row), offer=brief.offer)) == right)
    page.edit_draft()
    return page


def _finish(page: MailPage, brief: Brief, copied: str | None) -> None:
    page.field("Message").append(f"{brief.reference}.")
    if copied:
        page.address("Cc", copied)
    page.send()


def solve(screen: Screen, brief: Brief) -> None:
    _finish(_edit(screen, brief), brief, brief.copied)


@mistake(caught_by="draft sent")
def sends_the_other_draft(screen: Screen, brief: Brief) -> None:
    _finish(_edit(screen, brief, right=False), brief, brief.copied)


@mistake(caught_by="colleague in Cc")
def forgets_the_cc(screen: Screen, brief: Brief) -> None:
    _finish(_edit(screen, brief), brief, None)


@mistake(caught_by="draft sent")
def types_over_the_text(screen: Screen, brief: Brief) -> None:
    page = _edit(screen, brief)
    page.field("Message").fill(brief.reference)
    page.address("Cc", brief.copied)
    page.send()
