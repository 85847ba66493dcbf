"""What Harbour Chat stores.

A conversation is a channel, by its id, or the direct messages with a person, by that person's id. So a direct
conversation needs no record, and opening an empty one changes nothing.
"""

from typing import Literal

from msgspec import UNSET, UnsetType

from deskproof.core.language import mark
from deskproof.core.office import OfficeState
from deskproof.core.state import Record

View = Literal["messages", "pins", "threads", "mentions", "search"]
FormKind = Literal[
    "new_direct", "new_channel", "edit_channel", "members", "delete_channel", "edit_message", "delete_message"
]

REACTIONS = {
    "thumbs_up": mark("Thumbs up"),
    "done": mark("Done"),
    "looking": mark("Looking"),
    "heart": mark("Heart"),
    "celebrate": mark("Celebrate"),
    "smile": mark("Smile"),
}
"""Their ids and names, in the order in which they are shown."""


class Channel(Record, frozen=True):
    name: str
    topic: str
    private: bool
    creator: str
    members: tuple[str, ...]
    """Sorted. `me` is always one."""


class Message(Record, frozen=True):
    conversation: str
    author: str
    sent: str
    text: str
    parent: str | None = None
    """The message whose thread this is a reply in."""
    pinned: bool = False
    edited: bool = False
    reactions: dict[str, tuple[str, ...]] = {}
    """Who gave each, sorted and never empty."""


class OpenForm(Record, frozen=True):
    kind: FormKind
    subject: str
    """The channel or message that it is about, or empty."""


class State(OfficeState, frozen=True, kw_only=True):
    app = "chat"
    browsing = ("unread", "current", "view", "query", "thread", "selected", "selected_in_thread", "form")
    bookkeeping = ("last_number", "messages/*/edited", "typing")
    lasting = ("messages",)

    channels: dict[str, Channel]
    messages: dict[str, Message]
    """By `m` and a number that grows with the time of sending."""
    last_number: int
    """Of the latest message, deleted or not, so that no id is used twice."""
    unread: dict[str, int]
    """By conversation, for those that have any."""
    current: str
    view: View = "messages"
    query: str = ""
    thread: str | None = None
    selected: str | None = None
    selected_in_thread: bool = False
    """The message that starts a thread is in both panes."""
    form: OpenForm | None = None
    typing: dict[str, str] | UnsetType = UNSET
    """By colleague, the conversation or the thread in which they are typing."""

    def label_of(self, conversation: str) -> str:
        """`#general`, or the other person's name."""
        channel = self.channels.get(conversation)
        return f"#{channel.name}" if channel else self.people[conversation].name
