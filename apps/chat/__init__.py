"""Harbour Chat: channels, threads and direct messages."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="chat",
    title=mark("Harbour Chat"),
    icon="messages-square",
    state=Lazy("deskproof.apps.chat.state:State"),
    rules=Lazy("deskproof.apps.chat.actions:RULES"),
    window=Lazy("deskproof.apps.chat.window:Window"),
    variations=Lazy("deskproof.auditing.apps.chat"),
    example=Lazy("deskproof.authoring.templates.chat"),
)
