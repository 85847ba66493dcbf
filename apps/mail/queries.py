"""What the window shows of a mailbox: lists, searches, counts and conversations."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import UNSET

from deskproof.apps.mail.state import Letter, Mailbox, Message, subject_prefix
from deskproof.core.dates import short_day
from deskproof.core.language import tr
from deskproof.core.office import SEPARATORS, emails_in
from deskproof.core.text import NARROW, matches, searchable, sortable, with_commas

Names = Mapping[str, str]


class Row(NamedTuple):
    message: Message
    who: str
    """The sender, or whom the user's own mail went to."""
    when: str
    folder: str
    """Its folder's name, where the list gathers from several."""
    answered: bool


class Doubts(NamedTuple):
    outsiders: tuple[str, ...]
    """People of other firms who would get an attachment."""
    strangers: tuple[str, ...]
    """Addresses that are not in the directory."""

    @property
    def everybody(self) -> set[str]:
        return {*self.outsiders, *self.strangers}


def names_by_email(state: Mailbox) -> Names:
    return {person.email: person.name for person in state.people.values()}


def own_folders(state: Mailbox) -> list[str]:
    return sorted(state.folders, key=lambda key: sortable(state.folders[key].name))


def unread_counts(state: Mailbox) -> Counter[str]:
    return Counter(message.folder for message in state.messages.values() if not message.read)


def arrivals(state: Mailbox, before: Mailbox) -> list[str]:
    """What others have sent since an earlier state, oldest first."""
    if state.messages is before.messages:
        return []
    new = (key for key in state.messages.keys() - before.messages.keys() if state.messages[key].folder != "sent")
    return sorted(new, key=lambda key: _age(key, state.messages[key]))


def arrival_notice(state: Mailbox, keys: Sequence[str]) -> str:
    if len(keys) > 1:
        return tr("mail::{count} new messages", count=len(keys))
    return tr("New mail from {name}", name=state.messages[keys[0]].sender_name) if keys else ""


def shown(state: Mailbox, key: str) -> Message:
    """A message, or a draft in the shape of one. A draft's recipients are as typed."""
    if key in state.messages:
        return state.messages[key]
    letter = state.drafts[key].letter
    origin = state.messages.get(letter.origin or "")
    return Message(
        folder="drafts",
        at=state.drafts[key].at,
        sender=state.my_email,
        sender_name=state.people[state.me].name,
        to=_entries(letter.to),
        cc=_entries(letter.cc),
        bcc=_entries(letter.bcc or "") or UNSET,
        subject=letter.subject.strip() or tr("(no subject)"),
        body=letter.body,
        quoted=origin.quotation(letter.kind) if origin else "",
        files=letter.files,
        thread=key,
    )


def rows(state: Mailbox) -> dict[str, Row]:
    """The open folder, or what the search finds in all of them, in the chosen order."""
    names, gathered = names_by_email(state), bool(state.query) or state.folder == "starred"
    found, replied_to = {}, answered(state)
    for key in (*state.messages, *state.drafts):
        message = shown(state, key)
        if _fits(state, message, names) if state.query else _in_folder(message, state.folder):
            day = tr("Today") if message.at[:10] == state.now[:10] else short_day(message.at)
            folder = state.folder_name(message.folder) if gathered else ""
            found[key] = Row(
                message, _who(state, message, names), f"{day} {message.at[11:]}", folder, key in replied_to
            )
    keys = sorted(found, key=lambda key: _age(key, found[key].message), reverse=state.order != "oldest")
    if state.order == "sender":
        keys.sort(key=lambda key: sortable(found[key].who))
    elif state.order == "subject":
        keys.sort(key=lambda key: sortable(_topic(found[key].message.subject)))
    return {key: found[key] for key in keys}


def conversation(state: Mailbox, key: str) -> list[str]:
    """The messages of its thread in any folder, oldest first. Trash and Junk each keep to themselves."""
    if key not in state.messages:
        return [key]
    place = _place(state.messages[key])
    keys = (other for other, message in state.messages.items() if _place(message) == place)
    return sorted(keys, key=lambda other: _age(other, state.messages[other]))


def answered(state: Mailbox) -> set[str]:
    """Others' messages to which the user has a reply. A forward or a draft is none."""
    me, table = state.my_email, state.messages
    own = (one for key, one in table.items() if one.sender == me and (state.marks_earlier_answers or key[0] == "s"))
    return {one.origin for one in own if one.kind == "reply" and one.origin in table and table[one.origin].sender != me}


def doubts(state: Mailbox, letter: Letter) -> Doubts:
    """Whom the app asks about before it sends the letter. Refuses recipients that cannot be read."""
    if not state.warns_of_outsiders:
        return Doubts((), ())
    typed = letter.to, letter.cc, letter.bcc or ""
    emails = dict.fromkeys(email for field in typed for email in emails_in(field, state.people))
    known = {person.email: person for person in state.people.values()}
    outsiders = (known[email].address for email in emails if email in known and state.is_outsider(known[email]))
    return Doubts(tuple(outsiders) if letter.files else (), tuple(email for email in emails if email not in known))


def file_size(size: int) -> str:
    return f"{max(size // 1000, 1)} kB" if size < 1_000_000 else f"{size // 1_000_000}.{size // 100_000 % 10} MB"


def _topic(subject: str) -> str:
    """Without what a forward and a reply put before it."""
    text = searchable(subject)
    for prefix in (subject_prefix("forward"), subject_prefix("reply")):
        text = text.removeprefix(prefix.casefold().translate(NARROW))
    return text


def _age(key: str, message: Message) -> tuple[str, int, str]:
    """Among the messages of one minute, the id decides."""
    return message.at, len(key), key


def _place(message: Message) -> tuple[str, str]:
    return message.thread, message.folder if message.folder in ("trash", "junk") else ""


def _entries(typed: str) -> tuple[str, ...]:
    entries = (entry.rpartition("<")[2].strip("> ") for entry in re.split(f"[{SEPARATORS}]", typed))
    return tuple(filter(None, entries))


def _who(state: Mailbox, message: Message, names: Names) -> str:
    if message.sender != state.my_email:
        return message.sender_name
    return tr("To: {names}", names=with_commas(names.get(email, email) for email in message.to) or tr("(nobody yet)"))


def _in_folder(message: Message, folder: str) -> bool:
    return message.starred and message.folder != "trash" if folder == "starred" else message.folder == folder


def _fits(state: Mailbox, message: Message, names: Names) -> bool:
    recipients = " ".join(f"{names.get(email, '')} {email}" for email in message.recipients)
    parts = {"from": message.address, "to": recipients, "subject": message.subject}
    marks = {"is:unread": not message.read, "is:starred": message.starred, "has:attachment": bool(message.files)}
    free: list[str] = []
    for term in _terms(state.query):
        part, colon, words = term.partition(":")
        if term in marks:
            if not marks[term]:
                return False
        elif not colon or part not in parts:
            free.append(term)
        elif not matches(words, parts[part]):
            return False
    return matches(" ".join(free), *parts.values(), message.body, *(state.files[key].name for key in message.files))


@lru_cache(maxsize=1)
def _terms(query: str) -> Sequence[str]:
    """`from:"Ann Lee"` is one term, and so is `from: ann`."""
    return re.findall(r'(?:(?:from|to|subject): ?)?(?:"[^"]*"|\S+)', searchable(query))
