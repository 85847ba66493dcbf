"""Deeds in Harbour Chat."""

from collections.abc import Iterable

from deskproof.apps.chat import actions, actions_channels
from deskproof.apps.chat.state import Channel, Message, State
from deskproof.checkers.chat import adornment
from deskproof.checkers.checks import Finding, all_of
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.state import Path, compared, exactly
from deskproof.checkers.words import shown
from deskproof.core.rules import Action
from deskproof.tasks.days.deeds.deed import Deed, Traces, person_id
from deskproof.tasks.days.notes import Note
from deskproof.tasks.days.readers.chat import ChatOnScreen, conversation_id, message_id
from deskproof.tasks.days.texts import Text
from deskproof.tasks.pages.chat import ChatPage
from deskproof.tasks.screen import Screen

Log = AppLog[State]


def posted(log: Log) -> Traces:
    start, end = log.start, log.end
    new = (key for key, one in end.messages.items() if key not in start.messages and one.author == end.me)
    return {("messages", key): end.messages[key] for key in new}


def writings(log: Log) -> Iterable[str]:
    """Also those that were edited or deleted since."""
    kinds = actions.Post, actions.Reply, actions.EditMessage
    return (entry.args["text"] for kind in kinds for entry, _ in log.taken(kind))


def _says(log: Log, message: Message, text: Text) -> Finding:
    extra = adornment(message, log.end.me)
    return Finding(False, f"{shown(message.text)} was also {extra}") if extra else text.judge(message.text)


class Post(Deed, frozen=True):
    """A message in a channel, outside any thread, or a direct message."""

    app = "chat"
    traces = staticmethod(posted)

    where: str
    """`#channel`, or a colleague's full name."""
    text: Text

    def __str__(self) -> str:
        return f"a message {'in' if self.where.startswith('#') else 'to'} {self.where}"

    def resembles(self, log: Log, path: Path, trace: Message) -> bool:
        # A reply in a thread of a direct conversation is a direct message too, and reaches nobody else.
        in_place = trace.parent is None or not self.where.startswith("#")
        return in_place and log.end.label_of(trace.conversation) == self.where

    def judge(self, log: Log, path: Path, trace: Message) -> Finding:
        return _says(log, trace, self.text)

    def perform(self, screen: Screen) -> None:
        ChatOnScreen(screen).open(self.where)
        ChatPage(screen).post(str(self.text))

    def actions(self, state: State) -> list[Action]:
        return [actions.Post(conversation_id(state, self.where), str(self.text))]


class ReplyInThread(Deed, frozen=True):
    """A reply in the thread of a chat message."""

    app = "chat"
    traces = staticmethod(posted)

    to: Note
    text: Text

    def __str__(self) -> str:
        return f"a reply to {self.to.author} in {self.to.where}"

    def resembles(self, log: Log, path: Path, trace: Message) -> bool:
        if trace.parent is None:
            return False
        if not self.to.is_reply:
            first = log.end.messages[trace.parent]
            return (first.sent, first.text) == (self.to.sent, self.to.text)
        return trace.parent == log.start.messages[message_id(log.start, self.to)].parent

    def judge(self, log: Log, path: Path, trace: Message) -> Finding:
        return _says(log, trace, self.text)

    def perform(self, screen: Screen) -> None:
        page = ChatPage(screen)
        page.act(ChatOnScreen(screen).find(self.to), "Reply in thread")
        page.reply(str(self.text))

    def actions(self, state: State) -> list[Action]:
        return [actions.Reply(message_id(state, self.to), str(self.text))]


class SetMember(Deed, frozen=True):
    """Adds a colleague to a channel that is there at the start, or removes them."""

    app = "chat"

    channel: str
    """With its `#`."""
    person: str
    member: bool = True

    def __str__(self) -> str:
        return f"{self.person} {'added to' if self.member else 'removed from'} {self.channel}"

    @staticmethod
    def traces(log: Log) -> Traces:
        before, after = log.start.channels, log.end.channels
        return {
            ("channels", key, "members", person): person in after[key].members
            for key in sorted(before.keys() & after.keys())
            for person in sorted(set(before[key].members) ^ set(after[key].members))
        }

    @staticmethod
    def places(path: Path, trace: bool) -> Iterable[Path]:
        return (path[:-1],)

    def resembles(self, log: Log, path: Path, trace: bool) -> bool:
        return (log.start.label_of(path[1]), log.start.label_of(path[-1])) == (self.channel, self.person)

    def judge(self, log: Log, path: Path, trace: bool) -> Finding:
        return compared(f"whether {self.person} is in {self.channel}", self.member, trace, trace == self.member)

    def perform(self, screen: Screen) -> None:
        ChatOnScreen(screen).open(self.channel)
        ChatPage(screen).set_member(self.person, self.member)

    def actions(self, state: State) -> list[Action]:
        channel = conversation_id(state, self.channel)
        if self.member:
            return [actions_channels.AddMembers(channel, self.person)]
        return [actions_channels.RemoveMember(channel, person_id(state, self.person))]


class CreateChannel(Deed, frozen=True):
    """A new channel with the user and just these colleagues. Its topic is left open."""

    app = "chat"

    channel: str
    """With its `#`."""
    members: tuple[str, ...]
    private: bool = False

    def __str__(self) -> str:
        return f"a new channel {self.channel}"

    @staticmethod
    def traces(log: Log) -> Traces:
        return {("channels", key): one for key, one in log.end.channels.items() if key not in log.start.channels}

    def resembles(self, log: Log, path: Path, trace: Channel) -> bool:
        return f"#{trace.name}" == self.channel

    def judge(self, log: Log, path: Path, trace: Channel) -> Finding:
        others = (log.end.label_of(key) for key in trace.members if key != log.end.me)
        private = compared("private", self.private, trace.private, self.private == trace.private)
        return all_of(private, exactly("members", self.members, others, str))

    def perform(self, screen: Screen) -> None:
        page = ChatPage(screen)
        page.begin_channel(self.channel.removeprefix("#"), private=self.private)
        page.create_channel(self.members)

    def actions(self, state: State) -> list[Action]:
        return [actions_channels.CreateChannel(self.channel, "", self.private, ", ".join(self.members))]
