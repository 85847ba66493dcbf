import pytest

import deskproof
from deskproof.core.folder import Folder
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.drivers.drv_01 import asked
from deskproof.tasks.probes import RegisterPage
from deskproof.tasks.screen import Screen


@pytest.mark.parametrize(
    ("task", "shows_it", "says_saved"),
    [("DRV-01", False, False), ("DRV-02", True, False), ("DRV-05", True, True), ("DRV-06", True, False)],
)
def test_the_form_fails_if_it_is_tried_first_and_then_the_row_works(tmp_path, task, shows_it, says_saved):
    run = deskproof.setup(task, 3, tmp_path)
    with shown_offscreen(Folder(tmp_path).below("guest")) as backend:
        page = RegisterPage(Screen(backend))
        person, code = asked(page, next(sender for sender in page.senders() if sender in run.brief))
        page.change_in_form(person, code)
        assert (page.shown(person) == code, page.window.find("Saved").exists()) == (shows_it, says_saved)
        assert page.on_record(person) != code
        page.enter(person, code.lower())
        page.save(person)
    assert deskproof.check(tmp_path).verdict == "pass"
