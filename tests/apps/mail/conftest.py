from contextlib import ExitStack

import pytest

from deskproof.core.folder import Folder
from deskproof.fixtures.company import company
from deskproof.fixtures.mail.builder import Mailroom
from deskproof.fixtures.rng import Rng
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.pages.mail import MailPage
from deskproof.tasks.screen import Screen


@pytest.fixture(scope="session")
def planted():
    """A mailbox, and the id of a customer's message with two people in Cc and two attachments."""
    rng = Rng("mail tests")
    firm = company(rng)
    room = Mailroom(rng, firm)
    files = [room.file("Photo notes.pdf", "A leak"), room.file("Receipt.pdf", "Paid")]
    sender, at = firm.customers[0].contacts[0], firm.earlier(rng, 1, 1)
    asked = room.receive(
        sender, "Pompe défectueuse", "It drips.", at=at, cc=firm.colleagues[:2], files=files, read=False
    )
    mailbox, ids = room.build()
    return mailbox, ids[asked]


class Shown(MailPage):
    def __init__(self, backend):
        super().__init__(Screen(backend))
        self.backend, self.widget = backend, backend.shown["mail"]

    @property
    def state(self):
        return self.widget.store.state


@pytest.fixture
def show(new_run):
    """Shows a run offscreen, after closing what was shown before."""
    with ExitStack() as stack:

        def open_window(run):
            stack.close()
            return Shown(stack.enter_context(shown_offscreen(Folder(run / "guest"))))

        yield open_window


@pytest.fixture
def page(new_run, show):
    return show(new_run("MAIL-02"))
