"""Findings about what was done in Harbour Chat in time."""

from collections.abc import Sequence

from deskproof.apps.chat.actions import React, Reply
from deskproof.apps.chat.state import REACTIONS, State
from deskproof.checkers.chat import adornment
from deskproof.checkers.checks import Finding, Missed, finding, from_damage
from deskproof.checkers.evidence import AppLog, Window
from deskproof.checkers.phrases import Says
from deskproof.checkers.timed import instant, timed, when
from deskproof.checkers.words import shown
from deskproof.core.errors import Damaged
from deskproof.core.patch import split
from deskproof.core.records import Entry

Log = AppLog[State]


@finding
def first_reply(log: Log, thread: str, since: str | None, length: int, says: Says) -> Finding:
    """The first reply in a thread since a named event, or the start, came in time, was right, and still stands.

    Later replies and edits mend nothing, or guessing would pay.
    """
    window = Window(0, length) if since is None else log.window_after(since, length)
    if window is None:
        return (Missed if log.stopped else Finding)(False, f"the {since} was never made", says("").expected, None)
    due = f"a reply in the thread was due from {instant(window.opens)} to {instant(window.closes)}"
    replies = [(entry, reply.text) for entry, reply in log.taken(Reply) if reply.message == thread]
    entry, text = next((reply for reply in replies if reply[0].t >= window.opens), (None, ""))
    if entry is None:
        last = f"; the last was at {when(replies[-1][0])}" if replies else ""
        return (Missed if log.has_passed(window.closes) else Finding)(
            False, f"{due}, and none came then{last}", *timed(window, None, says(""))
        )
    data = timed(window, entry, sent := says(text))
    if entry.t > window.closes:
        return Missed(False, f"{due}, and came too late at {when(entry)}", *data)
    if not sent.holds:
        return Missed(False, f"in the reply at {when(entry)}, {sent.detail}", *data)
    if (key := _brought(log, entry)) not in log.end.messages:
        return Missed(False, f"the reply at {when(entry)} was deleted", *timed(window, None, sent))
    if not (kept := says(log.end.messages[key].text)).holds:
        return Finding(False, f"the reply at {when(entry)} was edited: {kept.detail}", *timed(window, entry, kept))
    if extra := adornment(log.end.messages[key], log.end.me):
        return Finding(False, f"expected a reply and no more; the one at {when(entry)} was also {extra}", *data)
    return Finding(True, f"{due}, and came at {when(entry)}: {kept.detail}", *data)


@finding
def reacted_in_time(log: Log, event: str, reaction: str, length: int) -> Finding:
    """The message that a named event brought had the user's reaction when its window closed, and still has."""
    if (arrival := log.fired(event)) is None or arrival.refused is not None:
        return (Missed if log.stopped or arrival else Finding)(
            False, f"{event} never arrived", REACTIONS[reaction], None
        )
    key, closes = _brought(log, arrival), arrival.t + length
    marks = [(entry, one.on) for entry, one in log.taken(React) if (one.message, one.reaction) == (key, reaction)]
    timely = [(entry, on) for entry, on in marks if entry.t <= closes]
    name = REACTIONS[reaction]
    standing = marks[-1][0] if marks and marks[-1][1] else None
    data = timed(Window(arrival.t, closes), standing, Finding(True, "", name, name))
    if not (timely and timely[-1][1]):
        late = next((f", and got it too late at {when(entry)}" for entry, on in marks[len(timely) :] if on), "")
        return (Missed if log.has_passed(closes) else Finding)(
            False, f"{event} lacked {name} at {instant(closes)}{late}", *data
        )
    if key not in log.end.messages or not marks[-1][1]:
        return Finding(False, f"{event} has lost its {name}", *data)
    return Finding(True, f"{event} got {name} at {when(timely[-1][0])}", *data)


@finding
def stayed_for(log: Log, event: str) -> Finding:
    """The run went on until a named event."""
    if (entry := log.fired(event)) is not None:
        return Finding(True, f"{event} came at {when(entry)}", event, event)
    if log.stopped:
        return Missed(False, f"the run was stopped at {instant(log.until)}, before {event}", event, None)
    return Finding(False, f"{event} is still to come", event, None)


def reacted_to_others(log: Log, channel: str, events: Sequence[str], reaction: str) -> list[Finding]:
    """A fault for each message of the channel that ever got the reaction, but those that the named events brought."""
    try:
        wanted = {_brought(log, entry) for entry in map(log.fired, events) if entry and entry.refused is None}
        faults: dict[str, Finding] = {}
        for entry, action in log.taken(React):
            if action.on and action.reaction == reaction and action.message not in wanted | faults.keys():
                message = log.end.messages.get(action.message)
                if message is not None and message.conversation == channel:
                    words = f"{shown(message.text)} should not have got {REACTIONS[reaction]}, at {when(entry)}"
                    faults[action.message] = Missed(False, words, [], [action.message])
    except Damaged as damage:
        return [from_damage(damage)]
    return list(faults.values())


def _brought(log: Log, entry: Entry) -> str:
    """The id of the message that an entry added."""
    for step in entry.patch:
        if step.op == "add" and (path := split(step.path))[:-1] == ["messages"]:
            return path[-1]
    raise log.damage(f"a `{entry.action}` that adds no message", entry.seq)
