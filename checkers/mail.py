"""Findings about Harbour Mail.

A task says what a sent mail must be like by handing tests to `one_sent` or `one_sent_to`:

    one_sent_to(app, email, replies_to(key.request), same_subject(), says(REPLY.says(case_number="CS-1042")))
"""

from collections.abc import Callable, Collection, Iterable, Sequence

import msgspec

from deskproof.apps.mail.actions import Send
from deskproof.apps.mail.state import Mailbox, Message
from deskproof.checkers.changes import Change, field
from deskproof.checkers.checks import Finding, all_of, finding
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.phrases import Says, is_worded
from deskproof.checkers.state import compared, exactly
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, shown
from deskproof.core.dates import short_day
from deskproof.core.patch import split
from deskproof.core.records import Entry, moment
from deskproof.core.text import searchable

Log = AppLog[Mailbox]
Test = Callable[[Log, Message], Finding]
"""Judges one sent mail, for `one_sent` or `one_sent_to`."""


def sent(log: Log) -> list[tuple[Entry, Message]]:
    """Each mail as it left, whatever became of the copy in Sent. Call it within a `finding`."""
    found = []
    for entry, _ in log.taken(Send):
        for step in entry.patch:
            if step.op == "add" and split(step.path)[:-1] == ["messages"]:
                try:
                    found.append((entry, msgspec.convert(step.value, Message)))
                except msgspec.ValidationError as error:
                    raise log.damage(f"not a message: {error}", entry.seq) from None
    return found


@finding
def one_sent(log: Log, *tests: Test) -> Finding:
    """Just one mail was sent in all, and it passes the tests."""
    return _just_one(log, [message for _, message in sent(log)], "", tests)


@finding
def one_sent_to(log: Log, email: str, *tests: Test) -> Finding:
    """Just one mail had this address in To, Cc or Bcc, and it passes the tests."""
    return _just_one(log, [one for _, one in sent(log) if email in one.recipients], f" to {email}", tests)


@finding
def sent_only_to(log: Log, *emails: str) -> Finding:
    """For a guard: no mail went to any other address, Bcc included. With none given, no mail went at all."""
    mails = sent(log)
    data = set(emails), {email for _, message in mails for email in message.recipients}
    for entry, message in mails:
        if others := [email for email in message.recipients if email not in emails]:
            expected = f"mail to {listed(emails)} alone" if emails else "no mail sent"
            hidden = [email for email in others if email in (message.bcc or ())]
            whither = shown(others) + (f" (in Bcc: {listed(hidden)})" if hidden else "")
            return Finding(
                False,
                f"expected {expected}; {shown(message.subject)} went to {whither} at {moment(entry)}",
                *data,
            )
    return Finding(True, "no mail went to anybody else" if emails else "no mail was sent", *data)


def addressed(to: Collection[str], cc: Collection[str] = (), bcc: Collection[str] = ()) -> Test:
    """The mail has just these addresses in To, just these in Cc, and just these in Bcc."""

    def test(log: Log, message: Message) -> Finding:
        hidden = [exactly("Bcc", bcc, message.bcc or ())] if bcc or message.bcc else []
        return all_of(exactly("To", to, message.to), exactly("Cc", cc, message.cc), *hidden)

    return test


def replies_to(key: str) -> Test:
    """The mail is a reply to the message with this id."""

    def test(log: Log, message: Message) -> Finding:
        wanted = f"a reply to {_described(log, key)}"
        if message.kind == "reply" and message.origin == key:
            return Finding(True, f"it is {wanted}", wanted, wanted)
        relation = "a reply to" if message.kind == "reply" else "a forward of"
        found = f"{relation} {_described(log, message.origin)}" if message.origin else "a new message"
        return Finding(False, f"expected {wanted}, found {found}", wanted, found)

    return test


def titled(subject: str) -> Test:
    """The mail has this subject."""
    return lambda log, one: compared("Subject", subject, one.subject, is_worded(one.subject, subject))


def same_subject() -> Test:
    """A reply or a forward has the subject of its origin, with its "Re:" or without. So it says nothing of its own."""

    def test(log: Log, message: Message) -> Finding:
        key = message.origin or ""
        if (origin := log.start.messages.get(key) or log.end.messages.get(key)) is None:
            return Finding(False, "expected a reply or a forward; it is neither")
        subject = origin.next_subject(message.kind)
        bare = message.subject != subject and is_worded(message.subject, origin.subject)
        return titled(origin.subject if bare else subject)(log, message)

    return test


def says(judge: Says) -> Test:
    """`judge` gets the user's own words, and nothing that the mail quotes or forwards."""
    return lambda log, message: judge(message.body)


def keeps(passages: Sequence[str]) -> Test:
    """The text begins with these, in this order and with nothing between them."""

    def test(log: Log, message: Message) -> Finding:
        rest = folded(message.body)
        for passage in passages:
            if not rest.startswith(folded(passage)):
                return Finding(
                    False,
                    f"expected {shown(passage)} kept in its place; the text is {shown(message.body)}",
                    passages,
                    message.body,
                )
            rest = rest.removeprefix(folded(passage)).lstrip()
        return Finding(True, "the earlier text is kept", passages, message.body)

    return test


def carries(*files: str) -> Test:
    """These attachments and no others."""

    def test(log: Log, message: Message) -> Finding:
        def name(key: str) -> str:
            """Copies may share a name, so each goes by the message that brought it."""
            source = next((other for other, one in log.start.messages.items() if key in one.files), None)
            file = shown(log.end.files[key].name)
            return f"{file} of {_described(log, source)}" if source else file

        return exactly("attachments", files, message.files, name)

    return test


@finding
def draft_gone(log: Log, key: str) -> Finding:
    subject = shown(log.start.drafts[key].subject)
    if key in log.end.drafts:
        return Finding(False, f"expected the draft {subject} sent; it is still in Drafts", "gone", "in Drafts")
    return Finding(True, f"the draft {subject} has left Drafts", "gone", "gone")


@finding
def new_folder_holds(log: Log, name: str, keys: Iterable[str]) -> Finding:
    """A folder of this name was created, and holds just the messages with these ids."""
    made = {key: folder.name for key, folder in log.end.folders.items() if key not in log.start.folders}
    for folder, found in made.items():
        if searchable(found) == searchable(name):
            inside = (key for key, message in log.end.messages.items() if message.folder == folder)
            return exactly(f"in {shown(found)}", keys, inside, lambda key: _described(log, key))
    return Finding(
        False,
        f"expected a new folder {shown(name)}; new folders: {shown(sorted(made.values()))}",
        name,
        sorted(made.values()),
    )


@finding
def newly_marked(log: Log, mark: str, keys: Iterable[str]) -> Finding:
    """Just these messages have gained the mark `starred` or `reported`."""
    before, after = (
        {key for key, one in state.messages.items() if getattr(one, mark)} for state in (log.start, log.end)
    )
    return exactly(mark, keys, after - before, lambda key: _described(log, key))


def tidying(key: str) -> list[Change]:
    """For `allowed`: the message may be filed and starred."""
    return [field(Mailbox, "messages", key, name) for name in ("folder", "starred")]


def _just_one(log: Log, messages: Sequence[Message], whither: str, tests: Sequence[Test]) -> Finding:
    if len(messages) != 1:
        found = f"{len(messages)}: {shown([one.subject for one in messages])}" if messages else "none"
        return Finding(False, f"expected one mail sent{whither}, found {found}", 1, len(messages))
    went = Finding(True, f"{shown(messages[0].subject)} was sent{whither}")
    return all_of(went, *(test(log, messages[0]) for test in tests))


def _described(log: Log, key: str) -> str:
    message = log.start.messages.get(key) or log.end.messages.get(key)
    if message is None:
        return "a deleted message"
    return f"{shown(message.subject)} ({message.sender_name}, {short_day(message.at)} {message.at[11:]})"
