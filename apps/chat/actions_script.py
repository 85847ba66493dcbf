"""What colleagues do in a timed run."""

from msgspec import UNSET
from msgspec.structs import replace

from deskproof.apps.chat.actions_browsing import require_conversation
from deskproof.apps.chat.state import Message, State
from deskproof.core.language import tr
from deskproof.core.rules import Refused, Rules, Scripted, changed, lookup

SCRIPT = Rules()


class Arrive(Scripted, frozen=True):
    """A colleague's message, which ends their typing mark. It takes the next number, whoever took the last."""

    conversation: str
    author: str
    text: str
    thread: str | None = None


class Typing(Scripted, frozen=True):
    conversation: str
    person: str
    thread: str | None = None


class StopTyping(Scripted, frozen=True):
    person: str


class Revise(Scripted, frozen=True):
    """A colleague edits a message of their own, which ends their typing mark."""

    message: str
    text: str


@SCRIPT.add
def arrive(state: State, action: Arrive) -> State:
    where, number = action.conversation, state.last_number + 1
    _require_voice(state, action.author, where, action.thread)
    message = Message(where, action.author, state.now, action.text, action.thread)
    in_view = state.current == where and state.view == "messages"
    seen = in_view or (action.thread is not None and action.thread == state.thread)
    return replace(
        _silent(state, action.author),
        messages={**state.messages, f"m{number}": message},
        last_number=number,
        unread=state.unread if seen else {**state.unread, where: state.unread.get(where, 0) + 1},
    )


@SCRIPT.add
def typing(state: State, action: Typing) -> State:
    _require_voice(state, action.person, action.conversation, action.thread)
    return replace(state, typing={**(state.typing or {}), action.person: action.thread or action.conversation})


@SCRIPT.add
def stop_typing(state: State, action: StopTyping) -> State:
    return _silent(state, action.person)


@SCRIPT.add
def revise(state: State, action: Revise) -> State:
    if (author := lookup(state.messages, action.message, "message").author) == state.me:
        raise Refused(tr("A colleague cannot edit the user's message."))
    messages = changed(state.messages, action.message, text=action.text, edited=True)
    return replace(_silent(state, author), messages=messages)


def _require_voice(state: State, person: str, conversation: str, thread: str | None) -> None:
    require_conversation(state, conversation)
    if person == state.me or person not in state.people:
        raise Refused(tr("There is no such colleague."))
    if conversation not in state.channels and conversation != person:
        raise Refused(tr("That is someone else's direct conversation."))
    if thread is not None:
        first = lookup(state.messages, thread, "thread")
        if first.conversation != conversation or first.parent is not None:
            raise Refused(tr("There is no such thread."))


def _silent(state: State, person: str) -> State:
    return replace(state, typing={key: place for key, place in (state.typing or {}).items() if key != person} or UNSET)
