"""Reading Harbour Chat."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from deskproof.apps.chat.state import Message, State
from deskproof.core.text import matches
from deskproof.fixtures.names import Name
from deskproof.tasks.days.notes import Note, by_time
from deskproof.tasks.pages.chat import ChatPage, ListedMessage, Suggestion
from deskproof.tasks.screen import Screen, ScreenError

_WORDS_TO_FIND = 8


class ChatInState:
    def __init__(self, state: Callable[[], State]) -> None:
        self._state = state

    def incoming(self, since: str) -> list[Note]:
        """The posts that mention the user by full name, with their threads, and the direct messages."""
        state = self._state()
        me, recent = f"@{state.label_of(state.me)}", [pair for pair in state.messages.items() if pair[1].sent >= since]
        calls = {key for key, one in recent if me in one.text}
        found = (one for key, one in recent if calls & {key, one.parent} or one.conversation in state.people)
        return self._notes(one for one in found if one.author != state.me)

    def direct(self, person: str, since: str) -> list[Note]:
        """What a colleague has written to the user."""
        return [one for one in self.incoming(since) if one.where == person]

    def search(self, words: str) -> list[Note]:
        """The messages with every word in their text, author or `#channel`, oldest first."""
        state = self._state()
        label = state.label_of
        found = state.messages.values()
        return self._notes(one for one in found if matches(words, one.text, label(one.author), label(one.conversation)))

    def thread(self, note: Note) -> list[Note]:
        """The replies to a post."""
        key = message_id(state := self._state(), note)
        return self._notes(one for one in state.messages.values() if one.parent == key)

    def members(self, channel: str) -> list[str]:
        """The full names, sorted, with the user's."""
        state = self._state()
        return sorted(map(state.label_of, state.channels[conversation_id(state, channel)].members))

    def colleagues(self, name: str) -> list[Suggestion]:
        """Those who have this as their given, family or full name, each with their role."""
        state = self._state()
        others = (one for key, one in state.people.items() if key != state.me)
        return _called(name, (Suggestion(one.name, one.email, one.role) for one in others))

    def _notes(self, messages: Iterable[Message]) -> list[Note]:
        label = self._state().label_of
        notes = (Note("chat", label(m.author), m.sent, m.text, label(m.conversation), bool(m.parent)) for m in messages)
        return sorted(notes, key=by_time)


class ChatOnScreen:
    def __init__(self, screen: Screen) -> None:
        self._page = ChatPage(screen)

    def incoming(self, since: str) -> list[Note]:
        page, me = self._page, self._page.me()
        calls = [one for one in takewhile(lambda one: one.sent >= since, page.mentions()) if f"@{me}" in one.text]
        notes = list(map(_note, calls))
        for call in (one for one in calls if one.has_replies):
            notes += [_note(one, _note(call).where, is_reply=True) for one in page.open_thread(call)[1:]]
        notes += [note for person in page.directs() for note in self.direct(person, since)]
        return sorted((one for one in dict.fromkeys(notes) if one.author != me), key=by_time)

    def direct(self, person: str, since: str) -> list[Note]:
        self.open(person)
        recent = takewhile(lambda one: one.sent >= since, self._page.latest())
        return [_note(one, person) for one in recent if one.author == person][::-1]

    def search(self, words: str) -> list[Note]:
        return list(map(_note, self._page.search(words)))

    def thread(self, note: Note) -> list[Note]:
        return [_note(one, note.where, is_reply=True) for one in self._page.open_thread(self.find(note))[1:]]

    def members(self, channel: str) -> list[str]:
        self.open(channel)
        return sorted(self._page.members())

    def colleagues(self, name: str) -> list[Suggestion]:
        return _called(name, self._page.look_up(name))

    def open(self, where: str) -> None:
        page = self._page
        if where.startswith("#"):
            page.open_channel(where[1:], private=where[1:] in page.channels(private=True))
        elif where in page.directs():
            page.open_listed(where)
        else:
            page.open_direct(where)

    def find(self, note: Note) -> ListedMessage:
        """Among the results of a search."""
        for one in self._page.results(" ".join((note.author, *note.text.split()[:_WORDS_TO_FIND]))):
            if (one.author, one.sent, one.text) == (note.author, note.sent, note.text):
                return one
        raise ScreenError(f"chat has no message {note.text!r} by {note.author}")


def conversation_id(state: State, where: str) -> str:
    for key in (*state.channels, *state.people):
        if state.label_of(key) == where:
            return key
    raise ValueError(f"chat has no conversation {where!r}")


def message_id(state: State, note: Note) -> str:
    (key,) = (key for key, one in state.messages.items() if one.sent == note.sent and one.text == note.text)
    return key


def _note(message: ListedMessage, where: str = "", *, is_reply: bool = False) -> Note:
    """Without `where`, it is from a list that mixes conversations."""
    if not where:
        where, is_reply = message.place
    return Note("chat", message.author, message.sent, message.text, where, is_reply)


def _called(name: str, people: Iterable[Suggestion]) -> list[Suggestion]:
    return sorted(one for one in people if name in (one.name, *Name.of(one.name)))
