from PySide6.QtWidgets import QLabel

from deskproof.core.guest_folder import guest_of
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.screen import Screen


def test_a_refusal_has_room_for_its_words(new_run):
    with shown_offscreen(guest_of(new_run("MB-11"))) as backend:
        Screen(backend).app("irtestapp").find("Submit").click()
        labels = backend.shown["irtestapp"].findChildren(QLabel)
        (toast,) = (label for label in labels if label.text() == "Enter a pairing code.")
        assert toast.contentsRect().height() >= toast.fontMetrics().height()
