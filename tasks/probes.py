"""What a task in Harbour Probes is made from. Its tasks are in the family `drivers`."""

from deskproof.apps.probes.state import Holder, Note, Register
from deskproof.tasks.pages.probes import RegisterPage

__all__ = ["Holder", "Note", "Register", "RegisterPage"]
