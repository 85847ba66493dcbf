"""Mail that arrives, and files that are cleared, in a timed run."""

from msgspec import UNSET
from msgspec.structs import replace

from deskproof.apps.mail.state import Mailbox, Message
from deskproof.core.language import tr
from deskproof.core.rules import Refused, Rules, Scripted, changed, lookup

SCRIPT = Rules()


class Arrive(Scripted, frozen=True):
    """A mail to the user, unread in the Inbox."""

    message: str
    """Its id, from a series of the script's own, such as `n1`: the user's deleting must not change what it means."""
    sender: str
    sender_name: str
    subject: str
    body: str
    origin: str | None = None
    """The message that it answers. If that was deleted for good, it starts a conversation."""


class Scanned(Scripted, frozen=True):
    """The virus check of a file ends, and the viewer shows it."""

    file: str


@SCRIPT.add
def scanned(state: Mailbox, action: Scanned) -> Mailbox:
    lookup(state.files, action.file, "file")
    return replace(state, files=changed(state.files, action.file, scanning=UNSET))


@SCRIPT.add
def arrive(state: Mailbox, action: Arrive) -> Mailbox:
    if action.message in state.messages or action.message in state.drafts:
        raise Refused(tr("There is already such a message."))
    message = Message(
        folder="inbox",
        at=state.now,
        sender=action.sender.lower(),
        sender_name=action.sender_name,
        to=(state.my_email,),
        subject=action.subject,
        body=action.body,
        thread=action.message,
        read=False,
    )
    if origin := state.messages.get(action.origin or ""):
        quoted = origin.quotation("reply")
        message = replace(message, kind="reply", origin=action.origin, thread=origin.thread, quoted=quoted)
    return replace(state, messages=state.messages | {action.message: message})
