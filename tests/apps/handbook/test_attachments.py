"""The mail app's viewer, which shows sections as the handbook does."""

import pytest

from deskproof.apps.mail.actions import RULES, TurnPage
from deskproof.core.rules import Refused
from deskproof.tasks.pages.mail import MailPage


@pytest.fixture
def viewer(screen):
    page = MailPage(screen)
    page.open(*page.search("ZX-7"))
    page.window.find("Preview Invoice.pdf").click()
    return page.window.find("Attachment preview")


def state_of(screen):
    return screen.backend.shown["mail"].store.state


def test_a_file_shows_nothing_until_it_has_been_checked(screen, viewer):
    screen.wait(1)
    assert "Checking this file for viruses…" in viewer.names()
    assert not {"Invoice 7", "Page 1 of 3"} & set(viewer.names())
    with pytest.raises(Refused, match="still being checked"):
        RULES.apply(state_of(screen), TurnPage(2))
    screen.wait(1)
    assert {"Invoice 7", "Page 1 of 3"} <= set(viewer.names())


def test_only_the_page_on_show_can_be_read(screen, viewer):
    screen.wait(2)
    assert not viewer.find("Terms").exists()
    for _ in range(2):
        viewer.find("Next page").click()
    assert (viewer.find("Terms").exists(), viewer.find("Invoice 7").exists()) == (True, False)
    for page in (0, 4):
        with pytest.raises(Refused, match="no such page"):
            RULES.apply(state_of(screen), TurnPage(page))
    viewer.press("Escape")
    assert not viewer.exists()
    assert MailPage(screen).search("zeppelin") == []
