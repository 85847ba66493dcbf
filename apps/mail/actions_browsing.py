"""Looking around, and opening and closing forms and questions."""

from collections.abc import Sequence

from msgspec.structs import replace

from deskproof.apps.mail.state import STANDARD_FOLDERS, Mailbox, NamingFolder, Order, Previewing, Question
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, lookup

BROWSING = Rules()


class OpenFolder(Action, frozen=True):
    folder: str


class Search(Action, frozen=True):
    query: str


class Sort(Action, frozen=True):
    order: Order


class Select(Action, frozen=True):
    messages: tuple[str, ...]


class MarkRead(Action, frozen=True):
    messages: tuple[str, ...]
    read: bool


class Preview(Action, frozen=True):
    file: str


class TurnPage(Action, frozen=True):
    page: int
    """Of the file in the viewer, from 1."""


class NameFolder(Action, frozen=True):
    folder: str | None = None
    messages: tuple[str, ...] = ()


class AskToReport(Action, frozen=True):
    messages: tuple[str, ...]


class AskToDelete(Action, frozen=True):
    messages: tuple[str, ...]


class CloseForm(Action, frozen=True):
    pass


class CloseQuestion(Action, frozen=True):
    pass


def with_messages(state: Mailbox, keys: Sequence[str], **fields: object) -> Mailbox:
    if not keys:
        raise Refused(tr("Select a message first."))
    after = {key: replace(lookup(state.messages, key, "message"), **fields) for key in keys}
    differing = {key: message for key, message in after.items() if message != state.messages[key]}
    return replace(state, messages=state.messages | differing) if differing else state


def closed(state: Mailbox) -> Mailbox:
    return replace(state, form=None, question=None)


def listed(state: Mailbox, keys: Sequence[str]) -> tuple[str, ...]:
    """Ids of messages or drafts, each once."""
    if any(key not in state.messages and key not in state.drafts for key in keys):
        raise Refused(tr("There is no such message."))
    return tuple(dict.fromkeys(keys))


@BROWSING.add
def open_folder(state: Mailbox, action: OpenFolder) -> Mailbox:
    if action.folder not in STANDARD_FOLDERS:
        lookup(state.folders, action.folder, "folder")
    return replace(state, folder=action.folder, query="", selected=())


@BROWSING.add
def search(state: Mailbox, action: Search) -> Mailbox:
    return replace(state, query=action.query.strip()[:200], selected=())


@BROWSING.add
def sort(state: Mailbox, action: Sort) -> Mailbox:
    return replace(state, order=action.order)


@BROWSING.add
def select(state: Mailbox, action: Select) -> Mailbox:
    keys = listed(state, action.messages)
    opened = len(keys) == 1 and keys[0] in state.messages
    return replace(with_messages(state, keys, read=True) if opened else state, selected=keys)


@BROWSING.add
def mark_read(state: Mailbox, action: MarkRead) -> Mailbox:
    return with_messages(state, action.messages, read=action.read)


@BROWSING.add
def preview(state: Mailbox, action: Preview) -> Mailbox:
    lookup(state.files, action.file, "file")
    return replace(closed(state), form=Previewing(action.file))


@BROWSING.add
def turn_page(state: Mailbox, action: TurnPage) -> Mailbox:
    if not isinstance(state.form, Previewing):
        raise Refused(tr("Preview a file first."))
    file = state.files[state.form.file]
    if file.scanning:
        raise Refused(tr("This file is still being checked."))
    if not 1 <= action.page <= len(file.pages or ()):
        raise Refused(tr("There is no such page."))
    return replace(state, form=replace(state.form, page=action.page))


@BROWSING.add
def name_folder(state: Mailbox, action: NameFolder) -> Mailbox:
    if action.folder is not None:
        lookup(state.folders, action.folder, "folder of your own")
    return replace(closed(state), form=NamingFolder(action.folder, listed(state, action.messages)))


@BROWSING.add
def ask_to_report(state: Mailbox, action: AskToReport) -> Mailbox:
    return replace(state, question=Question("report", listed(state, action.messages)))


@BROWSING.add
def ask_to_delete(state: Mailbox, action: AskToDelete) -> Mailbox:
    return replace(state, question=Question("delete", listed(state, action.messages)))


@BROWSING.add
def close_form(state: Mailbox, action: CloseForm) -> Mailbox:
    return closed(state)


@BROWSING.add
def close_question(state: Mailbox, action: CloseQuestion) -> Mailbox:
    return replace(state, question=None)
