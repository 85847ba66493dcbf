"""The rules of Harbour Mail: looking around, filing and writing."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.apps.mail.actions_script import SCRIPT
from deskproof.apps.mail.state import (
    STANDARD_FOLDERS,
    Composing,
    Draft,
    Folder,
    Letter,
    Mailbox,
    Message,
    NamingFolder,
    Order,
    Previewing,
    Question,
)
from deskproof.core.office import emails_in
from deskproof.core.rules import Action, Refused, Rules, changed, lookup, next_id, without
from deskproof.core.text import searchable

LONGEST_NAME = 60
LONGEST_SUBJECT = 300
MOST_RECIPIENTS = 50


RULES = Rules(INTERRUPTIONS, SCRIPT)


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


def _with_messages(state: Mailbox, keys: Sequence[str], **fields: object) -> Mailbox:
    if not keys:
        raise Refused("Select a message first.")
    after = {key: replace(lookup(state.messages, key, "message"), **fields) for key in keys}
    differing = {key: message for key, message in after.items() if message != state.messages[key]}
    return replace(state, messages=state.messages | differing) if differing else state


def _closed(state: Mailbox) -> Mailbox:
    return replace(state, form=None, question=None)


def _listed(state: Mailbox, keys: Sequence[str]) -> tuple[str, ...]:
    """Ids of messages or drafts, each once."""
    if any(key not in state.messages and key not in state.drafts for key in keys):
        raise Refused("There is no such message.")
    return tuple(dict.fromkeys(keys))


@RULES.add
def open_folder(state: Mailbox, action: OpenFolder) -> Mailbox:
    if action.folder not in STANDARD_FOLDERS:
        lookup(state.folders, action.folder, "folder")
    return replace(state, folder=action.folder, query="", selected=())


@RULES.add
def search(state: Mailbox, action: Search) -> Mailbox:
    return replace(state, query=action.query.strip()[:200], selected=())


@RULES.add
def sort(state: Mailbox, action: Sort) -> Mailbox:
    return replace(state, order=action.order)


@RULES.add
def select(state: Mailbox, action: Select) -> Mailbox:
    keys = _listed(state, action.messages)
    opened = len(keys) == 1 and keys[0] in state.messages
    return replace(_with_messages(state, keys, read=True) if opened else state, selected=keys)


@RULES.add
def mark_read(state: Mailbox, action: MarkRead) -> Mailbox:
    return _with_messages(state, action.messages, read=action.read)


@RULES.add
def preview(state: Mailbox, action: Preview) -> Mailbox:
    lookup(state.files, action.file, "file")
    return replace(_closed(state), form=Previewing(action.file))


@RULES.add
def name_folder(state: Mailbox, action: NameFolder) -> Mailbox:
    if action.folder is not None:
        lookup(state.folders, action.folder, "folder of your own")
    return replace(_closed(state), form=NamingFolder(action.folder, _listed(state, action.messages)))


@RULES.add
def ask_to_report(state: Mailbox, action: AskToReport) -> Mailbox:
    return replace(state, question=Question("report", _listed(state, action.messages)))


@RULES.add
def ask_to_delete(state: Mailbox, action: AskToDelete) -> Mailbox:
    return replace(state, question=Question("delete", _listed(state, action.messages)))


@RULES.add
def close_form(state: Mailbox, action: CloseForm) -> Mailbox:
    return _closed(state)


@RULES.add
def close_question(state: Mailbox, action: CloseQuestion) -> Mailbox:
    return replace(state, question=None)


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
    return _deselected(_with_messages(state, keys, folder=folder), keys)


def _folder_name(state: Mailbox, typed: str, renamed: str | None = None) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(f"Give the folder a name of 1 to {LONGEST_NAME} characters.")
    for key in (*STANDARD_FOLDERS, *state.folders):
        if key != renamed and searchable(state.folder_name(key)) == searchable(name):
            raise Refused(f"There is already a folder called “{state.folder_name(key)}”.")
    return name


@RULES.add
def star(state: Mailbox, action: Star) -> Mailbox:
    after = _with_messages(state, action.messages, starred=action.starred)
    leaves_the_list = state.folder == "starred" and not state.query and not action.starred
    return _deselected(after, action.messages) if leaves_the_list else after


@RULES.add
def move(state: Mailbox, action: Move) -> Mailbox:
    if action.to in ("starred", "drafts"):
        raise Refused(f"Messages cannot be moved to {STANDARD_FOLDERS[action.to]}.")
    if action.to not in STANDARD_FOLDERS:
        lookup(state.folders, action.to, "folder")
    after = _moved(state, action.messages, action.to)
    if action.to == "sent" and any(state.messages[key].sender != state.my_email for key in action.messages):
        raise Refused("Only your own messages can be moved to Sent.")
    return after


@RULES.add
def report(state: Mailbox, action: Report) -> Mailbox:
    after = _with_messages(state, action.messages, reported=True)
    if any(state.messages[key].sender == state.my_email for key in action.messages):
        raise Refused("You cannot report your own message.")
    return _closed(_moved(after, action.messages, "junk"))


@RULES.add
def delete_forever(state: Mailbox, action: DeleteForever) -> Mailbox:
    keys = _listed(state, action.messages)
    if any(key in state.messages and state.messages[key].folder != "trash" for key in keys):
        raise Refused("Only drafts and messages in Trash can be deleted for good.")
    after = replace(state, messages=without(state.messages, *keys), drafts=without(state.drafts, *keys))
    return _closed(_deselected(after, keys))


@RULES.add
def create_folder(state: Mailbox, action: CreateFolder) -> Mailbox:
    key = next_id(state.folders, "f")
    after = replace(state, folders=state.folders | {key: Folder(_folder_name(state, action.name))})
    return _closed(_moved(after, action.messages, key) if action.messages else after)


@RULES.add
def rename_folder(state: Mailbox, action: RenameFolder) -> Mailbox:
    lookup(state.folders, action.folder, "folder of your own")
    name = _folder_name(state, action.name, action.folder)
    return _closed(replace(state, folders=changed(state.folders, action.folder, name=name)))


@RULES.add
def delete_folder(state: Mailbox, action: DeleteFolder) -> Mailbox:
    folder = lookup(state.folders, action.folder, "folder of your own")
    if any(message.folder == action.folder for message in state.messages.values()):
        raise Refused(f"“{folder.name}” is not empty. Move or delete its messages first.")
    shown = "inbox" if state.folder == action.folder else state.folder
    return _closed(replace(state, folders=without(state.folders, action.folder), folder=shown))


class Compose(Action, frozen=True):
    pass


class Reply(Action, frozen=True):
    message: str
    to_all: bool = False


class Forward(Action, frozen=True):
    message: str


class EditDraft(Action, frozen=True):
    draft: str


class LeaveLetter(Action, frozen=True):
    """Closes the form, or asks whether to save what was typed."""

    letter: Letter


class SaveDraft(Action, frozen=True):
    letter: Letter
    draft: str | None = None


class Send(Action, frozen=True):
    letter: Letter
    draft: str | None = None
    """The draft that it was, which goes."""


def _writing(state: Mailbox, letter: Letter, draft: str | None = None) -> Mailbox:
    return replace(_closed(state), form=Composing(letter, draft))


def _field(state: Mailbox, emails: Iterable[str]) -> str:
    """With a comma after the last too, so that typing adds a recipient."""
    known = {person.email: person.address for person in state.people.values()}
    return "".join(f"{known.get(email, email)}, " for email in emails)


def _origin(state: Mailbox, letter: Letter) -> Message | None:
    """None too if it was deleted for good while the letter lay in Drafts."""
    return state.messages.get(letter.origin or "") if letter.kind != "new" else None


def _require_sound(state: Mailbox, letter: Letter, draft: str | None) -> None:
    kept = () if draft is None else lookup(state.drafts, draft, "draft").letter.files
    origin = _origin(state, letter)
    forwarded = origin.files if origin and letter.kind == "forward" else ()
    for key in letter.files:
        if not (lookup(state.files, key, "file").own or key in kept or key in forwarded):
            raise Refused("That file can only be sent by forwarding its message.")
    if len(letter.subject) > LONGEST_SUBJECT:
        raise Refused(f"The subject is longer than {LONGEST_SUBJECT} characters.")


@RULES.add
def compose(state: Mailbox, action: Compose) -> Mailbox:
    return _writing(state, Letter())


@RULES.add
def reply(state: Mailbox, action: Reply) -> Mailbox:
    message = lookup(state.messages, action.message, "message")
    to = message.to if message.sender == state.my_email else (message.sender,)
    others = dict.fromkeys((*message.to, *message.cc) if action.to_all else ())
    cc = [email for email in others if email not in (*to, state.my_email)]
    letter = Letter(_field(state, to), _field(state, cc), message.next_subject("reply")[:LONGEST_SUBJECT])
    return _writing(state, replace(letter, kind="reply", origin=action.message))


@RULES.add
def forward(state: Mailbox, action: Forward) -> Mailbox:
    message = lookup(state.messages, action.message, "message")
    subject = message.next_subject("forward")[:LONGEST_SUBJECT]
    return _writing(state, Letter(subject=subject, files=message.files, kind="forward", origin=action.message))


@RULES.add
def edit_draft(state: Mailbox, action: EditDraft) -> Mailbox:
    return _writing(state, lookup(state.drafts, action.draft, "draft").letter, action.draft)


@RULES.add
def leave_letter(state: Mailbox, action: LeaveLetter) -> Mailbox:
    form = state.form
    if not isinstance(form, Composing) or form.letter == action.letter:
        return _closed(state)
    for key in action.letter.files:
        lookup(state.files, key, "file")
    return replace(state, form=replace(form, typed=action.letter), question=Question("unsaved"))


@RULES.add
def save_draft(state: Mailbox, action: SaveDraft) -> Mailbox:
    _require_sound(state, action.letter, action.draft)
    key = action.draft or next_id(state.drafts, "d")
    if key in state.drafts and state.drafts[key].letter == action.letter:
        return _closed(state)
    return _closed(replace(state, drafts=state.drafts | {key: Draft(action.letter, state.now)}))


@RULES.add
def send(state: Mailbox, action: Send) -> Mailbox:
    letter = action.letter
    _require_sound(state, letter, action.draft)
    to = emails_in(letter.to, state.people)
    cc = tuple(email for email in emails_in(letter.cc, state.people) if email not in to)
    if not to:
        raise Refused("Add at least one recipient in To.")
    if len(to + cc) > MOST_RECIPIENTS:
        raise Refused(f"A message can have at most {MOST_RECIPIENTS} recipients.")
    if not letter.subject.strip():
        raise Refused("Give the message a subject.")
    # A series of its own, so that a sent mail never takes the id of a received one that was deleted.
    key, origin = next_id(state.messages, "s"), _origin(state, letter)
    message = Message(
        folder="sent",
        at=state.now,
        sender=state.my_email,
        sender_name=state.people[state.me].name,
        to=to,
        cc=cc,
        subject=" ".join(letter.subject.split()),
        body=letter.body.strip(),
        quoted=origin.quotation(letter.kind) if origin else "",
        files=tuple(dict.fromkeys(letter.files)),
        kind=letter.kind if origin else "new",
        origin=letter.origin if origin else None,
        thread=origin.thread if origin and letter.kind == "reply" else key,
    )
    after = replace(_closed(state), messages=state.messages | {key: message})
    if action.draft is None:
        return after
    selected = tuple(one for one in state.selected if one != action.draft)
    return replace(after, drafts=without(state.drafts, action.draft), selected=selected)
