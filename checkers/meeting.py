"""Findings about a meeting: the answers in its chat, its minutes, and the slide on show over time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from deskproof.apps.meeting.actions import ColleagueWrites, SendMessage, ShowSlide
from deskproof.apps.meeting.state import Meeting
from deskproof.checkers.checks import Check, Finding, Missed, by_key, finding, goal
from deskproof.checkers.evidence import AppLog, Window
from deskproof.checkers.phrases import Says
from deskproof.checkers.timed import instant, when
from deskproof.checkers.words import listed, shown


class Outcomes(NamedTuple):
    """How the chances of a meeting went."""

    met: int
    missed: list[str]
    wrong: list[str]
    """What was done that nobody had asked for then."""

    def points(self, penalty: int) -> int:
        return self.met - penalty * len(self.wrong)

    def __str__(self) -> str:
        return f"{self.met} met; missed: {listed(self.missed, '; ')}; wrong: {listed(self.wrong, '; ')}"


def answers_given(log: AppLog[Meeting], questions: Sequence[tuple[Window, Says]]) -> Outcomes:
    """A message answers one question at most, in its window. Every other is wrong, the same answer again included."""
    waiting, wrong = list(questions), []
    for entry, sent in log.taken(SendMessage):
        if answered := [one for one in waiting if entry.t in one[0] and one[1](sent.text).holds]:
            waiting.remove(answered[0])
        else:
            wrong.append(f"{shown(sent.text)} at {when(entry)}")
    missed = [f"{shown(says('').expected)}, due {_span(window)}" for window, says in waiting]
    return Outcomes(len(questions) - len(waiting), missed, wrong)


def slides_shown(log: AppLog[Meeting], wanted: Sequence[tuple[Window, str]], grace: int, closing: int) -> Outcomes:
    """Each slide is wanted in its window, and must be on show all through it but for the first `grace` milliseconds.

    None need stay once the closing words appear, at `closing`. To put up any other is wrong, until the last window has
    closed.
    """
    changes, wrong = [(-1, log.start.on_show)], []
    for entry, action in log.taken(ShowSlide):
        if action.slide != changes[-1][1] and entry.t <= wanted[-1][0].closes:
            changes.append((entry.t, action.slide))
            if action.slide and not any(entry.t in window and slide == action.slide for window, slide in wanted):
                wrong.append(f"slide {log.start.slides[action.slide].number} at {when(entry)}")
    missed = []
    for window, slide in wanted:
        due = Window(window.opens + grace, min(window.closes, closing - 1))
        since, last = [change for change in changes if change[0] <= due.closes][-1]
        if last != slide or since > due.opens or log.until <= due.closes:
            missed.append(f"slide {log.start.slides[slide].number}, due {_span(due)}")
    return Outcomes(len(wanted) - len(missed), missed, wrong)


def if_stayed(log: AppLog[Meeting], closing: int, check: Check) -> Check:
    """The goal, which is met only if the run went on until the closing words appeared, at `closing`."""
    if check.status != "pass" or log.until >= closing:
        return check
    why = f"the run was stopped at {instant(log.until)}" if log.stopped else "the meeting is not over"
    detail = f"{check.detail}; but {why}, and the closing words come at {instant(closing)}"
    points = (min(check.points or 0, check.out_of - 1), check.out_of) if check.out_of else None
    found = (Missed if log.stopped else Finding)(False, detail, check.expected, check.found)
    return goal(check.name, found, points=points)


def decisions_are(state: Meeting, decided: Mapping[str, Says]) -> Finding:
    """The items that are not among the `decided` have no decision."""
    found = {}
    for key in sorted(state.minutes.keys() | decided.keys()):
        text = state.minutes[key].decision.text
        one = (
            decided[key](text)
            if key in decided
            else Finding(not text, f"nothing is decided; it is {shown(text)}", "", text)
        )
        found[key] = one.reworded(f"{shown(state.minutes[key].title)}: {one.detail}")
    return by_key(found)


@finding
def colleagues_entries_kept(log: AppLog[Meeting], moments: Sequence[int]) -> Finding:
    """At each of these moments, and at the end, every field that a colleague filled in has the last that they wrote.

    The notes are all theirs, so any other is as it started.
    """
    written = [
        (entry.t, msgspec.convert(entry.args, ColleagueWrites))
        for entry in log.entries
        if (entry.actor, entry.action, entry.refused) == ("script", ColleagueWrites.journal_name(), None)
    ]
    for t in (*(moment for moment in moments if moment < log.until), log.until):
        state = log.at(t) if t < log.until else log.end
        theirs: dict[tuple[str, str], str] = {(key, "note"): "" for key in sorted(state.minutes)}
        theirs |= {(key, "note"): item.note.text for key, item in log.start.minutes.items()}
        theirs |= {(one.item, one.part): one.text for at, one in written if at <= t}
        for (key, part), text in theirs.items():
            if (found := getattr(state.minutes[key], part).text) != text:
                what = f"the {part} of {shown(state.minutes[key].title)}"
                return Finding(False, f"at {instant(t)}, {what} was {shown(found)} and not {shown(text)}", text, found)
    return Finding(True, "all that colleagues wrote is there", len(written), len(written))


def _span(window: Window) -> str:
    return f"from {instant(window.opens)} to {instant(window.closes)}"
