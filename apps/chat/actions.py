"""The rules of Harbour Chat. Those for messages are here; browsing, channels and scripts have a module each."""

from msgspec.structs import replace

from deskproof.apps.chat.actions_browsing import BROWSING, own_message, require_conversation, thread_of
from deskproof.apps.chat.actions_channels import CHANNELS
from deskproof.apps.chat.actions_script import SCRIPT
from deskproof.apps.chat.state import REACTIONS, Message, State
from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, changed, lookup

RULES = Rules(INTERRUPTIONS, BROWSING, CHANNELS, SCRIPT)

_LONGEST = 4000


class Post(Action, frozen=True):
    conversation: str
    text: str


class Reply(Action, frozen=True):
    message: str
    text: str


class EditMessage(Action, frozen=True):
    message: str
    text: str


class DeleteMessage(Action, frozen=True):
    message: str


class Pin(Action, frozen=True):
    message: str
    pinned: bool


class React(Action, frozen=True):
    message: str
    reaction: str
    on: bool


def _text(typed: str) -> str:
    if not (text := typed.strip()):
        raise Refused(tr("A message cannot be empty."))
    if len(text) > _LONGEST:
        raise Refused(
            tr(
                "A message is up to {limit} characters, and this one has {count}.",
                limit=f"{_LONGEST:,}",
                count=f"{len(text):,}",
            )
        )
    return text


def _sent(state: State, conversation: str, typed: str, parent: str | None) -> State:
    number, message = state.last_number + 1, Message(conversation, state.me, state.now, _text(typed), parent)
    return replace(state, messages={**state.messages, f"m{number}": message}, last_number=number)


@RULES.add
def post(state: State, action: Post) -> State:
    require_conversation(state, action.conversation)
    return _sent(state, action.conversation, action.text, None)


@RULES.add
def reply(state: State, action: Reply) -> State:
    thread = thread_of(state, action.message)
    return _sent(state, state.messages[thread].conversation, action.text, thread)


@RULES.add
def edit_message(state: State, action: EditMessage) -> State:
    if own_message(state, action.message).text == (text := _text(action.text)):
        return replace(state, form=None)
    return replace(state, messages=changed(state.messages, action.message, text=text, edited=True), form=None)


@RULES.add
def delete_message(state: State, action: DeleteMessage) -> State:
    own_message(state, action.message)
    messages = {key: one for key, one in state.messages.items() if action.message not in (key, one.parent)}
    thread = state.thread if state.thread in messages else None
    return replace(state, messages=messages, thread=thread, selected=None, selected_in_thread=False, form=None)


@RULES.add
def pin(state: State, action: Pin) -> State:
    lookup(state.messages, action.message, "message")
    return replace(state, messages=changed(state.messages, action.message, pinned=action.pinned))


@RULES.add
def react(state: State, action: React) -> State:
    before = lookup(state.messages, action.message, "message").reactions
    if action.reaction not in REACTIONS:
        raise Refused(tr("There is no such reaction."))
    others = set(before.get(action.reaction, ())) - {state.me}
    after = {**before, action.reaction: tuple(sorted(others | {state.me} if action.on else others))}
    reactions = {reaction: people for reaction, people in after.items() if people}
    return replace(state, messages=changed(state.messages, action.message, reactions=reactions))
