"""Starring, moving, reporting and deleting messages, and keeping folders."""

from collections.abc import Sequence

from msgspec.structs import replace

from deskproof.apps.mail.actions_browsing import closed, listed, with_messages
from deskproof.apps.mail.state import STANDARD_FOLDERS, Folder, Mailbox
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, changed, lookup, next_id, without
from deskproof.core.text import searchable

LONGEST_NAME = 60

FILING = Rules()


class Star(Action, frozen=True):
    messages: tuple[str, ...]
    starred: bool


class Move(Action, frozen=True):
    messages: tuple[str, ...]
    to: str


class Report(Action, frozen=True):
    messages: tuple[str, ...]


class DeleteForever(Action, frozen=True):
    messages: tuple[str, ...]
    """Drafts, and messages in Trash."""


class CreateFolder(Action, frozen=True):
    name: str
    messages: tuple[str, ...] = ()


class RenameFolder(Action, frozen=True):
    folder: str
    name: str


class DeleteFolder(Action, frozen=True):
    folder: str


def _deselected(state: Mailbox, keys: Sequence[str]) -> Mailbox:
    gone = set(keys)
    return replace(state, selected=tuple(key for key in state.selected if key not in gone))


def _moved(state: Mailbox, keys: Sequence[str], folder: str) -> Mailbox:
    return _deselected(with_messages(state, keys, folder=folder), keys)


def _folder_name(state: Mailbox, typed: str, renamed: str | None = None) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(tr("Give the folder a name of 1 to {limit} characters.", limit=LONGEST_NAME))
    for key in (*STANDARD_FOLDERS, *state.folders):
        if key != renamed and searchable(state.folder_name(key)) == searchable(name):
            raise Refused(tr("There is already a folder called “{name}”.", name=state.folder_name(key)))
    return name


@FILING.add
def star(state: Mailbox, action: Star) -> Mailbox:
    after = with_messages(state, action.messages, starred=action.starred)
    leaves_the_list = state.folder == "starred" and not state.query and not action.starred
    return _deselected(after, action.messages) if leaves_the_list else after


@FILING.add
def move(state: Mailbox, action: Move) -> Mailbox:
    if action.to in ("starred", "drafts"):
        raise Refused(tr("Messages cannot be moved to {folder}.", folder=state.folder_name(action.to)))
    if action.to not in STANDARD_FOLDERS:
        lookup(state.folders, action.to, "folder")
    after = _moved(state, action.messages, action.to)
    if action.to == "sent" and any(state.messages[key].sender != state.my_email for key in action.messages):
        raise Refused(tr("Only your own messages can be moved to Sent."))
    return after


@FILING.add
def report(state: Mailbox, action: Report) -> Mailbox:
    after = with_messages(state, action.messages, reported=True)
    if any(state.messages[key].sender == state.my_email for key in action.messages):
        raise Refused(tr("You cannot report your own message."))
    return closed(_moved(after, action.messages, "junk"))


@FILING.add
def delete_forever(state: Mailbox, action: DeleteForever) -> Mailbox:
    keys = listed(state, action.messages)
    if any(key in state.messages and state.messages[key].folder != "trash" for key in keys):
        raise Refused(tr("Only drafts and messages in Trash can be deleted for good."))
    after = replace(state, messages=without(state.messages, *keys), drafts=without(state.drafts, *keys))
    return closed(_deselected(after, keys))


@FILING.add
def create_folder(state: Mailbox, action: CreateFolder) -> Mailbox:
    key = next_id(state.folders, "f")
    after = replace(state, folders=state.folders | {key: Folder(_folder_name(state, action.name))})
    return closed(_moved(after, action.messages, key) if action.messages else after)


@FILING.add
def rename_folder(state: Mailbox, action: RenameFolder) -> Mailbox:
    lookup(state.folders, action.folder, "folder of your own")
    name = _folder_name(state, action.name, action.folder)
    return closed(replace(state, folders=changed(state.folders, action.folder, name=name)))


@FILING.add
def delete_folder(state: Mailbox, action: DeleteFolder) -> Mailbox:
    folder = lookup(state.folders, action.folder, "folder of your own")
    if any(message.folder == action.folder for message in state.messages.values()):
        raise Refused(tr("“{name}” is not empty. Move or delete its messages first.", name=folder.name))
    shown = "inbox" if state.folder == action.folder else state.folder
    return closed(replace(state, folders=without(state.folders, action.folder), folder=shown))
