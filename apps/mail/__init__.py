"""Harbour Mail: folders, conversations, drafts and attachments."""

from deskproof.core.language import mark
from deskproof.core.specs import AppSpec, Lazy

SPEC = AppSpec(
    name="mail",
    title=mark("Harbour Mail"),
    icon="mail",
    state=Lazy("deskproof.apps.mail.state:Mailbox"),
    rules=Lazy("deskproof.apps.mail.actions:RULES"),
    window=Lazy("deskproof.apps.mail.window:Window"),
    variations=Lazy("deskproof.auditing.apps.mail"),
    example=Lazy("deskproof.authoring.templates.mail"),
)
