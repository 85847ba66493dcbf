"""The parts of a case's page that are made anew when their records change: links, comments and history."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QFrame

from deskproof.apps.casetracker.actions import UnlinkCases
from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.marks import STATUS_TINTS
from deskproof.apps.casetracker.queries import Related
from deskproof.apps.casetracker.state import RELATION_WORDS, Note, State
from deskproof.apps.kit.controls import button, label
from deskproof.apps.kit.layout import column, frame, row
from deskproof.apps.kit.menu import Command, tool_button
from deskproof.apps.kit.office.labels import Avatar, Chip, Elided, paragraph
from deskproof.core.dates import short_day, with_time
from deskproof.core.language import tr


def when(moment: str) -> str:
    return with_time(short_day(moment), moment)


def links_section(commands: Commands, links: Sequence[Related]) -> QFrame:
    def line(one: Related) -> QBoxLayout:
        other = commands.state.cases[one.other]
        number = button(one.other, partial(commands.show_case, one.other), "link")
        number.setAccessibleName(tr("Open {case}", case=one.other))
        remove = Command(
            tr("Remove link to {case}", case=one.other), partial(commands.dispatch, UnlinkCases(one.link)), "unlink"
        )
        relation = row(
            label(tr("This case {relation}", relation=RELATION_WORDS.from_english(one.relation)), "muted"),
            number,
            None,
            Chip(tr(other.status), STATUS_TINTS[other.status]),
            tool_button(remove, icon_only=True),
            gap=4,
        )
        return column(relation, Elided(other.title), gap=0)

    lines = map(line, links) if links else [label(tr("No linked cases."), "muted")]
    return frame(column(label(tr("case::Links"), "strong"), *lines, gap=4), name=tr("case::Links"))


def comments_section(state: State, comments: Sequence[Note]) -> QFrame:
    def entry(comment: Note) -> QBoxLayout:
        name = state.people[comment.author].name
        words = column(
            row(label(name, "strong"), label(when(comment.at), "small"), None), paragraph(comment.text), gap=3
        )
        return row(column(Avatar(name), None), (words, 1), gap=10)

    entries = map(entry, comments) if comments else [label(tr("No comments yet."), "muted")]
    return frame(column(*entries, gap=14), name=tr("Comments"))


def history_section(state: State, history: Sequence[Note]) -> QFrame:
    lines = (paragraph(f"{when(note.at)}  ·  {state.people[note.author].name} {note.text}") for note in history)
    return frame(column(*lines), name=tr("History"))
