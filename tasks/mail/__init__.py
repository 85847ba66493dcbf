"""Tasks in Harbour Mail, and what any such task is made from."""

from deskproof.apps.mail.actions_script import Arrive
from deskproof.apps.mail.state import Mailbox, Message
from deskproof.fixtures.mail.builder import Mailroom
from deskproof.tasks.pages.mail import MailPage, MailRow

__all__ = ["Arrive", "MailPage", "MailRow", "Mailbox", "Mailroom", "Message"]
