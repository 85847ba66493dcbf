"""What the panes list, in order, and the words for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deskproof.apps.chat.state import REACTIONS, Message, State
from deskproof.core.dates import add_days, full_day, spoken_day
from deskproof.core.language import Texts, mark, ntr, tr
from deskproof.core.office import given_and_family
from deskproof.core.text import UNSPACED, matches, sortable, spelled

PLACES = {
    (True, False): mark("chat::in {where}"),
    (True, True): mark("in a thread in {where}"),
    (False, False): mark("chat::with {where}"),
    (False, True): mark("in a thread with {where}"),
}
"""By whether a message is in a channel, and whether it is a reply."""
_EVERYBODY = Texts("channel", "here", context="mention")
_IN_A_WORD = rf"[^\W{UNSPACED}]"
"""A letter that only a space or a stop could part from its neighbour."""


class Row(NamedTuple):
    message: Message
    author: str
    divider: str
    """The day, above its first message."""
    place: str
    """Where the message is, in a list that mixes conversations."""
    replies: int
    mine: frozenset[str]
    """The reactions that `me` gave."""


class Index:
    """The ids of one table of messages, oldest first."""

    def __init__(self, messages: Mapping[str, Message]) -> None:
        self.messages = messages
        self.ordered = sorted(messages, key=lambda key: (len(key), key))
        self.posts: dict[str, list[str]] = {}
        """By conversation, without the replies."""
        self.replies: dict[str, list[str]] = {}
        self.pins: dict[str, list[str]] = {}
        for key in self.ordered:
            message = messages[key]
            if message.parent is None:
                self.posts.setdefault(message.conversation, []).append(key)
            else:
                self.replies.setdefault(message.parent, []).append(key)
            if message.pinned:
                self.pins.setdefault(message.conversation, []).append(key)


def main_rows(state: State, index: Index) -> dict[str, Row]:
    """A conversation ends with its newest message, and the other views start with theirs."""
    if state.view == "messages":
        return _rows(state, index, index.posts.get(state.current, ()), placed=False)
    return _rows(state, index, _gathered(state, index)[::-1], placed=True)


def thread_rows(state: State, index: Index, thread: str) -> dict[str, Row]:
    rows = _rows(state, index, [thread, *index.replies.get(thread, ())], placed=False)
    return {**rows, thread: rows[thread]._replace(replies=0)}


def channels(state: State, *, private: bool) -> list[str]:
    found = (key for key, channel in state.channels.items() if channel.private == private)
    return sorted(found, key=lambda key: spelled(state.channels[key].name))


def directs(state: State, index: Index) -> list[str]:
    """Those that have messages, and the open one."""
    return by_name(state, [key for key in state.people if key in index.posts or key == state.current])


def by_name(state: State, people: Sequence[str]) -> list[str]:
    return sorted(people, key=lambda key: (sortable(state.people[key].name), key))


def mentions(state: State, text: str) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each `@name` and `#channel`, and whether it calls on `me`."""
    for sign in re.finditer(rf"(?<!{_IN_A_WORD})[@#](?=\w)", text):
        if sign[0] == "#":
            names = {channel.name: False for channel in state.channels.values()}
        else:
            mine = state.people[state.me].name
            names = {name: False for one in state.people.values() for name in (one.name, given_and_family(one.name)[0])}
            names |= dict.fromkeys((mine, given_and_family(mine)[0], *_EVERYBODY, *_EVERYBODY.english), True)
        rest = text[sign.end() : sign.end() + 80].lower()
        whole = (name for name in names if rest.startswith(name.lower()) and not _runs_on(rest, len(name)))
        if name := max(whole, key=len, default=""):
            yield sign.start(), sign.end() + len(name), names[name]


def typing_mark(state: State, place: str) -> str:
    """For a conversation or a thread. Empty while nobody is typing there."""
    people = by_name(state, [person for person, where in (state.typing or {}).items() if where == place])
    if len(people) > 2:
        return tr("Several people are typing…")
    names = [state.people[person].name for person in people]
    if len(names) == 2:
        return tr("{first} and {second} are typing…", first=names[0], second=names[1])
    return tr("{name} is typing…", name=names[0]) if names else ""


def reply_count(count: int) -> str:
    return ntr("{count} reply", "{count} replies", count)


def row_names(rows: Mapping[str, Row]) -> dict[str, str]:
    """Such as `Hana Chen, Tue 2 Mar 2027 14:05, pinned, 3 replies, Heart 2: the text`."""
    names: dict[str, str] = {}
    seen: dict[tuple[str, str], int] = {}
    for key, row in rows.items():
        message = row.message
        marks = (
            row.author,
            f"{full_day(message.sent)} {message.sent[11:]}",
            row.place,
            tr("pinned") * message.pinned,
            tr("edited") * message.edited,
            reply_count(row.replies) if row.replies else "",
            *(
                tr(
                    "{reaction} {count} with yours" if reaction in row.mine else "chat::{reaction} {count}",
                    reaction=tr(name),
                    count=len(message.reactions[reaction]),
                )
                for reaction, name in REACTIONS.items()
                if reaction in message.reactions
            ),
        )
        head = ", ".join(filter(None, marks))
        seen[head, message.text] = times = seen.get((head, message.text), 0) + 1
        repeat = ", " + tr("repeat {number}", number=times - 1) if times > 1 else ""
        names[key] = f"{head}{repeat}: {message.text}"
    return names


def _runs_on(text: str, place: int) -> bool:
    """Whether a name that ends there is only the start of a longer word."""
    return text[place:][:1].isalnum() and not re.search(f"[{UNSPACED}]", text[place - 1 : place + 1])


def _gathered(state: State, index: Index) -> list[str]:
    messages = state.messages
    if state.view == "pins":
        return index.pins.get(state.current, [])
    if state.view == "threads":
        mine = {one.parent or key for key, one in messages.items() if one.author == state.me}
        return [key for key in index.ordered if key in mine and key in index.replies]
    if state.view == "mentions":
        theirs = (key for key in index.ordered if messages[key].author != state.me)
        return [key for key in theirs if any(me for _, _, me in mentions(state, messages[key].text))]
    return [key for key in index.ordered if _is_found(state, messages[key])]


def _is_found(state: State, message: Message) -> bool:
    return matches(state.query, message.text, state.people[message.author].name, state.label_of(message.conversation))


def _rows(state: State, index: Index, keys: Sequence[str], *, placed: bool) -> dict[str, Row]:
    rows, day = {}, ""
    for key in keys:
        message = state.messages[key]
        divider = "" if message.sent[:10] == day else _day(message.sent[:10], state.now[:10])
        day = message.sent[:10]
        rows[key] = Row(
            message,
            state.people[message.author].name,
            divider,
            _place(state, message) if placed else "",
            len(index.replies.get(key, ())),
            frozenset(reaction for reaction, people in message.reactions.items() if state.me in people),
        )
    return rows


def _day(day: str, today: str) -> str:
    if day == today:
        return tr("Today, {day}", day=spoken_day(day))
    return tr("Yesterday, {day}", day=spoken_day(day)) if day == add_days(today, -1) else spoken_day(day)


def _place(state: State, message: Message) -> str:
    place = PLACES[message.conversation in state.channels, message.parent is not None]
    return tr(place, where=state.label_of(message.conversation))
