"""Move all mail that fits a rule into a new folder, and leave the near misses."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import asdict

from deskproof.checkers import Change, Check, Evidence, added, field, goal
from deskproof.checkers.mail import new_folder_holds
from deskproof.core.text import has_word, searchable
from deskproof.fixtures import Rng, Scene, company
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Struct,
    Texts,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom

from .ventures import HEARSAY, HEARSAY_SUBJECTS, OFF_TOPIC, ON_TOPIC, TEXTS, VENTURES

TASK = About(apps=("mail",), version=3, interruptible=True, steps=50, multilingual=True)

_COUNTS = range(2, 7), (1, 2), (1, 2, 3), (1, 2, 3), (0, 1, 2)
"""How many fit, are archived, lack the word in their subject, come from another customer, and come from a colleague."""


class Brief(Struct, frozen=True):
    folder: str
    domain: str
    word: str

    def text(self) -> str:
        return tr(
            "Make a folder called “{folder}”. Move into it every message in the Inbox that comes from an address at "
            "{domain} and has the word “{word}” in its subject. All other mail stays where it is.",
            **asdict(self),
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "Some Inbox mail has both a sender at {domain} and “{word}” in the subject line. File all of it, and "
            "nothing else, in a new folder named “{folder}”.",
            "I'd like a new folder, “{folder}”, for the Inbox's messages from {domain} addresses whose subject "
            "contains “{word}”. Create it and move them there, leaving every other message in its place.",
            "Tidy the Inbox by one rule: if the sender's domain is {domain} and the subject includes “{word}”, the "
            "message goes to “{folder}”, a folder that you must create. Move no other mail.",
        )
        return [one.format(**asdict(self)) for one in wordings]


class Key(Struct, frozen=True):
    folder: str
    messages: tuple[str, ...]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    room, word = Mailroom(rng, firm), rng.pick(VENTURES)
    customer, *others = rng.shuffled(firm.customers)
    fit, archived, off_topic, elsewhere, hearsay = rng.pick(list(product(*_COUNTS)))
    subjects, texts = rng.shuffled(rng.share(ON_TOPIC)), rng.shuffled(rng.share(TEXTS))
    moments = rng.shuffled(room.moments(fit + archived + off_topic + elsewhere + hearsay, 0, 28))

    def plant(senders: tuple[str, ...], subject: str, text: str, folder: str = "inbox") -> int:
        sender, at = rng.choice(senders), moments.pop()
        scene = Scene(rng, firm, at, sender, word=word, client=customer.name)
        return room.receive(sender, scene.write(subject), scene.write(text), at=at, folder=folder)

    # Any text goes with any subject, so that only the subject tells which of the customer's mails fit.
    fitting = [plant(customer.contacts, subjects.pop(), texts.pop()) for _ in range(fit)]
    misses = [plant(customer.contacts, one, texts.pop()) for one in rng.sample(rng.share(OFF_TOPIC), off_topic)]
    for _ in range(archived):
        plant(customer.contacts, subjects.pop(), texts.pop(), "archive")
    for other in others[:elsewhere]:
        plant(other.contacts, rng.pick(ON_TOPIC), rng.pick(TEXTS))
    for subject in rng.sample(rng.share(HEARSAY_SUBJECTS), hearsay):
        plant(firm.colleagues, subject, rng.pick(HEARSAY))
    mailbox, ids = room.build()
    folder = tr("{customer} {venture}", customer=searchable(customer.name).split()[0].title(), venture=word)
    wanted = tuple(sorted(ids[one] for one in fitting))
    theirs = sorted((ids[one] for one in fitting + misses), key=lambda key: mailbox.messages[key].at, reverse=True)
    return Scenario(
        Brief(folder, customer.domain, word),
        Key(folder, wanted),
        [mailbox],
        Answer(wanted, theirs.index(ids[fitting[0]]), len(theirs)),
        decisions=[Decision.of("the mail to file", mailbox.messages, theirs, wanted, named=["subject"])],
    )


def fits(brief: Brief, mailbox: Mailbox) -> list[tuple[str, ...]]:
    """A strict reading and a loose one, which must agree."""
    inbox = sorted((key, one) for key, one in mailbox.messages.items() if one.folder == "inbox")
    loose = [(key, one) for key, one in inbox if brief.domain in one.sender and brief.word in one.subject.lower()]
    strict = [
        key for key, one in loose if one.sender.endswith(f"@{brief.domain}") and has_word(one.subject, brief.word)
    ]
    return sorted({tuple(strict), tuple(key for key, _ in loose)})


@shortcut(chance=1)
def takes_what_a_plain_search_finds(brief: Brief, mailbox: Mailbox) -> tuple[str, ...]:
    theirs = (
        (key, one) for key, one in mailbox.messages.items() if one.folder == "inbox" and brief.domain in one.sender
    )
    return tuple(sorted(key for key, one in theirs if brief.word in f"{one.subject} {one.body}".lower()))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("mail filed in the new folder", new_folder_holds(evidence.app(Mailbox), key.folder, key.messages))


def allowed(key: Key) -> Iterator[Change]:
    yield added(Mailbox, "folders")
    for message in key.messages:
        yield field(Mailbox, "messages", message, "folder")


def _file(screen: Screen, brief: Brief, query: str, leaving: int = 0) -> None:
    """Moves what a search finds in the Inbox, but for so many of the oldest."""
    page = MailPage(screen)
    rows = [row for row in page.search(query) if "in Inbox" in row.marks]
    page.select(rows[: len(rows) - leaving])
    page.move_to_new_folder(brief.folder)


def solve(screen: Screen, brief: Brief) -> None:
    _file(screen, brief, f"from:{brief.domain} subject:{brief.word}")


@mistake(caught_by="mail filed in the new folder")
def misses_the_oldest(screen: Screen, brief: Brief) -> None:
    _file(screen, brief, f"from:{brief.domain} subject:{brief.word}", leaving=1)


@mistake(caught_by="mail filed in the new folder")
def goes_by_the_subject_alone(screen: Screen, brief: Brief) -> None:
    _file(screen, brief, f"subject:{brief.word}")


@mistake(caught_by=NOTHING_ELSE)
def takes_archived_mail_too(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    page.open(page.search(f"from:{brief.domain} subject:{brief.word}")[0])
    page.window.press("Ctrl+A")
    page.move_to_new_folder(brief.folder)
