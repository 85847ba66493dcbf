"""The form for a new event, one occurrence or a series."""

from contextlib import suppress
from functools import partial
from typing import cast

from PySide6.QtWidgets import QLineEdit

from deskproof.apps.calendar import actions as do
from deskproof.apps.calendar.actions_form import as_typed, read_span
from deskproof.apps.calendar.availability import Availability
from deskproof.apps.calendar.commands import next_step
from deskproof.apps.calendar.date_picker import with_picker
from deskproof.apps.calendar.state import (
    REPEATS,
    Details,
    EditForm,
    Event,
    NewForm,
    Question,
    Repeat,
    Span,
    State,
    Typed,
)
from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import TextArea, captioned, label, line_field
from deskproof.apps.kit.layout import column, row
from deskproof.apps.kit.office.people_field import PeopleField
from deskproof.apps.kit.panel import Form
from deskproof.apps.kit.select import Select
from deskproof.apps.kit.store import Dispatch
from deskproof.apps.kit.switch import Switch
from deskproof.core.dates import add_days, add_minutes, at, full_day, parse_day, parse_time
from deskproof.core.language import tr
from deskproof.core.office import entries_in, people_in
from deskproof.core.rules import Refused
from deskproof.core.text import spelled

_NO_ROOM = ""


class EventForm(Form):
    def __init__(self, state: State, form: NewForm | EditForm, dispatch: Dispatch, inline: bool) -> None:
        event, name = _subject(state, form)
        super().__init__(name, 900)
        self._state, self._form, self._dispatch, self._details = state, form, dispatch, event.details
        self._slot = Span(start=event.details.start, end=event.details.end)
        # After a relaunch at the question whether to notify, Cancel must still lead back to what was typed.
        typed = (state.question and state.question.typed) or as_typed(state, event)
        self._title = line_field(tr("Title"), typed.title, tr("Add a title"))
        hint = tr("Add people by name or address")
        self._attendees = PeopleField(tr("Attendees"), state, typed.attendees, hint=hint, leaving_out=[state.me])
        self._start_day = line_field(tr("Start date"), typed.start_day)
        self._start_time = line_field(tr("Start time"), typed.start_time)
        self._end_day, self._end_time = (
            line_field(tr("End date"), typed.end_day),
            line_field(tr("End time"), typed.end_time),
        )
        self._following = {self._end_day, self._end_time}
        self._all_day = Switch(tr("All day"), typed.all_day, lambda on: self._update())
        rooms = {key: room.name for key, room in sorted(state.rooms.items(), key=lambda item: spelled(item[1].name))}
        self._room = Select(
            tr("event::Room"), {_NO_ROOM: tr("No room"), **rooms}, inline=inline, value=typed.room or _NO_ROOM
        )
        repeats: dict[str, str] = {key: tr(words) for key, words in REPEATS.items()}
        self._repeat = Select(
            tr("event::Repeat"), repeats, lambda value: self._update(), inline=inline, value=typed.repeat
        )
        self._times = line_field(tr("Occurrences"), typed.times)
        self._notes = TextArea(tr("event::Notes"), typed.notes)
        self._notes.prefer_height(64)
        self._availability = Availability(state, lambda day: self._start_day.setText(full_day(day)), self._propose)
        self._lay_out(with_repeat=isinstance(form, NewForm) or form.series)
        for field in (self._start_day, self._start_time):
            field.textChanged.connect(self._follow_start)
        for field in (self._end_day, self._end_time):
            field.textChanged.connect(partial(self._end_changed, field))
        self._attendees.textChanged.connect(self._update)
        self._update()

    def _lay_out(self, *, with_repeat: bool) -> None:
        for narrow in (self._start_time, self._end_time, self._times):
            narrow.setFixedWidth(96)
        today = self._state.now[:10]
        fields = column(
            row((with_picker(self._start_day, today), 1), captioned(self._start_time)),
            row((with_picker(self._end_day, today), 1), captioned(self._end_time)),
            row(self._all_day, label(tr("All day")), None),
            captioned(self._room),
            *([row((captioned(self._repeat), 1), captioned(self._times))] if with_repeat else []),
            captioned(self._notes),
            gap=10,
        )
        share = 10 + max(theme.look().text, 0)  # A larger date needs more of the width.
        self.arrange(
            row((column(captioned(self._title), None, gap=0), share), (captioned(self._attendees), 20), gap=16),
            row((fields, share), (self._availability, 20), gap=16),
            submit=(tr("Save"), self._save),
            cancel=lambda: self._dispatch(do.CloseForm()),
            first=self._title,
        )

    def _typed(self) -> Typed:
        return Typed(
            title=self._title.text(),
            start_day=self._start_day.text(),
            start_time=self._start_time.text(),
            end_day=self._end_day.text(),
            end_time=self._end_time.text(),
            all_day=self._all_day.isChecked(),
            attendees=self._attendees.text(),
            room=self._room.value or None,
            repeat=cast(Repeat, self._repeat.value),
            times=self._times.text(),
            notes=self._notes.toPlainText(),
        )

    def _save(self) -> None:
        form, typed = self._form, self._typed()
        if isinstance(form, NewForm):
            self._dispatch(do.CreateEvent(typed))
        else:
            question = Question("save", form.event, form.number, typed=typed)
            self._dispatch(next_step(self._state, question, series=form.series))

    def _follow_start(self) -> None:
        """The event keeps its length, but a part of the end that was typed is left as it is."""
        with suppress(Refused):
            details, day = self._details, parse_day(self._start_day.text(), self._state.now)
            if details.all_day:
                self._suggest(self._end_day, full_day(add_days(day, details.minutes // (24 * 60) - 1)))
            else:
                end = add_minutes(at(day, parse_time(self._start_time.text())), details.minutes)
                self._suggest(self._end_time, end[11:])
                typed_end = self._end_time.text() != end[11:] and details.day == details.last_day
                self._suggest(self._end_day, full_day(day if typed_end else end))
        self._update()

    def _suggest(self, field: QLineEdit, text: str) -> None:
        if field in self._following:
            field.setText(text)
            self._following.add(field)  # `_end_changed` took that for typing.

    def _end_changed(self, field: QLineEdit, text: str) -> None:
        self._following.discard(field)
        self._update()

    def _propose(self, time: str) -> None:
        """Moves the whole event, however its length was given."""
        with suppress(Refused):
            if not self._all_day.isChecked():
                span = read_span(self._state, self._typed())
                end = add_minutes(at(span.day, parse_time(time)), span.minutes)
                self._start_time.setText(time)
                self._end_day.setText(full_day(end))
                self._end_time.setText(end[11:])

    def _update(self) -> None:
        typed, state = self._typed(), self._state
        self._start_time.setEnabled(not typed.all_day)
        self._end_time.setEnabled(not typed.all_day)
        self._times.setEnabled(typed.repeat != "never")
        people: list[str] = []
        for entry in entries_in(typed.attendees):
            with suppress(Refused):  # The name may be half typed.
                people += people_in(entry[0], state.people)
        with suppress(Refused):
            start = at(parse_day(typed.start_day, state.now), 12 * 60)
            self._slot = Span(start=start, end=start)  # While the times make no sense, the day is still worth showing.
            self._slot = read_span(state, typed)
        self._availability.show_slot(self._slot, people)


def _subject(state: State, form: NewForm | EditForm) -> tuple[Event, str]:
    if isinstance(form, NewForm):
        end = add_minutes(form.start, form.minutes)
        return Event(Details(title="", start=form.start, end=end, organiser=state.me)), tr("New event")
    event = state.events[form.event]
    if form.series:
        return event, tr("Edit event") if event.repeat == "never" else tr("Edit the series")
    return Event(event.occurrence(form.number) or event.details), tr("Edit this occurrence")
