"""Harbour Meet: a meeting with live captions, a chat, shared minutes and slides, or a recorded lesson."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="meeting",
    title=mark("Harbour Meet"),
    icon="video",
    state=Lazy("deskproof.apps.meeting.state:Meeting"),
    rules=Lazy("deskproof.apps.meeting.actions:RULES"),
    window=Lazy("deskproof.apps.meeting.window:window_for"),
    variations=Lazy("deskproof.auditing.apps.meeting"),
    example=Lazy("deskproof.authoring.templates.meeting"),
    live=True,
)
