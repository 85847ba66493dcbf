"""Harbour Calendar."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="calendar",
    title=mark("Harbour Calendar"),
    icon="calendar-days",
    state=Lazy("deskproof.apps.calendar.state:State"),
    rules=Lazy("deskproof.apps.calendar.actions:RULES"),
    window=Lazy("deskproof.apps.calendar.window:Window"),
    variations=Lazy("deskproof.auditing.apps.calendar"),
    example=Lazy("deskproof.authoring.templates.calendar"),
)
