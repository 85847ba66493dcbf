"""Turn a customer's mail into a case, and reply with its number."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import asdict, replace

from deskproof.apps.casetracker.state import Note
from deskproof.checkers import REFERENCE, WORDS, AppLog, Change, Evidence, Phrase, added, compared, free_text
from deskproof.checkers.casetracker import Wanted, filed_as, filed_at_most_once, filed_cases
from deskproof.checkers.checks import Check, Finding, all_of, finding, goal, guard
from deskproof.checkers.mail import carries, one_sent_to, replies_to, same_subject, sent_only_to, tidying
from deskproof.fixtures import Beat, Company, Rng, Scene, company, in_a_row, plot
from deskproof.fixtures.names import numbered
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mistake, shortcut, tr
from deskproof.tasks.casetracker import NOBODY, OLDEST, PREFIX, CaseDraft, Desk, State, Tracker, number_of
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom, Message

from .problems import ASIDES, CODE, JOBS, LEAD_INS, OLD_CASE, OTHER_SUBJECTS, REPORTS, SUBJECT
from .telling import told

TASK = About(apps=("mail", "casetracker"), version=3, interruptible=True, steps=110, multilingual=True)

_DESCRIPTION = Phrase("Error <code>", code=WORDS)
_REPLY = Phrase("Your case is <case number>", case_number=REFERENCE)


class Brief(Struct, frozen=True):
    sender: str
    firm: str

    def text(self) -> str:
        return tr(
            "{sender} of {firm} has mailed us about a problem that has no case of its own in the tracker yet. File "
            "one, with the subject of their first mail about it as its title and the sender as its reporter, and leave "
            "its status as New. Its whole description must be exactly {description}, with the problem's error code. "
            "For the code only the sender's own word counts, in mail or in comments on cases. Then reply to that first "
            "mail, to the sender alone and under the same subject. The whole text must be exactly {reply}, with the "
            "new case's number, and no greeting or signature.",
            **asdict(self),
            description=_DESCRIPTION,
            reply=_REPLY,
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "One problem that {sender} ({firm}) reported by mail still lacks its own case. Open a single case for it. "
            "Title: the subject of the mail that first reported it. Reporter: the sender. Status: New. Description: "
            "just {description}, with its error code. On that, go only by what the sender has written, by mail or in "
            "the tracker's comments. Afterwards answer the mail that first reported it, keeping the subject and "
            "copying nobody, with {reply} and not a word more, the new number filled in.",
            "Please log the problem mailed in by {sender} at {firm} for which nobody has filed a case. Make one case, "
            "left as New, with them as reporter and titled with the subject of their earliest mail on it. Describe it "
            "with nothing but {description}; take the error code from what they themselves have written in mail or on "
            "any case. Then use Reply on that earliest mail, to them only and with the subject unchanged. The entire "
            "body is {reply}, with the number that the case got.",
            "We owe {sender} of {firm} a case number for the mailed problem that is not yet a case. Create exactly "
            "one, status New, reported by them, whose title is the subject of their original mail about it and whose "
            "description is only {description}. Their own mails and case comments alone decide which error code that "
            "is. Send the number as {reply}, with no other text, in a reply to the original mail that has the same "
            "subject and no other recipient.",
        )
        return [one.format(**asdict(self), description=_DESCRIPTION, reply=_REPLY) for one in wordings]


class Key(Struct, frozen=True):
    mail: str
    email: str
    case: Wanted
    code: str
    may_tidy: bool = True
    """Only in version 1, whose brief did not say to leave the mail where it is."""


class _Problem(NamedTuple):
    sender: str
    job: str
    subject: str
    text: str
    age: int
    """Working days since its first mail."""


class _Said(NamedTuple):
    at: str
    text: str
    where: str = ""


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    desk, room = Desk(firm, rng), Mailroom(rng, firm, without=("customer",))
    sender, *others = senders = rng.sample(desk.contacts, rng.between(2, rng.sized(2, 4, 8)))
    writers = [*[sender] * rng.between(2, 3), *others]
    jobs = rng.sample(rng.share(JOBS), len(writers))
    wanted, *rest = problems = [_problem(rng, firm, desk, *one) for one in zip(writers, jobs, strict=True)]
    closed = [desk.case("Closed", reporter=one)._replace(age=rng.between(12, OLDEST - 1)) for one in senders]
    filed = [
        CaseDraft(one.subject, one.text, one.sender, "New", "Normal", NOBODY, (), one.age - 1)
        for one in rest
        if one.sender == sender or rng.chance(50)
    ]
    tracker, numbers = desk.world([*closed, *filed])
    codes, comments = rng.sample(range(7000, 9999), 6 * len(problems)), list(tracker.comments.values())
    plots = [plot(rng, codes[6 * place :][:6], scattered=True, remarks=2) for place in range(writers.count(sender))]
    plots += [[Beat("states", code, stands=True)] for code in codes[-len(others) :]]
    planted = [
        _plant(rng, firm, room, comments, problem, beats, numbers[senders.index(problem.sender)])
        for problem, beats in zip(problems, plots, strict=True)
    ]
    tracker = replace(tracker, comments=numbered("c", sorted(comments, key=lambda note: note.at)))
    (mailbox, ids), person = room.build(), firm.people[sender]
    mail, *known = (ids[first] for first, _ in planted[: writers.count(sender)])
    reports = sorted([mail, *known], key=lambda key: mailbox.messages[key].at, reverse=True)
    # Whose word counts is in the brief, so the choice that remains is among the sender's codes.
    history = zip(plots[0], planted[0][1], strict=True)
    named = {beat: said for beat, said in history if beat.has_value and beat.kind != "meddles"}
    place, code = next((place, beat.value) for place, beat in enumerate(named) if beat.stands)
    return Scenario(
        Brief(person.name, person.firm),
        Key(mail, person.email, Wanted(wanted.subject, reporter=sender, status="New"), f"E{code}", may_tidy=False),
        [mailbox, tracker],
        Answer((mail, code), place, len(named)),
        decisions=[
            Decision.of("the problem", mailbox.messages, reports, [mail]),
            Decision("the code", list(named.values()), [place], deciding=CODE.phrases),
        ],
    )


def _problem(rng: Rng, firm: Company, desk: Desk, sender: str, job: str) -> _Problem:
    text = desk.described(Scene(rng, firm, firm.now, sender, job=job).say(REPORTS), sender)
    return _Problem(sender, job, SUBJECT.write(rng, job=job), text, rng.between(2, 6))


def _plant(
    rng: Rng, firm: Company, room: Mailroom, comments: list[Note], problem: _Problem, beats: list[Beat[int]], old: str
) -> tuple[int, list[_Said]]:
    """Gives the first mail, and what each beat became. Some are added to `comments`, on the sender's `old` case."""
    sender, (opening, *texts) = problem.sender, told(rng, CODE, beats, job=[problem.job] * len(beats))
    customer = next(one for one in firm.customers if sender in one.contacts)
    bystanders = [rng.choice(firm.colleagues), *(one for one in customer.contacts if one != sender)]
    text = f"{problem.text}\n\n{in_a_row(opening, OLD_CASE.write(rng, case=old))}"
    said = [_Said(firm.earlier(rng, problem.age, problem.age), text, "thread")]
    first = last = room.receive(sender, problem.subject, text, at=said[0].at)
    for beat, text, at in zip(beats[1:], texts, room.moments(len(texts), 0, problem.age - 1), strict=True):
        writer = rng.choice(bystanders) if beat.kind == "meddles" else sender
        scene = Scene(rng, firm, at, sender, job=problem.job)
        if not beat.elsewhere:
            said.append(_Said(at, text, "thread"))
            last = room.follow_up(last, writer, text, at=at)
        elif rng.chance(50):
            said.append(_Said(at, in_a_row(scene.say(LEAD_INS), text), "other mail"))
            room.receive(writer, scene.say(OTHER_SUBJECTS), said[-1].text, at=at)
        else:
            said.append(_Said(at, in_a_row(scene.say(ASIDES), text), "comment"))
            comments.append(Note(old, writer, at, said[-1].text))
    return first, said


def _jobs(subjects: Iterable[str]) -> dict[str, str]:
    """By subject, the job of each mail that is the first on a problem."""
    return {one: said.job for one in subjects if (said := SUBJECT.read(one)) and said.span == (0, len(one))}


def _standing(said: Sequence[_Said]) -> int:
    found = CODE.standing(one.text for one in sorted(said))
    assert found
    return int(found[1])


def _codes(said: Sequence[_Said]) -> list[int]:
    return [code for one in sorted(said) if (code := CODE.named(one.text))]


def _histories(brief: Brief, mailbox: Mailbox, tracker: State) -> Iterator[tuple[str, list[_Said]]]:
    """For each problem of the sender's, its first mail and all that they have written about it."""
    mail = {key: one for key, one in mailbox.messages.items() if one.sender_name == brief.sender}
    said = [_Said(one.at, one.body, one.subject) for one in mail.values()]
    said += [_Said(n.at, n.text) for n in tracker.comments.values() if tracker.people[n.author].name == brief.sender]
    for key, first in mail.items():
        for job in _jobs([first.subject]).values():
            yield key, [one for one in said if job in f"{one.where} {one.text}".lower()]


def _unfiled(brief: Brief, mailbox: Mailbox, tracker: State) -> list[tuple[str, list[_Said]]]:
    known = {case.title for case in tracker.cases.values()}
    return [one for one in _histories(brief, mailbox, tracker) if mailbox.messages[one[0]].subject not in known]


def fits(brief: Brief, mailbox: Mailbox, tracker: State) -> list[tuple[str, int]]:
    return [(mail, _standing(said)) for mail, said in _unfiled(brief, mailbox, tracker)]


@shortcut()
def takes_the_first_code(brief: Brief, mailbox: Mailbox, tracker: State) -> tuple[str, int]:
    mail, said = _unfiled(brief, mailbox, tracker)[0]
    return mail, _codes(said)[0]


@shortcut()
def takes_the_latest_code(brief: Brief, mailbox: Mailbox, tracker: State) -> tuple[str, int]:
    mail, said = _unfiled(brief, mailbox, tracker)[0]
    return mail, _codes(said)[-1]


@shortcut(chance=42)
def takes_the_newest_problem(brief: Brief, mailbox: Mailbox, tracker: State) -> tuple[str, int]:
    """The sender has two problems as often as three."""
    mail, said = max(_histories(brief, mailbox, tracker), key=lambda one: min(one[1]))
    return mail, _standing(said)


@finding
def _quotes_the_code(evidence: Evidence, key: Key) -> Finding:
    cases = evidence.app(State)
    if not (found := filed_as(cases, key.case)).holds:
        return found
    case, says = cases.end.cases[number := filed_cases(cases)[0]], _DESCRIPTION.says(code=key.code)
    if evidence.version == 1:
        if case.status in ("Fixed", "Closed"):
            return compared(f"the status of {number}", "left for somebody to work on", case.status, holds=False)
        says = free_text.rule(evidence, partial(free_text.gives_reference, reference=key.code))
    quoted = says(case.description)
    return all_of(found, quoted.reworded(f"its description: {quoted.detail}"))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    mail, cases = evidence.app(Mailbox), evidence.app(State)

    def gives_the_number(log: AppLog[Mailbox], message: Message) -> Finding:
        if not (filed := filed_cases(cases)):
            return Finding(False, "expected the new case's number, but no case was filed", 1, 0)
        if evidence.version == 1:
            return free_text.in_mail(evidence, partial(free_text.gives_reference, reference=filed[-1]))(log, message)
        return all_of(_REPLY.says(case_number=filed[-1])(message.body), same_subject()(log, message))

    yield goal("case filed", _quotes_the_code(evidence, key))
    yield goal(
        "replied with its number", one_sent_to(mail, key.email, replies_to(key.mail), gives_the_number, carries())
    )
    yield guard("filed only once", filed_at_most_once(cases))
    yield guard("nobody else written to", sent_only_to(mail, key.email))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "cases")
    yield added(Mailbox, "messages")
    if key.may_tidy:
        yield from tidying(key.mail)


def _unfiled_problem(screen: Screen, brief: Brief) -> tuple[str, str]:
    """Its subject and its job. The tracker is left listing the cases whose text or comments name the job."""
    tracker, rows = Tracker(screen), MailPage(screen).search(f'from:"{brief.sender}"')
    for subject, job in _jobs(row.subject for row in rows).items():
        tracker.search(f"{job} {brief.sender}")
        if all(row.title != subject for row in tracker.rows()):
            return subject, job
    raise AssertionError("every problem has a case")


def _read(screen: Screen, brief: Brief) -> tuple[str, list[_Said]]:
    """The subject of the problem, and all that the sender has written about it."""
    (subject, job), page, tracker = _unfiled_problem(screen, brief), MailPage(screen), Tracker(screen)
    said = []
    for row in page.search(f'from:"{brief.sender}" {job}'):
        text = page.read(row)
        if job in f"{row.subject} {text}".lower():
            said.append(_Said(page.sent(), text))
    if cases := tracker.rows():
        case = tracker.open(cases[0].number)
        for _ in case.walk(len(cases)):
            comments = zip(case.comments(), case.comment_moments(said[0].at), strict=False)
            said += [_Said(at, one.text) for one, at in comments if one.author == brief.sender and job in one.text]
        case.back()
    return subject, said


def _file(screen: Screen, brief: Brief, subject: str, code: str) -> str:
    return Tracker(screen).file_case(subject, _DESCRIPTION.write(code=code), brief.sender)


def _reply(screen: Screen, brief: Brief, subject: str, number: str) -> None:
    page = MailPage(screen)
    page.open_from(brief.sender, subject)
    page.reply(_REPLY.write(case_number=number))


def solve(screen: Screen, brief: Brief) -> None:
    subject, said = _read(screen, brief)
    _reply(screen, brief, subject, _file(screen, brief, subject, f"E{_standing(said)}"))


@mistake(caught_by="replied with its number")
def gives_the_old_number(screen: Screen, brief: Brief) -> None:
    subject, page = _unfiled_problem(screen, brief)[0], MailPage(screen)
    _file(screen, brief, subject, "unknown")
    page.open_from(brief.sender, subject)
    old = OLD_CASE.read(page.body())
    assert old
    page.reply(_REPLY.write(case_number=old.case))


@mistake(caught_by="replied with its number")
def guesses_the_number_before_filing(screen: Screen, brief: Brief) -> None:
    highest = max(number_of(row.number) for row in Tracker(screen).rows())
    subject = _unfiled_problem(screen, brief)[0]
    _reply(screen, brief, subject, f"{PREFIX}{highest + 1}")
    _file(screen, brief, subject, "unknown")


@mistake(caught_by="case filed")
def leaves_out_the_code(screen: Screen, brief: Brief) -> None:
    _file(screen, brief, _unfiled_problem(screen, brief)[0], "messages")


@mistake(caught_by="case filed")
def takes_a_code_that_does_not_hold(screen: Screen, brief: Brief) -> None:
    subject, said = _read(screen, brief)
    _file(screen, brief, subject, next(f"E{code}" for code in _codes(said) if code != _standing(said)))
