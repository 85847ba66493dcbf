"""Deeds in Harbour Mail. A person is a full name from the directory, or an address."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from deskproof.apps.mail.actions_writing import sending
from deskproof.apps.mail.state import Letter, Mailbox, Message
from deskproof.checkers.checks import Finding, all_of
from deskproof.checkers.mail import Log, carries, same_subject, sent
from deskproof.checkers.state import Path, compared, exactly
from deskproof.core.patch import split
from deskproof.core.rules import Action
from deskproof.tasks.days.deeds.deed import Deed, Traces
from deskproof.tasks.days.notes import Note
from deskproof.tasks.days.readers.mail import MailOnScreen, message_id
from deskproof.tasks.days.texts import Text
from deskproof.tasks.pages.mail import MailPage
from deskproof.tasks.screen import Screen

_ADDRESSES: "WeakKeyDictionary[Log, dict[str, str]]" = WeakKeyDictionary()


def sent_mails(log: Log) -> Traces:
    """As they left. One that was deleted for good stays, and `nothing else changed` counts it."""
    return {
        next(path for step in entry.patch if (path := tuple(split(step.path)))[0] == "messages"): message
        for entry, message in sent(log)
    }


def writings(log: Log) -> Iterable[str]:
    return (text for _, one in sent(log) for text in (*one.recipients, one.subject, one.body))


def _addressed(log: Log, mail: Message, *fields: tuple[str, ...]) -> Finding:
    """`fields` are the people of To, Cc and Bcc."""
    found = zip(("To", "Cc", "Bcc"), (*fields, (), ()), (mail.to, mail.cc, mail.bcc or ()), strict=False)
    return all_of(*(exactly(name, _emails(log, people), there) for name, people, there in found))


def _emails(log: Log, people: tuple[str, ...]) -> tuple[str, ...]:
    known = _ADDRESSES.get(log) or _ADDRESSES.setdefault(log, {p.name: p.email for p in log.start.people.values()})
    return tuple(known.get(one) or one.lower() for one in people)


def _typed(people: tuple[str, ...]) -> str:
    """The last comma finishes the last name, whose suggestions would lie over the next field."""
    return "".join(f"{one}, " for one in people)


class SendMail(Deed, frozen=True):
    """A new mail with no attachment."""

    app = "mail"
    traces = staticmethod(sent_mails)

    to: tuple[str, ...]
    subject: Text
    text: Text
    cc: tuple[str, ...] = ()
    bcc: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"a mail “{self.subject}” to {', '.join(self.to)}"

    def resembles(self, log: Log, path: Path, trace: Message) -> bool:
        to_them = not set(trace.recipients).isdisjoint(_emails(log, self.to))
        return trace.kind == "new" and (to_them or bool(self.subject.judge(trace.subject).holds))

    def judge(self, log: Log, path: Path, trace: Message) -> Finding:
        words = self.subject.judge(trace.subject), self.text.judge(trace.body)
        return all_of(_addressed(log, trace, self.to, self.cc, self.bcc), *words, carries()(log, trace))

    def perform(self, screen: Screen) -> None:
        to, cc, bcc = map(_typed, (self.to, self.cc, self.bcc))
        MailPage(screen).compose(to, str(self.subject), str(self.text), cc=cc, bcc=bcc)

    def actions(self, state: Mailbox) -> list[Action]:
        return sending(state, self._letter())

    def _letter(self) -> Letter:
        letter = Letter(", ".join(self.to), ", ".join(self.cc), str(self.subject), str(self.text))
        return replace(letter, bcc=", ".join(self.bcc)) if self.bcc else letter


class ReplyByMail(Deed, frozen=True):
    """A reply to the sender of a mail alone. It may answer any mail of that conversation."""

    app = "mail"
    traces = staticmethod(sent_mails)

    to: Note
    text: Text

    def __str__(self) -> str:
        return f"a reply to “{self.to.where}” from {self.to.author}"

    def resembles(self, log: Log, path: Path, trace: Message) -> bool:
        first = log.start.messages.get(trace.thread)
        if trace.kind != "reply" or first is None:
            return False
        if self.to.where.startswith("Re: "):
            return trace.thread == log.start.messages[message_id(log.start, self.to)].thread
        return (first.at, first.body) == (self.to.sent, self.to.text)

    def judge(self, log: Log, path: Path, trace: Message) -> Finding:
        bare = same_subject()(log, trace), carries()(log, trace)
        return all_of(self.text.judge(trace.body), _addressed(log, trace, (self.to.address,)), *bare)

    def perform(self, screen: Screen) -> None:
        MailOnScreen(screen).open(self.to)
        MailPage(screen).reply(str(self.text))

    def actions(self, state: Mailbox) -> list[Action]:
        subject = state.messages[key := message_id(state, self.to)].next_subject("reply")
        return sending(state, Letter(self.to.address, "", subject, str(self.text), kind="reply", origin=key))


class ForwardMail(Deed, frozen=True):
    """Passes a mail on with its attachments, under a text of the user's."""

    app = "mail"
    traces = staticmethod(sent_mails)

    mail: Note
    to: tuple[str, ...]
    text: Text

    def __str__(self) -> str:
        return f"a forward of “{self.mail.where}” to {', '.join(self.to)}"

    def resembles(self, log: Log, path: Path, trace: Message) -> bool:
        to_them = not set(trace.recipients).isdisjoint(_emails(log, self.to))
        return trace.kind == "forward" and (to_them or trace.origin == message_id(log.start, self.mail))

    def judge(self, log: Log, path: Path, trace: Message) -> Finding:
        origin = log.start.messages[key := message_id(log.start, self.mail)]
        return all_of(
            compared("whether it forwards that very mail", True, trace.origin == key, trace.origin == key),
            _addressed(log, trace, self.to),
            self.text.judge(trace.body),
            same_subject()(log, trace),
            carries(*origin.files)(log, trace),
        )

    def perform(self, screen: Screen) -> None:
        MailOnScreen(screen).open(self.mail)
        page = MailPage(screen)
        page.press("Forward")
        page.field("To").fill(_typed(self.to))
        page.field("Message").fill(str(self.text))
        page.send()

    def actions(self, state: Mailbox) -> list[Action]:
        origin = state.messages[key := message_id(state, self.mail)]
        subject = origin.next_subject("forward")
        return sending(state, Letter(", ".join(self.to), "", subject, str(self.text), origin.files, "forward", key))
