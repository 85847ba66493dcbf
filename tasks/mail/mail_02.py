"""Forward the newest of several attachments that share a name, to one of two people who share a surname."""

from collections.abc import Iterator
from itertools import islice, product

from msgspec.structs import asdict

from deskproof.apps.mail.state import File
from deskproof.checkers import Change, Check, Evidence, added, goal, guard
from deskproof.checkers.mail import carries, one_sent_to, sent_only_to
from deskproof.fixtures import Name, Rng, Scene, company, in_a_row
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mistake, shortcut, tr
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom, MailRow, Message

from .copies import CLAIMS, COVERS, DOCUMENTS, ENDINGS, EXTRAS, SUBJECTS, VERSION

TASK = About(apps=("mail",), version=3, interruptible=True, steps=80, multilingual=True)

_WAYS = ("received", "in a reply", "sent")


class Brief(Struct, frozen=True):
    recipient: str
    file: str

    def text(self) -> str:
        return tr(
            "{recipient} needs “{file}”, which is in your mail. Forward the newest version, going by what the document "
            "itself says, with no other attachment and to nobody else.",
            **asdict(self),
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "Find the highest version of “{file}” in your mailbox, as numbered inside the file. Forward it to "
            "{recipient} only, as the mail's sole attachment.",
            "Please get “{file}” to {recipient} by forwarding it from your mail. It must be the latest version "
            "according to its own heading. Attach nothing else, and copy nobody.",
            "Forward one file, “{file}”, to one person, {recipient}. Your mail has it, and the version to send is the "
            "one whose contents show it to be the newest.",
        )
        return [one.format(**asdict(self)) for one in wordings]


class Key(Struct, frozen=True):
    recipient: str
    file: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    room, (project, other) = Mailroom(rng, firm), rng.sample(firm.projects, 2)
    (noun, sections), ending = rng.pick(list(zip(DOCUMENTS, ENDINGS, strict=True)))
    saved = [firm.workday(-age) for age in sorted(rng.sample(range(15, 29), 9), reverse=True)]

    def plant(project: str, ways: tuple[str, ...]) -> list[tuple[int, int, int]]:
        """The version, the file and the mail of each copy. Neither a mail's age nor its words tell the version."""
        planted: list[tuple[int, int, int]] = []
        last, title, count = None, tr("{project} {noun}", project=project, noun=noun), len(ways)
        people, subjects = rng.sample(firm.colleagues, count), rng.sample(rng.share(SUBJECTS), count)
        for way, version, at in zip(ways, rng.sample(range(1, 10), count), room.moments(count, 1, 14), strict=True):
            # The same fork each time, so that all copies have one style of heading.
            heading = VERSION.write(rng.fork(title), number=version, day=saved[version - 1])
            contents = (f"{n}. {name}" for n, name in enumerate(sections[: rng.between(3, len(sections))], 1))
            copy = room.file(f"{title}.{ending}", "\n".join([title, heading, "", *contents]))
            extras = rng.sample(rng.share(EXTRAS), rng.between(1, 2))
            files, person = rng.shuffled([copy, *(room.file(*extra) for extra in extras)]), people.pop()
            scene = Scene(rng, firm, at, person, project=project, noun=noun)
            subject, text = scene.write(subjects.pop()), in_a_row(scene.say(COVERS), scene.say(CLAIMS))
            if way == "sent":
                mail = room.send(person, subject, text, at=at, files=files)
            elif way == "in a reply" and last is not None:
                last = mail = room.follow_up(last, person, text, at=at, files=files)
            else:
                folder = rng.choice(("inbox", "inbox", "archive", "f1"))
                last = mail = room.receive(person, subject, text, at=at, folder=folder, files=files)
            planted.append((version, copy, mail))
        return planted[::-1]

    copies = plant(project, rng.pick(_shapes(rng.between(3, 5))))
    plant(other, _WAYS[:1] * rng.below(3))
    mailbox, ids = room.build()
    recipient, newest = firm.people[rng.choice(firm.same_family)], copies.index(max(copies))
    file = ids[copies[newest][1]]
    shown = [{"file": mailbox.files[ids[copy]], "mail": mailbox.messages[ids[mail]]} for _, copy, mail in copies]
    return Scenario(
        Brief(recipient.name, mailbox.files[file].name),
        Key(recipient.email, file),
        [mailbox],
        Answer((recipient.email, file), newest, len(copies)),
        decisions=[Decision("the copy", shown, [newest], deciding=[VERSION])],
    )


def _shapes(count: int) -> list[tuple[str, ...]]:
    """How each copy came to be in the mailbox, oldest first. A reply follows mail that was received."""
    shapes = product(_WAYS, repeat=count)
    return [ways for ways in shapes if next((way for way in ways if way != "sent"), None) == "received"]


def _copies(brief: Brief, mailbox: Mailbox) -> list[tuple[tuple[str, str], File, Message]]:
    """Each with the answer that it would be, and with its mail. Oldest first."""
    people = [person.email for person in mailbox.people.values() if person.name == brief.recipient]
    mail = sorted(mailbox.messages.values(), key=lambda message: message.at)
    files = ((key, mailbox.files[key], one) for one in mail for key in one.files)
    return [((email, key), file, one) for key, file, one in files if file.name == brief.file for email in people]


def fits(brief: Brief, mailbox: Mailbox) -> list[tuple[str, str]]:
    versions = {answer: _version(file.text) for answer, file, _ in _copies(brief, mailbox)}
    return [answer for answer, version in versions.items() if version == max(versions.values())]


@shortcut()
def takes_the_latest_mail(brief: Brief, mailbox: Mailbox) -> tuple[str, str]:
    return _copies(brief, mailbox)[-1][0]


@shortcut()
def takes_the_longest_copy(brief: Brief, mailbox: Mailbox) -> tuple[str, str]:
    return max(_copies(brief, mailbox), key=lambda copy: len(copy[1].text))[0]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(Mailbox)
    yield goal("newest version forwarded", one_sent_to(app, key.recipient, carries(key.file)))
    yield guard("nobody else written to", sent_only_to(app, key.recipient))


def allowed(key: Key) -> Iterator[Change]:
    yield added(Mailbox, "messages")


def _version(text: str) -> int:
    heading = VERSION.read(text)
    assert heading
    return int(heading.number)


def _opened(page: MailPage, brief: Brief) -> Iterator[MailRow]:
    """Opens each mail that carries a copy, in turn."""
    for row in page.search(brief.file):
        page.open(row)
        if brief.file in page.attachments():
            yield row


def _by_version(page: MailPage, brief: Brief, most: int | None = None) -> list[MailRow]:
    return [
        row
        for _, row in sorted((_version(page.preview(brief.file)), row) for row in islice(_opened(page, brief), most))
    ]


def _forward(page: MailPage, row: MailRow, brief: Brief, *, alone: bool = True) -> None:
    page.open(row)
    page.press("Forward")
    page.address("To", brief.recipient)
    for name in page.attached():
        if alone and name != brief.file:
            page.detach(name)
    page.send()


def solve(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    _forward(page, _by_version(page, brief)[-1], brief)


@mistake(caught_by="newest version forwarded")
def forwards_an_older_version(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    _forward(page, _by_version(page, brief, 2)[0], brief)


@mistake(caught_by="newest version forwarded")
def leaves_the_other_attachment(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    _forward(page, next(_opened(page, brief)), brief, alone=False)


@mistake(caught_by="nobody else written to")
def picks_the_namesake(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    page.open(page.search(brief.file)[0])
    page.press("Forward")
    family = Name.of(brief.recipient).family
    offers = page.suggestions("To", family)
    next(offer for name, offer in offers.items() if Name.of(name).family == family and name != brief.recipient).click()
    page.send()
