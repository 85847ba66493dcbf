"""Asks for a day to go to."""

from deskproof.apps.calendar.actions import CloseForm
from deskproof.apps.calendar.commands import Commands
from deskproof.apps.kit.controls import captioned, line_field
from deskproof.apps.kit.office.form import Form
from deskproof.core.dates import full_day


def date_form(day: str, commands: Commands) -> Form:
    field = line_field("Date", full_day(day))
    field.selectAll()
    return Form("Go to date", 320).arrange(
        captioned(field),
        submit=("Go", lambda: commands.go_to(field.text())),
        cancel=lambda: commands.dispatch(CloseForm()),
        first=field,
    )
