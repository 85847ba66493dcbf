"""The window of Harbour Chat, as a solution reads and uses it."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from deskproof.apps.chat.queries import PLACES
from deskproof.core.dates import parse_day
from deskproof.core.language import fields_of, tr_pattern
from deskproof.core.layout import Box
from deskproof.tasks.pages.prompts import place, search_for
from deskproof.tasks.screen import Control, Screen, any_of

THREAD = "Thread messages"
"""The pane of the open thread."""
_AVATAR = (0.04, 0.6)
"""A place in a message's row that is never a reaction, the count of replies or the toolbar."""
_WIDE = 600
"""From this width in points, neither the toolbar nor a reaction reaches the centre of a row."""


class ListedMessage(NamedTuple):
    """A message as a list shows it. It is good until a reply, pin or edit changes the name of its row."""

    name: str
    """The accessible name of its row."""
    author: str
    marks: tuple[str, ...]
    """As they show: its time, and any of `in #sales`, `pinned`, `edited`, `3 replies` and its reactions."""
    text: str
    pane: str

    @property
    def sent(self) -> str:
        """Such as `2027-03-04T09:30`."""
        day, _, time = self.marks[0].rpartition(" ")
        return f"{parse_day(day, '2000')}T{time}"

    @property
    def has_replies(self) -> bool:
        return any(re.fullmatch(_any_count("1 reply", "2 replies"), mark) for mark in self.marks)

    @property
    def place(self) -> tuple[str, bool]:
        """In a list that mixes conversations: the `#channel` or the person, and whether it is a reply."""
        for (_, is_reply), words in sorted(PLACES.items(), key=lambda item: not item[0][1]):
            if found := fields_of(words, "".join(self.marks[1:2])):
                return found["where"], is_reply
        return "", False

    def is_in(self, channel: str) -> bool:
        """For a result of a search. A reply is in the channel of its thread."""
        return self.place[0] == f"#{channel}"


class Suggestion(NamedTuple):
    """A person whom a field of names suggests."""

    name: str
    email: str
    role: str


class ChatPage:
    """The steps of a solution in Harbour Chat."""

    def __init__(self, screen: Screen) -> None:
        self.window, self._screen = screen.app("chat"), screen

    def me(self) -> str:
        """The user's full name."""
        account = next(name for name in self.window.find("Status line").names("label") if name.endswith(">"))
        return account.partition(" <")[0]

    def open_channel(self, name: str, *, private: bool = False) -> None:
        self._open_in("Private channels" if private else "Channels", name)

    def channels(self, *, private: bool = False) -> list[str]:
        return self._listed_in("Private channels" if private else "Channels")

    def directs(self) -> list[str]:
        """The people with whom there are direct messages."""
        return self._listed_in("Direct messages")

    def open_listed(self, person: str) -> None:
        """One of `directs`."""
        self._open_in("Direct messages", person)

    def mentions(self) -> Iterator[ListedMessage]:
        """Newest first, and it scrolls only as far as it is read."""
        self._open_in("Views", "Mentions")
        return self._scan("Messages", backwards=False)

    def members(self) -> list[str]:
        """Those of the open channel, by full name."""
        panel = self._members()
        removable = [fields_of("Remove {name}", one)["name"] for one in panel.find("Members", "other").names("button")]
        panel.find("Done", "button").click()
        return [*removable, self.me()]

    def set_member(self, person: str, member: bool) -> None:
        """Adds a colleague to the open channel, or removes them."""
        panel = self._members()
        if member:
            panel.find("People to add", "field").fill(f"{person},")
            panel.find("Add", "button").click()
        else:
            panel.find(f"Remove {person}", "button").click()
        panel.find("Done", "button").click()

    def look_up(self, typed: str) -> list[Suggestion]:
        """Whom the form for a new channel suggests for a part of a name. It closes the form again."""
        self._press("New channel")
        found = self.offers(typed)
        self._form().find("People").fill("")
        self._press("Cancel")
        return found

    def open_direct(self, person: str) -> None:
        """By full name, whether or not there are messages yet."""
        self._press("New direct message")
        self.window.find("To").fill(f"{person},")
        self._press("Open conversation")

    def messages(self) -> list[ListedMessage]:
        """Those of the open conversation without the replies, oldest first. It scrolls back to the very first."""
        return self._read("Messages")

    def latest(self) -> Iterator[ListedMessage]:
        """Like `messages`, but newest first, and it scrolls back only as far as it is read."""
        return self._scan("Messages", backwards=True)

    def read_channel(self, channel: str, author: str | None = None, saying: str = "") -> list[ListedMessage]:
        """Opens it, and gives its messages. With a full name or some words, only those of that author that say them."""
        self.open_channel(channel)
        return [one for one in self.messages() if author in (None, one.author) and saying in one.text]

    def await_message(
        self, wanted: Callable[[ListedMessage], object], seconds: float, pane: str = "Messages"
    ) -> ListedMessage:
        """Waits for such a message in the open conversation's latest day, or else in the `THREAD`. Gives the oldest."""

        def found() -> ListedMessage | None:
            return next(filter(wanted, self._read(pane) if pane == THREAD else self._latest_day()), None)

        return self._screen.wait_until(found, "a message", seconds)

    def search(self, words: str) -> list[ListedMessage]:
        """In all conversations, with the replies, oldest first. The results take the conversation's place."""
        return list(self.results(words))[::-1]

    def results(self, words: str) -> Iterator[ListedMessage]:
        """Like `search`, but newest first, and it scrolls only as far as it is read."""
        search_for(self.window, "Search messages", words)
        return self._scan("Messages", backwards=False)

    def discussion(self, *topics: str, channel: str | None = None) -> list[ListedMessage]:
        """The messages that name every topic, and the replies in their threads, oldest first.

        It searches, and opens each such thread. The results and the last thread stay open, to be acted on.
        """
        results = self.search(" ".join([*topics, f"#{channel}"] if channel else topics))
        there = (one for one in results if channel is None or one.is_in(channel))
        hits = [one for one in there if all(topic.casefold() in one.text.casefold() for topic in topics)]
        replies = [reply for one in hits if one.has_replies for reply in self.open_thread(one)[1:]]
        distinct = {(one.sent, one.author, one.text): one for one in (*hits, *replies)}
        return sorted(distinct.values(), key=lambda one: one.sent)

    def open_thread(self, message: ListedMessage) -> list[ListedMessage]:
        """Gives the message that starts the thread, and then its replies."""
        self.act(message, "Reply in thread")
        return self._read(THREAD)

    def act(self, message: ListedMessage, command: str) -> None:
        """Selects the message, and presses a button of its toolbar, or with no pointer of the menu."""
        pane, toolbar = self.window.find(message.pane, "list"), self.window.find("Message toolbar")
        row = pane.find(message.name)
        if self.window.quiet:  # The row may be selected and out of view, and then has no toolbar.
            row.click()
            self._press("Message menu")
            self.window.find("Message commands").find(command).click()
            return
        if not _is_on(row.box, view := pane.box) and row.box.y > view.y:  # A driver lists no row that is out of view.
            offer = self.window.find(re.compile(f"^{_any_count('1 new message', '2 new messages')}$"), "button")
            if not self.window.find(THREAD, "list").exists() and offer.exists():  # A thread may have an offer too.
                offer.click()
        if wide := row.box.width >= _WIDE * self._screen.backend.scale / 100:
            row.click()  # Only a plain click can be delivered in the background.
        # The offer of new messages may have taken the click, or an interruption have left the pointer on another row.
        if not (wide and toolbar.exists() and _is_on(toolbar.box, row.box)):
            row.click(_AVATAR)
            row.hover(_AVATAR)
        toolbar.find(command).click()

    def react(self, message: ListedMessage, reaction: str) -> None:
        """By its name, such as `Looking`."""
        self.act(message, "Add reaction")
        self.window.find("Reactions").find(reaction).click()

    def post(self, text: str) -> None:
        """To the open conversation."""
        self.window.find("Message", "field").fill(text)
        self._press("Send message")

    def post_in(self, channel: str, text: str) -> None:
        self.open_channel(channel)
        self.post(text)

    def reply(self, text: str) -> None:
        """In the open thread."""
        self.window.find("Reply", "field").fill(text)
        self._press("Send reply")

    def edit(self, message: ListedMessage, text: str) -> None:
        self.act(message, "Edit message")
        self.window.find("Message text").fill(text)
        self._press("Save")

    def delete(self, message: ListedMessage) -> None:
        self.act(message, "Delete message")
        self.window.find("Confirm deletion").find("Delete").click()

    def begin_channel(self, name: str, *, private: bool) -> None:
        self._press("New channel")
        self._form().find("Name").fill(name)
        self._form().find("Private", "check").set_checked(private)

    def offers(self, typed: str) -> list[Suggestion]:
        """Whom the open form suggests for a part of a name. It empties the field of people."""
        self._form().find("People").fill(typed)
        offered = self.window.find("People suggestions").names()
        found = (re.fullmatch(r"(.+) <(.+)>  ·  (.+)  ·  .+", name) for name in offered)
        return [Suggestion(*match.groups()) for match in found if match]

    def create_channel(self, people: Sequence[str]) -> None:
        """Finishes the open form, with full names or addresses."""
        self._form().find("People").fill("".join(f"{person}, " for person in people))
        self._press("Create")

    def _open_in(self, section: str, name: str) -> None:
        self.window.find(section, "list").find(place(name)).click()

    def _listed_in(self, section: str) -> list[str]:
        return [re.sub(r", \d+\D+$", "", name) for name in self.window.find(section, "list").names()]

    def _members(self) -> Control:
        self._press("Channel menu")
        self.window.find("Members").click()
        return self.window.find(tr_pattern("Members of #{channel}"), "other")

    def _form(self) -> Control:
        return self.window.find("Create a channel")

    def _press(self, button: str) -> None:
        self.window.find(button, "button").click()

    def _read(self, pane: str) -> list[ListedMessage]:
        return [_listed(name, pane) for name in self.window.find(pane, "list").names()]

    def _scan(self, pane: str, *, backwards: bool) -> Iterator[ListedMessage]:
        return (_listed(name, pane) for name in self.window.find(pane, "list").scan(backwards=backwards))

    def _latest_day(self) -> list[ListedMessage]:
        while newest := next(self.latest(), None):
            day = list(takewhile(lambda one: one.sent >= newest.sent[:10], self.latest()))
            if next(self.latest()) == newest:  # Or else one has arrived during the scrolling.
                return day[::-1]
        return []


def _listed(name: str, pane: str) -> ListedMessage:
    head, _, text = name.partition(": ")
    author, *marks = head.split(", ")
    return ListedMessage(name, author, tuple(marks), text, pane)


def _any_count(*examples: str) -> str:
    """For a pattern: these texts with any number."""
    return re.sub(r"\d+", r"\\d+", any_of(*examples))


def _is_on(part: Box, whole: Box) -> bool:
    x, y = part.point()
    return whole.x <= x < whole.x + whole.width and whole.y <= y < whole.y + whole.height
