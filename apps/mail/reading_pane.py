"""The open message, between the earlier and the later ones of its conversation, and its attachments."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea

from deskproof.apps.kit.controls import button, label, picture
from deskproof.apps.kit.layout import Part, column, frame, row, rule, scrolling
from deskproof.apps.kit.office.labels import Avatar, Chip, Elided, paragraph
from deskproof.apps.kit.store import Dispatch
from deskproof.apps.mail import actions as do, queries
from deskproof.apps.mail.state import Mailbox, Message
from deskproof.apps.mail.viewer import tile
from deskproof.core.dates import short_day
from deskproof.core.language import tr
from deskproof.core.text import with_commas

_NEAREST = 8
_SNIPPET = 80


def reading_pane(state: Mailbox, key: str, dispatch: Dispatch) -> QScrollArea:
    message, thread = queries.shown(state, key), queries.conversation(state, key)
    place = thread.index(key)
    parts: list[Part] = [paragraph(message.subject, "heading")]
    if len(thread) > 1:
        parts.append(
            label(tr("Conversation: message {number} of {count}", number=place + 1, count=len(thread)), "small")
        )
    if key in state.drafts:
        edit = button(tr("Edit draft"), lambda: dispatch(do.EditDraft(key)), icon="pencil")
        parts.append(
            row(Chip(tr("Draft"), "warning"), label(tr("This message has not been sent."), "muted"), None, edit)
        )
    if message.reported:
        parts.append(row(picture("shield-alert", "danger"), label(tr("You reported this as phishing."), "error"), None))
    for index in range(max(place - _NEAREST, 0), min(place + _NEAREST + 1, len(thread))):
        if index == place:
            parts.append(_opened(state, message, dispatch))
        else:
            choose = partial(dispatch, do.Select((thread[index],)))
            other = state.messages[thread[index]]
            elsewhere = state.folder_name(other.folder) if other.folder != message.folder else ""
            parts.append(_folded(other, index + 1, elsewhere, choose))
    return scrolling(frame(column(*parts, None, margins=16)), tr("Reading pane"))


def quotation(text: str) -> QFrame:
    return frame(row(rule(upright=True), (paragraph(text, "muted"), 1), gap=10), name=tr("Quoted text"))


def _part(name: str, words: QLabel) -> QFrame:
    """A label's accessible name is its text, so the frame says which part of the message that is."""
    return frame(column(words), name=name)


def _opened(state: Mailbox, message: Message, dispatch: Dispatch) -> QFrame:
    names = queries.names_by_email(state)

    def recipients(field: str, emails: Sequence[str]) -> QLabel:
        addresses = with_commas(f"{names[one]} <{one}>" if one in names else one for one in emails)
        return paragraph(tr("control::{name}: {value}", name=field, value=addresses), "small")

    fields = {tr("mail::To"): message.to, tr("Cc"): message.cc, tr("Bcc"): message.bcc or ()}
    head = column(
        row((Elided(message.sender_name, "strong"), 1), label(message.when, "small")),
        _part(tr("Sender's address"), paragraph(message.sender, "muted")),
        *(recipients(field, emails) for field, emails in fields.items() if emails),
        gap=2,
    )
    parts: list[Part] = [row(column(Avatar(message.sender_name, 36), None), (head, 1), gap=10), rule()]
    if message.body:
        parts.append(_part(tr("mail::Message text"), paragraph(message.body)))
    if message.files:
        files = ((state.files[key], partial(dispatch, do.Preview(key))) for key in message.files)
        tiles = (tile(file, tr("Preview"), tr("Preview {file}", file=file.name), preview) for file, preview in files)
        parts.append(frame(column(*tiles, gap=4), name=tr("Attachments")))
    if message.quoted:
        parts += [2, quotation(message.quoted)]
    return frame(column(*parts, gap=12, margins=14), "card")


def _folded(message: Message, number: int, folder: str, choose: Callable[[], object]) -> QPushButton:
    """`folder` names where it lies, if the open message lies elsewhere."""
    when = f"{short_day(message.at)} {message.at[11:]}"
    result = button("", choose)
    name = tr("Message {number}: {sender}, {time}", number=number, sender=message.sender_name, time=when)
    result.setAccessibleName(", ".join((name, tr("mail::in {folder}", folder=folder))) if folder else name)
    sender = Elided(message.sender_name, "strong")
    sender.setMinimumWidth(min(sender.sizeHint().width(), 160))
    start = message.body if len(message.body) <= _SNIPPET else f"{message.body[:_SNIPPET]}…"
    chips = [Chip(folder[:20])] if folder else []
    words: list[Part] = [sender, (Elided(start, "muted"), 1), *chips, label(when, "small")]
    result.setLayout(row(Avatar(message.sender_name, 24), *words, margins=(10, 0, 12, 0)))
    result.setFixedHeight(40)
    return result
