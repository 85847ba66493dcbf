import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QScrollArea

from deskproof.apps.mail.actions import RULES
from deskproof.apps.mail.actions_script import Arrive
from deskproof.core.rules import Refused

NEWS = Arrive("n1", "Ana@Example.com", "Ana Ruiz", "News", "It came.")


def test_an_answer_arrives_unread_in_its_conversation(planted):
    mailbox, asked = planted
    message = RULES.apply(mailbox, replace(NEWS, origin=asked)).messages["n1"]
    assert (message.folder, message.read, message.thread, message.at) == ("inbox", False, asked, mailbox.now)
    assert (message.sender, message.to, "It drips." in message.quoted) == ("ana@example.com", (mailbox.my_email,), True)


def test_an_answer_to_what_was_deleted_for_good_still_arrives(planted):
    message = RULES.apply(planted[0], replace(NEWS, origin="m999")).messages["n1"]
    assert (message.kind, message.origin, message.thread) == ("new", None, "n1")


def test_an_arrival_never_replaces_a_message(planted):
    with pytest.raises(Refused):
        RULES.apply(planted[0], replace(NEWS, message=planted[1]))


def happen(page, action):
    page.widget.store.state = RULES.apply(page.state, action)
    page.widget.store.announce()
    page.backend.await_change(0)


def status(page):
    return page.window.find("Status line").names("label")[0]


def test_new_mail_heads_the_list_and_leaves_the_open_one_open(page):
    body = page.read(page.rows()[1])
    happen(page, NEWS)
    assert (page.rows()[0][:2], page.rows()[0].marks, page.body()) == (("Ana Ruiz", "News"), ("unread",), body)
    assert status(page).startswith("New mail from Ana Ruiz · ")


def test_a_scrolled_list_keeps_its_rows_in_place(page):
    row = page.window.find("Messages", "list").all()[15]
    row.reveal()
    box = row.box
    happen(page, NEWS)
    assert row.box == box


def test_a_long_mail_stays_scrolled_when_its_conversation_grows(page):
    def bar():
        (pane,) = (one for one in page.widget.findChildren(QScrollArea) if one.accessibleName() == "Reading pane")
        return pane.verticalScrollBar()

    happen(page, replace(NEWS, body="A line\n" * 200))
    page.open(page.rows()[0])
    bar().setValue(900)
    happen(page, replace(NEWS, message="n2", origin="n1"))
    assert bar().value() == 900


def test_the_compose_form_tells_of_new_mail_and_keeps_what_was_typed(page):
    page.press("New message")
    page.field("Message").fill("Half a")
    send = page.window.find("Send", "button")
    box = send.box
    happen(page, NEWS)
    page.window.type(" thought")
    assert page.window.find("New mail from Ana Ruiz").exists()
    assert (page.field("Message").text, send.box) == ("Half a thought", box)
    page.field("To").fill("ana@example.com")
    page.field("Subject").fill("Hello")
    page.send()
    assert status(page).startswith("Message sent · ")
