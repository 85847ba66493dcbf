import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

import deskproof
from deskproof.apps.kit.office.window import SMALLEST
from deskproof.apps.mail.queries import conversation
from deskproof.fixtures.mail.builder import Mailroom

STAR, PICTURE = (0.95, 0.5), (0.09, 0.37)


def items(page):
    return page.window.find("Messages", "list").all(role="item")


def row_of(page, row):
    return page.window.find("Messages", "list").find(re.compile(re.escape(f"{row.subject} · {row.when}")))


def folders_of(page, keys):
    return {page.state.messages[key].folder for key in keys}


def test_a_rows_star_toggles_without_opening_the_message(page):
    row = next(row for row in page.rows() if "starred" not in row.marks)
    row_of(page, row).click(STAR)
    assert "starred" in row_of(page, row).name
    assert page.state.selected == ()
    row_of(page, row).click(STAR)
    assert "starred" not in row_of(page, row).name


def test_messages_ticked_by_their_pictures_are_dragged_to_a_folder_together(page):
    first, _, third = page.rows()[:3]
    for row in (first, third):
        row_of(page, row).click(PICTURE)
    ticked = page.state.selected
    row_of(page, third).drag_to(
        page.window.find("My folders", "list").find(re.compile(f"^{page.state.folders['f3'].name}"))
    )
    assert len(ticked) == 2
    assert folders_of(page, ticked) == {"f3"}


def test_a_drag_that_ends_on_no_folder_moves_nothing(page):
    row_of(page, page.rows()[0]).drag_by(0, 150)
    assert folders_of(page, page.state.selected) == {"inbox"}


def test_deleting_goes_by_way_of_trash_and_then_asks(page):
    row = page.rows()[0]
    page.open(row)
    (key,) = page.state.selected
    row_of(page, row).right_click()
    page.window.find("Message actions").find("Delete").click()
    page.open_folder("Trash")
    page.open(row)
    page.window.press("Delete")
    page.window.find("Confirmation").find("Cancel").click()
    assert page.state.messages[key].folder == "trash"
    page.press("Delete")
    page.window.find("Confirmation").find("Delete").click()
    assert key not in page.state.messages


def test_another_message_of_the_conversation_opens_from_the_reading_pane(new_run, show):
    page = show(new_run("MAIL-01"))
    key, *later = next(keys for key in page.state.messages if len(keys := conversation(page.state, key)) > 1)
    subject, first = page.state.messages[key].subject, page.state.messages[key].body
    assert page.read([row for row in page.search(subject) if row.subject == subject][-1]) == first
    page.window.find(re.compile("^Message 2: ")).click()
    assert page.body() == page.state.messages[later[0]].body != first
    assert page.window.find(f"Conversation: message 2 of {1 + len(later)}").exists()


def test_a_reply_is_written_sent_and_filed_with_the_keyboard_alone(page):
    page.window.press("Down")
    (key,) = page.state.selected
    page.window.press("Ctrl+R")
    page.window.type("Yes.\nGladly.")
    page.window.press("Ctrl+Enter", "Ctrl+D", "Ctrl+M")
    page.window.type(f"{page.state.folders['f2'].name[:3].lower()}\n")
    assert (page.state.messages["s1"].origin, page.state.messages["s1"].body) == (key, "Yes.\nGladly.")
    assert (page.state.messages[key].starred, page.state.messages[key].folder) == (True, "f2")


def test_enter_moves_through_the_fields_and_never_sends(page):
    page.window.press("Ctrl+N")
    page.window.type("ann@far.example\n\n\nHello\nText")
    assert [page.field(name).text for name in ("To", "Cc", "Subject", "Message")] == [
        "ann@far.example",
        "",
        "Hello",
        "Text",
    ]
    assert "s1" not in page.state.messages


def test_a_bad_address_is_refused_and_what_was_typed_stays(page):
    page.compose("nobody at all", "Hello", "Text")
    assert page.window.find(re.compile("neither an email address")).exists()
    assert page.field("Message").text == "Text"
    page.field("To").fill("ann@far.example")
    page.window.find("Attach").click()
    page.window.find("My documents").find("Standard terms.pdf").click()
    page.send()
    assert [page.state.files[key].name for key in page.state.messages["s1"].files] == ["Standard terms.pdf"]


@pytest.mark.parametrize("dialogs", ["modal", "inline"])
@pytest.mark.parametrize(("answer", "saved"), [("Save", ["Half a thought"]), ("Discard", [])])
def test_closing_a_letter_with_text_asks_whether_to_save_it(new_run, show, dialogs, answer, saved):
    page = show(new_run("MAIL-02", dialogs=dialogs))
    before, prompt = page.state.drafts, page.window.find("Unsaved changes")
    page.press("New message")
    page.field("Message").fill("Half a")
    page.window.press("Escape")
    prompt.find("Cancel").click()
    page.window.type(" thought")
    page.window.press("Escape")
    prompt.find(answer).click()
    assert [draft.letter.body for key, draft in page.state.drafts.items() if key not in before] == saved
    assert not page.field("Message").exists()


def test_a_draft_opened_and_closed_again_asks_nothing(page):
    row = page.open_folder("Drafts")[0]
    page.open(row)
    row_of(page, row).double_click()
    assert page.field("Subject").text == row.subject
    page.window.press("Escape")
    assert (page.state.form, page.state.question) == (None, None)


def test_a_folder_is_made_renamed_and_deleted(page):
    page.window.press("Ctrl+Shift+N")
    page.window.type("Pmups\n")
    page.window.find("My folders", "list").find("Pmups").click()
    page.window.press("F2")
    page.window.type("Pumps\n")
    page.window.find("My folders", "list").find("Pumps").right_click()
    page.window.find("Folder actions").find("Delete folder").click()
    assert (sorted(page.state.folders), page.state.folder) == (["f1", "f2", "f3"], "inbox")


def test_the_list_is_sorted_as_chosen(page):
    newest = page.rows()
    page.window.find("Sort").click()
    page.window.find("Orders").find("Oldest first").click()
    assert page.rows() == newest[::-1]


def test_a_relaunch_resumes_the_search_the_selection_and_the_open_question(new_run, show):
    page = show(run := new_run("MAIL-02"))
    rows = page.search("has:attachment")
    text = page.read(rows[1])
    page.press("Forward")
    page.field("Message").fill("See below")
    page.window.press("Escape")
    page = show(run)
    page.window.find("Unsaved changes").find("Cancel").click()
    assert page.field("Message").text == "See below"
    page.window.find("Save draft").click()
    assert (page.window.find("Search mail", "field").text, page.body()) == ("has:attachment", text)


def test_markup_and_long_words_stay_text_and_never_widen_the_window(page):
    page.widget.resize(*SMALLEST)
    subject, text = "<b>R&D</b> " + "w" * 150, "<img src=x> &amp; " + "w" * 200
    page.compose("ann@far.example", subject, text)
    row = page.open_folder("Sent")[0]
    assert (row.subject, page.read(row)) == (subject, text)
    assert {label.textFormat() for label in page.widget.findChildren(QLabel) if label.text()} == {
        Qt.TextFormat.PlainText
    }
    page.press("Forward")
    assert page.widget.sheets.size().toTuple() == SMALLEST


def test_two_mails_alike_in_every_way_have_different_names(page):
    for _ in range(2):
        page.compose("ann@far.example", "Hello", "")
    page.open_folder("Sent")
    first, second = (item.name for item in items(page)[:2])
    assert second == f"{first} · 2"


def test_the_status_line_tells_sending_from_saving_until_the_next_action(page):
    def status():
        return page.window.find("Status line").names("label")[0]

    page.compose("ann@far.example", "Hello", "Hi")
    assert status().startswith("Message sent")
    page.press("New message")
    page.field("Subject").fill("Later")
    page.window.press("Ctrl+S")
    assert status().startswith("Draft saved")
    page.open_folder("Sent")
    assert status()[0].isdigit()


def test_a_message_far_down_is_opened_by_a_search_and_one_at_the_top_without(page):
    newest, *_, oldest = page.rows()
    page.open_from(newest.who, newest.subject)
    assert page.state.query == ""
    page.open_from(oldest.who, oldest.subject)
    assert (page.state.query, page.state.messages[page.state.selected[0]].subject) == (oldest.subject,) * 2


def test_a_search_from_far_down_the_inbox_shows_its_newest_hit(page):
    page.open(page.rows()[-1])
    view = page.window.find("Messages", "list")
    page.window.find("Search mail", "field").fill("e\n")
    assert view._look()[0].children[0].box.y >= view.box.y


def test_a_hidden_copy_shows_on_the_draft_and_on_the_sent_mail(page):
    page.press("New message")
    for name, text in (("To", "ann@far.example"), ("Bcc", "bo@far.example"), ("Subject", "Quietly")):
        page.field(name).fill(text)
    page.window.press("Ctrl+S")
    page.open(page.search("to:bo@far.example")[0])
    assert page.window.find("Bcc: bo@far.example").exists()
    page.edit_draft()
    page.send()
    page.open(page.open_folder("Sent")[0])
    assert page.window.find("Bcc: bo@far.example").exists()


def test_an_answered_message_is_marked_and_leads_to_the_reply(page):
    page.open(row := page.rows()[0])
    page.reply("Gladly.")
    assert page.rows()[0].marks[-1] == "answered"
    page.window.find(re.compile(r"^Message \d+: .*, in Sent$")).click()
    assert page.body() == "Gladly."
    assert page.window.find(re.compile(rf"^Message \d+: {row.who}, .*, in Inbox$")).exists()


@pytest.fixture
def wary(monkeypatch):
    def build(room, usual=Mailroom.build):
        mailbox, ids = usual(room)
        return replace(mailbox, warns_of_outsiders=True), ids

    monkeypatch.setattr(Mailroom, "build", build)


def test_a_wary_mailbox_passes_the_audit(wary):
    (report,) = deskproof.audit("MAIL-04", [0], jobs=1)
    assert not report.faults


@pytest.mark.parametrize("dialogs", ["modal", "inline"])
def test_a_wary_mailbox_asks_and_cancel_leads_back_to_the_letter(wary, new_run, show, dialogs):
    page = show(new_run("MAIL-01", dialogs=dialogs))
    page.window.press("Ctrl+N")
    page.window.type("ann@far.example\n\n\nHello\nText")
    page.window.press("Ctrl+Enter")
    prompt = page.window.find("Confirmation")
    assert "Not in the directory:\nann@far.example" in prompt.names("label")
    prompt.find("Cancel").click()
    assert ("s1" in page.state.messages, page.field("Message").text) == (False, "Text")
    page.send()
    assert (page.state.messages["s1"].body, page.state.form, page.state.question) == ("Text", None, None)


def test_a_whole_list_is_sent_as_typed_less_the_chip_that_was_removed(page):
    person = next(one for one in page.state.people.values() if one.email != page.state.my_email)
    page.press("New message")
    page.field("Subject").fill("Hello")
    page.field("To").fill(f"a@x.test, b@x.test, {person.name}")
    page.window.find("Remove b@x.test from To").click()
    page.send()
    assert page.state.messages["s1"].recipients == ("a@x.test", person.email)
