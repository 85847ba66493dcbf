"""Looking around: conversations, views, threads, the selection and forms."""

from typing import get_args

from msgspec.structs import replace

from deskproof.apps.chat.state import Channel, FormKind, Message, OpenForm, State, View
from deskproof.core.language import tr
from deskproof.core.office import people_in
from deskproof.core.rules import Action, Refused, Rules, lookup

BROWSING = Rules()


class OpenConversation(Action, frozen=True):
    conversation: str


class OpenDirect(Action, frozen=True):
    to: str
    """As typed."""


class ShowView(Action, frozen=True):
    view: View


class Search(Action, frozen=True):
    query: str


class SelectMessage(Action, frozen=True):
    message: str | None
    in_thread: bool = False


class GoToMessage(Action, frozen=True):
    message: str


class OpenThread(Action, frozen=True):
    message: str


class CloseThread(Action, frozen=True):
    pass


class MarkAllRead(Action, frozen=True):
    pass


class ShowForm(Action, frozen=True):
    kind: FormKind
    subject: str = ""


class CloseForm(Action, frozen=True):
    pass


def require_conversation(state: State, conversation: str) -> None:
    if conversation == state.me:
        raise Refused(tr("Choose someone other than yourself."))
    if conversation not in state.channels and conversation not in state.people:
        raise Refused(tr("There is no such conversation."))


def own_message(state: State, key: str) -> Message:
    if (message := lookup(state.messages, key, "message")).author != state.me:
        raise Refused(tr("You can edit or delete only your own messages."))
    return message


def own_channel(state: State, key: str) -> Channel:
    if (channel := lookup(state.channels, key, "channel")).creator != state.me:
        raise Refused(
            tr(
                "Only {name}, who created #{channel}, can delete it.",
                name=state.people[channel.creator].name,
                channel=channel.name,
            )
        )
    return channel


def thread_of(state: State, message: str) -> str:
    """Threads do not nest: that of a reply is the one that it is in."""
    return lookup(state.messages, message, "message").parent or message


def opened(state: State, conversation: str) -> State:
    require_conversation(state, conversation)
    return _viewing(replace(state, current=conversation, form=None), "messages", "")


def _viewing(state: State, view: View, query: str) -> State:
    unread = {key: count for key, count in state.unread.items() if view != "messages" or key != state.current}
    return replace(state, unread=unread, view=view, query=query, thread=None, selected=None, selected_in_thread=False)


@BROWSING.add
def open_conversation(state: State, action: OpenConversation) -> State:
    return opened(state, action.conversation)


@BROWSING.add
def open_direct(state: State, action: OpenDirect) -> State:
    people = people_in(action.to, state.people)
    if len(people) != 1:
        raise Refused(tr("A direct message goes to one person. For several, create a private channel."))
    return opened(state, people[0])


@BROWSING.add
def show_view(state: State, action: ShowView) -> State:
    if action.view == "search" or action.view not in get_args(View):
        raise Refused(tr("There is no such view."))
    return _viewing(state, action.view, "")


@BROWSING.add
def search(state: State, action: Search) -> State:
    query = action.query.strip()
    return _viewing(state, "search" if query else "messages", query)


@BROWSING.add
def select_message(state: State, action: SelectMessage) -> State:
    if action.message is not None:
        lookup(state.messages, action.message, "message")
    return replace(state, selected=action.message, selected_in_thread=action.in_thread)


@BROWSING.add
def go_to_message(state: State, action: GoToMessage) -> State:
    message = lookup(state.messages, action.message, "message")
    there = opened(state, message.conversation)
    return replace(there, thread=message.parent, selected=action.message, selected_in_thread=bool(message.parent))


@BROWSING.add
def open_thread(state: State, action: OpenThread) -> State:
    thread = thread_of(state, action.message)
    return replace(state, thread=thread, selected=action.message, selected_in_thread=False)


@BROWSING.add
def close_thread(state: State, action: CloseThread) -> State:
    selected = None if state.selected_in_thread else state.selected
    return replace(state, thread=None, selected=selected, selected_in_thread=False)


@BROWSING.add
def mark_all_read(state: State, action: MarkAllRead) -> State:
    return replace(state, unread={})


@BROWSING.add
def show_form(state: State, action: ShowForm) -> State:
    if action.kind in ("edit_message", "delete_message"):
        own_message(state, action.subject)
    elif action.kind == "delete_channel":
        own_channel(state, action.subject)
    elif action.kind in ("edit_channel", "members"):
        lookup(state.channels, action.subject, "channel")
    elif action.kind not in get_args(FormKind):
        raise Refused(tr("There is no such form."))
    return replace(state, form=OpenForm(action.kind, action.subject))


@BROWSING.add
def close_form(state: State, action: CloseForm) -> State:
    return replace(state, form=None)
