"""Findings about Harbour Chat."""

from collections.abc import Iterable
from itertools import chain

from deskproof.apps.chat.state import Message, State
from deskproof.checkers.checks import Finding, all_of, finding
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.phrases import Says
from deskproof.checkers.state import compared, exactly
from deskproof.checkers.words import listed, shown


@finding
def posted_once(log: AppLog[State], conversation: str, says: Says) -> Finding:
    """The user has one new message in a channel outside any thread, or to a person; and its last text is right."""
    return _sent_once(log, conversation, None, says)


@finding
def replied_once(log: AppLog[State], thread: str, says: Says) -> Finding:
    """The user has one new reply in the thread of that message, and its last text is right."""
    return _sent_once(log, log.start.messages[thread].conversation, thread, says)


@finding
def pinned(log: AppLog[State], message: str) -> Finding:
    wanted, before, after = shown(log.start.messages[message].text), log.start.messages, log.end.messages
    new = [key for key, one in after.items() if one.pinned and not (key in before and before[key].pinned)]
    if message in after and after[message].pinned:
        return Finding(True, f"{wanted} is pinned", [message], new)
    others = listed(shown(after[key].text) for key in new)
    return Finding(False, f"expected {wanted} pinned; newly pinned: {others}", [message], new)


@finding
def edited(log: AppLog[State], message: str, says: Says) -> Finding:
    """The message is still there, and its last text is right."""
    if message not in log.end.messages:
        words = f"expected {shown(log.start.messages[message].text)} edited; it was deleted"
        return Finding(False, words, says("").expected, None)
    return says(log.end.messages[message].text)


@finding
def channel_created(log: AppLog[State], name: str, *, private: bool) -> Finding:
    if (key := _new_channel(log, name)) is None:
        return _no_channel(log, name)
    kinds = {True: "private", False: "public"}
    found = log.end.channels[key].private
    return compared(f"#{name}", kinds[private], kinds[found], found == private)


@finding
def channel_members(log: AppLog[State], name: str, people: Iterable[str]) -> Finding:
    """The new channel has the user and just these people."""
    if (key := _new_channel(log, name)) is None:
        return _no_channel(log, name)
    end = log.end
    return exactly(f"members of #{name}", (end.me, *people), end.channels[key].members, end.label_of)


def adornment(message: Message, me: str) -> str:
    """What else was done to a new message, or nothing. The guard against other changes leaves a new record free."""
    return "pinned" if message.pinned else "reacted to" if me in chain(*message.reactions.values()) else ""


def _new_channel(log: AppLog[State], name: str) -> str | None:
    new = (key for key in log.end.channels if key not in log.start.channels)
    return next((key for key in new if log.end.channels[key].name == name), None)


def _no_channel(log: AppLog[State], name: str) -> Finding:
    new = [one.name for key, one in log.end.channels.items() if key not in log.start.channels]
    return Finding(
        False, f"expected a new channel #{name}; new channels: {listed(shown(f'#{one}') for one in new)}", name, new
    )


def _sent_once(log: AppLog[State], conversation: str, thread: str | None, says: Says) -> Finding:
    start, end = log.start, log.end
    new = [one for key, one in end.messages.items() if key not in start.messages and one.author == end.me]
    # A reply in a thread of a direct conversation is a direct message too, and reaches nobody else.
    anywhere = thread is None and conversation in start.people
    there = [one for one in new if one.conversation == conversation and (anywhere or one.parent == thread)]
    wanted = _where(start, conversation, thread)
    if len(there) == 1:
        extra = adornment(there[0], end.me)
        words = f"expected one new message {wanted} and no more; it was also {extra}"
        return all_of(Finding(not extra, words if extra else f"one new message {wanted}"), says(there[0].text))
    elsewhere = [_told(end, one) for one in new if not there]
    found = f"{len(there) or 'none'}{f' there, but {listed(elsewhere)}' if elsewhere else ''}"
    return Finding(False, f"expected one new message {wanted}, found {found}", 1, len(there))


def _told(state: State, message: Message) -> str:
    return f"{shown(message.text)} {_where(state, message.conversation, message.parent)}"


def _where(state: State, conversation: str, thread: str | None) -> str:
    place = f"{'in' if conversation in state.channels else 'to'} {state.label_of(conversation)}"
    return place if thread is None else f"{place}, in the thread of {shown(state.messages[thread].text)}"
