"""Writing mail: opening the form, saving a draft and sending."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import UNSET
from msgspec.structs import replace

from deskproof.apps.mail.actions_browsing import closed
from deskproof.apps.mail.queries import doubts
from deskproof.apps.mail.state import Composing, Draft, Letter, Mailbox, Message, Question
from deskproof.core.language import tr
from deskproof.core.office import emails_in
from deskproof.core.rules import Action, Refused, Rules, lookup, next_id, without

LONGEST_SUBJECT = 300
MOST_RECIPIENTS = 50

WRITING = Rules()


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


class AskToSend(Action, frozen=True):
    """Opens the question that must come before `Send`, if the mailbox has doubts about the recipients."""

    letter: Letter
    draft: str | None = None


class Send(Action, frozen=True):
    letter: Letter
    draft: str | None = None
    """The draft that it was, which goes."""


def sending(state: Mailbox, letter: Letter, draft: str | None = None) -> list[Action]:
    """The actions that send a letter. The form's Send is the first, and "Send anyway" the second if there is one."""
    with suppress(Refused):  # `Send` tells what is wrong with the recipients.
        if doubts(state, letter).everybody:
            return [AskToSend(letter, draft), Send(letter, draft)]
    return [Send(letter, draft)]


def _writing(state: Mailbox, letter: Letter, draft: str | None = None) -> Mailbox:
    return replace(closed(state), form=Composing(letter, draft))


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
            raise Refused(tr("That file can only be sent by forwarding its message."))
    if len(letter.subject) > LONGEST_SUBJECT:
        raise Refused(tr("The subject is longer than {limit} characters.", limit=LONGEST_SUBJECT))


@WRITING.add
def compose(state: Mailbox, action: Compose) -> Mailbox:
    return _writing(state, Letter())


@WRITING.add
def reply(state: Mailbox, action: Reply) -> Mailbox:
    message = lookup(state.messages, action.message, "message")
    to = message.to if message.sender == state.my_email else (message.sender,)
    others = dict.fromkeys((*message.to, *message.cc) if action.to_all else ())
    cc = [email for email in others if email not in (*to, state.my_email)]
    letter = Letter(_field(state, to), _field(state, cc), message.next_subject("reply")[:LONGEST_SUBJECT])
    return _writing(state, replace(letter, kind="reply", origin=action.message))


@WRITING.add
def forward(state: Mailbox, action: Forward) -> Mailbox:
    message = lookup(state.messages, action.message, "message")
    subject = message.next_subject("forward")[:LONGEST_SUBJECT]
    return _writing(state, Letter(subject=subject, files=message.files, kind="forward", origin=action.message))


@WRITING.add
def edit_draft(state: Mailbox, action: EditDraft) -> Mailbox:
    return _writing(state, lookup(state.drafts, action.draft, "draft").letter, action.draft)


@WRITING.add
def leave_letter(state: Mailbox, action: LeaveLetter) -> Mailbox:
    form = state.form
    if not isinstance(form, Composing) or form.letter == action.letter:
        return closed(state)
    for key in action.letter.files:
        lookup(state.files, key, "file")
    return replace(state, form=replace(form, typed=action.letter), question=Question("unsaved"))


@WRITING.add
def save_draft(state: Mailbox, action: SaveDraft) -> Mailbox:
    _require_sound(state, action.letter, action.draft)
    key = action.draft or next_id(state.drafts, "d")
    if key in state.drafts and state.drafts[key].letter == action.letter:
        return closed(state)
    return closed(replace(state, drafts=state.drafts | {key: Draft(action.letter, state.now)}))


@WRITING.add
def ask_to_send(state: Mailbox, action: AskToSend) -> Mailbox:
    _outgoing(state, action.letter, action.draft)
    if not doubts(state, action.letter).everybody:
        raise Refused(tr("This message needs no confirmation."))
    opened = state.form.letter if isinstance(state.form, Composing) else Letter()
    return replace(state, form=Composing(opened, action.draft, action.letter), question=Question("send"))


@WRITING.add
def send(state: Mailbox, action: Send) -> Mailbox:
    key, message = _outgoing(state, action.letter, action.draft)
    if doubts(state, action.letter).everybody - _asked_about(state):
        raise Refused(tr("Confirm the recipients first."))
    after = replace(closed(state), messages=state.messages | {key: message})
    if action.draft is None:
        return after
    selected = tuple(one for one in state.selected if one != action.draft)
    return replace(after, drafts=without(state.drafts, action.draft), selected=selected)


def _asked_about(state: Mailbox) -> set[str]:
    if state.question == Question("send") and isinstance(state.form, Composing) and state.form.typed:
        return doubts(state, state.form.typed).everybody
    return set()


def _outgoing(state: Mailbox, letter: Letter, draft: str | None) -> tuple[str, Message]:
    """The letter as it would lie in Sent, and its id there."""
    _require_sound(state, letter, draft)
    to = emails_in(letter.to, state.people)
    cc = tuple(email for email in emails_in(letter.cc, state.people) if email not in to)
    bcc = tuple(email for email in emails_in(letter.bcc or "", state.people) if email not in to + cc)
    if not to:
        raise Refused(tr("Add at least one recipient in To."))
    if len(to + cc + bcc) > MOST_RECIPIENTS:
        raise Refused(tr("A message can have at most {limit} recipients.", limit=MOST_RECIPIENTS))
    if not letter.subject.strip():
        raise Refused(tr("Give the message a subject."))
    # A series of its own, so that a sent mail never takes the id of a received one that was deleted.
    key, origin = next_id(state.messages, "s"), _origin(state, letter)
    return key, Message(
        folder="sent",
        at=state.now,
        sender=state.my_email,
        sender_name=state.people[state.me].name,
        to=to,
        cc=cc,
        bcc=bcc or UNSET,
        subject=" ".join(letter.subject.split()),
        body=letter.body.strip(),
        quoted=origin.quotation(letter.kind) if origin else "",
        files=tuple(dict.fromkeys(letter.files)),
        kind=letter.kind if origin else "new",
        origin=letter.origin if origin else None,
        thread=origin.thread if origin and letter.kind == "reply" else key,
    )
