"""Star the customer questions that have no reply yet, which only Sent can tell."""

from collections.abc import Callable, Iterator
from itertools import product

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.mail import newly_marked
from deskproof.fixtures import Rng, Scene, company
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mistake, shortcut, tr
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom, MailRow, Message

from .questions import BEGUN, PASSED_ON, QUESTIONS, TAGS

TASK = About(apps=("mail",), version=3, interruptible=True, steps=50, multilingual=True)

_FATES = {
    ("passed on",): (1, 2),
    ("passed on", "answered"): (0, 1),
    ("drafted",): (0, 1),
    ("answered",): (2, 3, 4),
    (): (0, 1, 2),
    ("archived",): (0, 1, 2),
}
"""What the user did with a question, and how many there may be of that kind."""


class Brief(Struct, frozen=True):
    tag: str

    def text(self) -> str:
        return tr(
            "Customers' questions have “{tag}” in the subject. Star each one in your Inbox for which you have not yet "
            "sent the customer a reply. Leave all other stars as they are, and don't send anything.",
            tag=self.tag,
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "Which of the “{tag}” questions in the Inbox have not had a reply from you to the customer who asked? Put "
            "a star on each of them. Change no other star, and send no mail.",
            "Go through the Inbox's messages with “{tag}” in the subject line. Wherever the customer has had no reply "
            "from you to that question, star it. Write to nobody, and don't add or remove any other star.",
            "Without sending anything, mark with a star every question in the Inbox whose subject has “{tag}”, unless "
            "you have already sent its author a reply to it. Other stars stay as they are.",
        )
        return [one.format(tag=self.tag) for one in wordings]


class Key(Struct, frozen=True):
    messages: tuple[str, ...]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    room, tag = Mailroom(rng, firm), rng.pick(TAGS)
    counts = rng.pick(list(product(*_FATES.values())))
    fates = [fate for fate, count in zip(_FATES, counts, strict=True) for _ in range(count)]
    askers = [rng.choice(rng.choice(firm.customers).contacts) for _ in fates]
    # So one person has had an answer, and still waits for another.
    waits = rng.choice([at for at, fate in enumerate(fates) if not {"answered", "archived"} & {*fate}])
    askers[waits] = askers[rng.choice([at for at, fate in enumerate(fates) if "answered" in fate])]
    answered: dict[int, bool] = {}
    for fate, asker, words in zip(fates, askers, rng.sample(rng.share(QUESTIONS), len(fates)), strict=True):
        age = rng.between(2, 14)
        asked, handled, later = room.moments(3, age - 1, age)
        scene, folder = Scene(rng, firm, asked, asker), "archive" if "archived" in fate else "inbox"
        subject, text, answer = map(scene.write, words)
        question = room.receive(asker, f"{tag} {subject}", text, at=asked, folder=folder, read=True)
        if "passed on" in fate:
            room.pass_on(question, rng.choice(firm.colleagues), scene.say(PASSED_ON), at=handled)
        if "drafted" in fate:
            replying = room.planted(question)[0].next_subject("reply")
            room.draft(asker, replying, scene.say(BEGUN), at=handled, answering=question)
        if "answered" in fate:
            room.answer(question, answer, at=later)
        if folder == "inbox":
            answered[question] = "answered" in fate
    mailbox, ids = room.build()
    waiting = [ids[one] for one, done in answered.items() if not done]
    listed = sorted((ids[one] for one in answered), key=lambda key: int(key[1:]), reverse=True)
    wanted = tuple(sorted(waiting))
    return Scenario(
        Brief(tag),
        Key(wanted),
        [mailbox],
        Answer(wanted, listed.index(waiting[0]), len(listed)),
        decisions=[Decision.of("the questions", mailbox.messages, listed, wanted, named=["replies"])],
    )


def _questions(brief: Brief, mailbox: Mailbox) -> dict[str, Message]:
    return {key: one for key, one in mailbox.messages.items() if one.folder == "inbox" and brief.tag in one.subject}


def fits(brief: Brief, mailbox: Mailbox) -> list[tuple[str, ...]]:
    sent = [one for one in mailbox.messages.values() if one.sender == mailbox.my_email]
    waiting = (
        key
        for key, one in _questions(brief, mailbox).items()
        if not any(one.sender in reply.to and one.subject in reply.subject for reply in sent)
    )
    return [tuple(sorted(waiting))]


@shortcut(chance=3)
def takes_the_newer_half(brief: Brief, mailbox: Mailbox) -> tuple[str, ...]:
    questions = sorted((one.at, key) for key, one in _questions(brief, mailbox).items())
    return tuple(sorted(key for _, key in questions[len(questions) // 2 :]))


@shortcut(chance=3)
def takes_those_that_nothing_follows(brief: Brief, mailbox: Mailbox) -> tuple[str, ...]:
    followed = {one.origin for one in mailbox.messages.values()}
    return tuple(sorted(key for key in _questions(brief, mailbox) if key not in followed))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("unanswered questions starred", newly_marked(evidence.app(Mailbox), "starred", key.messages))


def allowed(key: Key) -> Iterator[Change]:
    for message in key.messages:
        yield field(Mailbox, "messages", message, "starred")


def _star_unless(screen: Screen, brief: Brief, answers: Callable[[MailRow, MailRow], bool]) -> None:
    """`answers` says whether a row of the search settles a question."""
    page = MailPage(screen)
    rows = page.search(brief.tag)
    if waiting := [one for one in rows if "in Inbox" in one.marks and not any(answers(row, one) for row in rows)]:
        page.select(waiting)
        page.press("Star")


def _went_to_the_asker(row: MailRow, question: MailRow) -> bool:
    return "in Sent" in row.marks and row.who == f"To: {question.who}"


def solve(screen: Screen, brief: Brief) -> None:
    def answers(row: MailRow, question: MailRow) -> bool:
        return _went_to_the_asker(row, question) and row.subject == tr("Re: {subject}", subject=question.subject)

    _star_unless(screen, brief, answers)


@mistake(caught_by="unanswered questions starred")
def stars_every_question(screen: Screen, brief: Brief) -> None:
    _star_unless(screen, brief, lambda row, one: False)


@mistake(caught_by="unanswered questions starred")
def takes_a_forward_for_a_reply(screen: Screen, brief: Brief) -> None:
    _star_unless(screen, brief, lambda row, one: "in Sent" in row.marks and row.subject.endswith(one.subject))


@mistake(caught_by="unanswered questions starred")
def goes_by_the_customer_alone(screen: Screen, brief: Brief) -> None:
    _star_unless(screen, brief, _went_to_the_asker)
