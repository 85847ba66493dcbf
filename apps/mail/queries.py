"""What the window shows of a mailbox: lists, searches, counts and conversations."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import UNSET

from deskproof.apps.mail.state import Mailbox, Message
from deskproof.core.dates import short_day
from deskproof.core.text import matches, searchable

Names = Mapping[str, str]


class Row(NamedTuple):
    message: Message
    who: str
    """The sender, or whom the user's own mail went to."""
    when: str
    folder: str
    """Its folder's name, where the list gathers from several."""


def names_by_email(state: Mailbox) -> Names:
    return {person.email: person.name for person in state.people.values()}


def own_folders(state: Mailbox) -> list[str]:
    return sorted(state.folders, key=lambda key: searchable(state.folders[key].name))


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
        return f"{len(keys)} new messages"
    return f"New mail from {state.messages[keys[0]].sender_name}" if keys else ""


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
        subject=letter.subject.strip() or "(no subject)",
        body=letter.body,
        quoted=origin.quotation(letter.kind) if origin else "",
        files=letter.files,
        thread=key,
    )


def rows(state: Mailbox) -> dict[str, Row]:
    """The open folder, or what the search finds in all of them, in the chosen order."""
    names, gathered = names_by_email(state), bool(state.query) or state.folder == "starred"
    found = {}
    for key in (*state.messages, *state.drafts):
        message = shown(state, key)
        if _fits(state, message, names) if state.query else _in_folder(message, state.folder):
            day = "Today" if message.at[:10] == state.now[:10] else short_day(message.at)
            folder = state.folder_name(message.folder) if gathered else ""
            found[key] = Row(message, _who(state, message, names), f"{day} {message.at[11:]}", folder)
    keys = sorted(found, key=lambda key: _age(key, found[key].message), reverse=state.order != "oldest")
    if state.order == "sender":
        keys.sort(key=lambda key: searchable(found[key].who))
    elif state.order == "subject":
        keys.sort(key=lambda key: searchable(found[key].message.subject).removeprefix("fwd: ").removeprefix("re: "))
    return {key: found[key] for key in keys}


def conversation(state: Mailbox, key: str) -> list[str]:
    """The messages of its thread that lie in the same folder, oldest first."""
    if key not in state.messages:
        return [key]
    place = state.messages[key].thread, state.messages[key].folder
    keys = (other for other, message in state.messages.items() if (message.thread, message.folder) == place)
    return sorted(keys, key=lambda other: _age(other, state.messages[other]))


def file_size(size: int) -> str:
    return f"{max(size // 1000, 1)} kB" if size < 1_000_000 else f"{size // 1_000_000}.{size // 100_000 % 10} MB"


def _age(key: str, message: Message) -> tuple[str, int, str]:
    """Among the messages of one minute, the id decides."""
    return message.at, len(key), key


def _entries(typed: str) -> tuple[str, ...]:
    entries = (entry.rpartition("<")[2].strip("> ") for entry in typed.replace(";", ",").split(","))
    return tuple(filter(None, entries))


def _who(state: Mailbox, message: Message, names: Names) -> str:
    if message.sender != state.my_email:
        return message.sender_name
    return f"To: {', '.join(names.get(email, email) for email in message.to) or '(nobody yet)'}"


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


def _terms(query: str) -> list[str]:
    """`from:"Ann Lee"` is one term, and so is `from: ann`."""
    return re.findall(r'(?:(?:from|to|subject): ?)?(?:"[^"]*"|\S+)', searchable(query))
