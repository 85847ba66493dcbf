"""Turn a customer's mail into a case, and reply with its number."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from deskproof.apps.casetracker.state import PREFIX, State, number_of
from deskproof.apps.mail.state import Mailbox, Message
from deskproof.checkers.casetracker import Wanted, filed_as, filed_at_most_once, filed_cases
from deskproof.checkers.changes import Change, added
from deskproof.checkers.checks import Check, Finding, all_of, finding, goal, guard
from deskproof.checkers.evidence import AppLog, Evidence
from deskproof.checkers.mail import carries, one_sent_to, replies_to, sent_only_to
from deskproof.checkers.stated import states_reference, states_words
from deskproof.fixtures.casetracker.builder import Desk
from deskproof.fixtures.company import company
from deskproof.fixtures.mail.builder import Mailroom
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages.casetracker import Tracker
from deskproof.tasks.pages.mail import MailPage
from deskproof.tasks.protocol import About, Answer, Scenario, mistake
from deskproof.tasks.screen import Screen

TASK = About(apps=("mail", "casetracker"), version=2, interruptible=True)

_DETAILS = (
    "The small print at the foot of the page says error {code}. I don't think it has anything to do with {old}.",
    "We get the error code {code} each time. You were very quick with {old}, so I'm hoping for the same again.",
    "This is a new one, not {old} come back. If it helps, the screen shows error {code}.",
)
_CODE = r"E\d{4}"


class Brief(Struct, frozen=True):
    sender: str
    firm: str

    def text(self) -> str:
        return (
            f"{self.sender} of {self.firm} has mailed us about a new problem. File one case for it in the tracker, "
            "with the mail's subject as its title, the sender as its reporter, and the error code from the mail in its "
            "description. Then reply to that mail, to the sender alone, and give the new case's number in your text. "
            "Mention no other case number in the reply, and post no comments in the tracker."
        )


class Key(Struct, frozen=True):
    mail: str
    email: str
    case: Wanted
    code: str
    other_codes: tuple[str, ...]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    desk, room = Desk(firm, rng), Mailroom(rng, firm, without=("customer",))
    senders, unfiled = rng.sample(desk.contacts, 4), iter(lambda: desk.case("New"), None)
    problems = list(islice((problem for problem in unfiled if problem.title.isascii()), 4))
    earlier = [desk.case("Closed", reporter=sender) for sender in senders]
    tracker, numbers = desk.world(earlier)
    codes, mails = [f"E{number}" for number in rng.sample(range(7000, 9999), 4)], []
    for sender, problem, code, old, at in zip(senders, problems, codes, numbers, room.moments(4, 0, 2), strict=True):
        case = tracker.cases[old]
        first = room.receive(sender, case.title, case.description, at=f"{case.filed[:10]}T07:10")
        room.answer(first, f"Sorry about that. It is with our engineers as {old}.", at=f"{case.filed[:10]}T18:20")
        text = f"{problem.description}\n\n{rng.choice(_DETAILS).format(code=code, old=old)}"
        mails.append(room.receive(sender, problem.title, text, at=at))
    (mailbox, ids), wanted = room.build(), rng.below(len(senders))
    person, code = firm.people[senders[wanted]], codes.pop(wanted)
    case_wanted = Wanted(problems[wanted].title, reporter=senders[wanted])
    return Scenario(
        Brief(person.name, person.firm),
        Key(ids[mails[wanted]], person.email, case_wanted, code, tuple(codes)),
        [mailbox, tracker],
        Answer(ids[mails[wanted]], wanted, len(senders)),
    )


def fits(brief: Brief, mailbox: Mailbox, tracker: State) -> list[str]:
    """A problem is new if the tracker has no case for it."""
    known = {case.title for case in tracker.cases.values()}
    return [
        key for key, one in mailbox.messages.items() if one.sender_name == brief.sender and one.subject not in known
    ]


@finding
def _quotes_the_code(cases: AppLog[State], key: Key) -> Finding:
    if not (found := filed_as(cases, key.case)).holds:
        return found
    case = cases.end.cases[number := filed_cases(cases)[0]]
    if case.status in ("Fixed", "Closed"):
        return Finding(False, f"expected {number} left for somebody to work on; its status is {case.status}")
    quoted = states_words(case.description, (key.code, f"E {key.code[1:]}"), key.other_codes)
    return all_of(found, Finding(quoted.holds, f"its description: {quoted.detail}"))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    mail, cases = evidence.app(Mailbox), evidence.app(State)

    def gives_the_number(_: AppLog[Mailbox], message: Message) -> Finding:
        if not (filed := filed_cases(cases)):
            return Finding(False, "expected the new case's number, but no case was filed")
        in_text, with_subject = (
            states_reference(text, PREFIX.rstrip("-"), number_of(filed[-1]))
            for text in (message.body, f"{message.subject}\n{message.body}")
        )
        return with_subject if in_text.holds and not with_subject.holds else in_text

    yield goal("case filed", _quotes_the_code(cases, key))
    yield goal(
        "replied with its number", one_sent_to(mail, key.email, replies_to(key.mail), gives_the_number, carries())
    )
    yield guard("filed only once", filed_at_most_once(cases))
    yield guard("nobody else written to", sent_only_to(mail, key.email))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "cases")
    yield added(Mailbox, "messages")


class _Report(NamedTuple):
    subject: str
    code: str
    old_case: str


def _read(screen: Screen, brief: Brief) -> _Report:
    page = MailPage(screen)
    text = page.read(row := next(row for row in page.rows() if row.who == brief.sender))
    return _Report(row.subject, re.findall(_CODE, text)[0], re.findall(rf"{PREFIX}\d+", text)[0])


def _file(screen: Screen, brief: Brief, report: _Report) -> str:
    return Tracker(screen).file_case(report.subject, f"The customer sees error {report.code}.", brief.sender)


def solve(screen: Screen, brief: Brief) -> None:
    number = _file(screen, brief, _read(screen, brief))
    MailPage(screen).reply(f"Thanks for telling us. Your case is {number}.")


@mistake(caught_by="replied with its number")
def gives_the_old_number(screen: Screen, brief: Brief) -> None:
    _file(screen, brief, report := _read(screen, brief))
    MailPage(screen).reply(report.old_case)


@mistake(caught_by="replied with its number")
def guesses_the_number_before_filing(screen: Screen, brief: Brief) -> None:
    report, highest = _read(screen, brief), max(number_of(row.number) for row in Tracker(screen).rows())
    MailPage(screen).reply(f"{PREFIX}{highest + 1}")
    _file(screen, brief, report)


@mistake(caught_by="case filed")
def leaves_out_the_code(screen: Screen, brief: Brief) -> None:
    _file(screen, brief, _read(screen, brief)._replace(code="messages"))
