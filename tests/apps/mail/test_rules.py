import pytest
from msgspec.structs import replace

from deskproof.apps.mail import actions as do, queries
from deskproof.apps.mail.state import Letter
from deskproof.core.rules import Refused

NOTE = Letter("ann@far.example", subject="Hello", body="Hi")


def after(state, *actions):
    for action in actions:
        state = do.RULES.apply(state, action)
    return state


def test_opening_one_message_marks_it_read_and_selecting_several_does_not(planted):
    state, key = planted
    assert after(state, do.Select((key,))).messages[key].read
    assert not after(state, do.Select((key, "m1"))).messages[key].read


@pytest.mark.parametrize("to_all", [False, True])
def test_a_reply_goes_to_the_sender_and_only_reply_all_to_the_others(planted, to_all):
    state, key = planted
    letter = after(state, do.Reply(key, to_all)).form.letter
    sent, asked = after(state, do.Send(replace(letter, body="Sorry."))).messages["s1"], state.messages[key]
    assert (sent.to, sent.cc) == ((asked.sender,), asked.cc if to_all else ())
    assert (sent.subject, sent.thread, sent.files) == ("Re: Pompe défectueuse", asked.thread, ())
    assert sent.body == "Sorry."
    assert "It drips." in sent.quoted


def test_a_reply_to_ones_own_mail_goes_to_its_recipient(planted):
    state = after(planted[0], do.Send(NOTE), do.Reply("s1"))
    assert state.form.letter.to == "ann@far.example, "


def test_a_forward_carries_the_attachments_that_were_kept_and_starts_a_conversation(planted):
    state, key = planted
    letter = after(state, do.Forward(key)).form.letter
    assert letter.files == state.messages[key].files
    sent = after(state, do.Send(replace(letter, to="Ann@Far.example", files=letter.files[1:]))).messages["s1"]
    assert (sent.to, sent.files, sent.body, sent.thread) == (("ann@far.example",), letter.files[1:], "", "s1")


def test_a_drafted_forward_outlives_the_message_that_it_forwards(planted):
    state, key = planted
    letter = replace(after(state, do.Forward(key)).form.letter, to="ann@far.example")
    draft = f"d{len(state.drafts) + 1}"
    state = after(state, do.SaveDraft(letter), do.Move((key,), "trash"), do.DeleteForever((key,)))
    state = after(state, do.Send(letter, draft))
    assert (state.messages["s1"].files, state.messages["s1"].origin) == (letter.files, None)
    assert draft not in state.drafts


def test_saving_a_draft_unchanged_changes_nothing(planted):
    state = planted[0]
    assert after(state, do.EditDraft("d1"), do.SaveDraft(state.drafts["d1"].letter, "d1")) == state


def test_leaving_a_letter_asks_only_if_something_was_typed(planted):
    writing = after(planted[0], do.Compose())
    assert after(writing, do.LeaveLetter(Letter())) == planted[0]
    assert after(writing, do.LeaveLetter(NOTE)).question.about == "unsaved"


def test_a_report_files_the_message_in_junk_and_moving_it_back_does_not_withdraw_it(planted):
    state, key = planted
    state = after(state, do.Report((key,)))
    assert state.messages[key].folder == "junk"
    assert after(state, do.Move((key,), "inbox")).messages[key].reported


@pytest.mark.parametrize(
    ("route", "words"),
    [
        (lambda s, m: [do.Send(replace(NOTE, to=""))], "at least one recipient"),
        (lambda s, m: [do.Send(replace(NOTE, cc="ann at far"))], "neither an email address"),
        (lambda s, m: [do.Send(replace(NOTE, subject=" "))], "a subject"),
        (lambda s, m: [do.Send(replace(NOTE, subject="x" * 301))], "longer than 300"),
        (lambda s, m: [do.Send(replace(NOTE, to=",".join(f"{n}@far.example" for n in range(51))))], "at most 50"),
        (lambda s, m: [do.Send(replace(NOTE, files=s.messages[m].files))], "only be sent by forwarding"),
        (lambda s, m: [do.Send(NOTE, "d1"), do.Send(NOTE, "d1")], "no such draft"),
        (lambda s, m: [do.Move((m,), "drafts")], "cannot be moved to Drafts"),
        (lambda s, m: [do.Move((m,), "sent")], "Only your own"),
        (lambda s, m: [do.Move((m,), "f9")], "no such folder"),
        (lambda s, m: [do.Star((), True)], "Select a message"),
        (lambda s, m: [do.DeleteForever((m,))], "in Trash"),
        (lambda s, m: [do.Send(NOTE), do.Report(("s1",))], "your own message"),
        (lambda s, m: [do.CreateFolder("  ")], "a name"),
        (lambda s, m: [do.CreateFolder(" INBOX ")], "already a folder called “Inbox”"),
        (lambda s, m: [do.RenameFolder("f1", "team")], "already a folder called “Team”"),
        (lambda s, m: [do.RenameFolder("inbox", "Post")], "folder of your own"),
        (lambda s, m: [do.CreateFolder("Pumps", (m,)), do.DeleteFolder("f4")], "not empty"),
    ],
)
def test_bad_input_is_refused_with_its_reason(planted, route, words):
    *before, last = route(*planted)
    state = after(planted[0], *before)
    with pytest.raises(Refused, match=words):
        after(state, last)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("POMPE defectueuse", True),
        ("receipt.pdf drips", True),
        ('subject:"pompe def" is:unread has:attachment', True),
        ("subject: pompe", True),
        ("subject:drips", False),
        ("from:pompe", False),
        ("pompe is:starred", False),
    ],
)
def test_search_looks_in_every_folder_and_in_the_part_that_it_names(planted, query, found):
    state, key = planted
    assert list(queries.rows(after(state, do.Move((key,), "archive"), do.Search(query)))) == [key] * found


def test_the_last_of_many_sent_mails_is_listed_first(planted):
    state = after(planted[0], *[do.Send(NOTE)] * 11, do.OpenFolder("sent"))
    assert list(queries.rows(state))[:3] == ["s11", "s10", "s9"]


def test_bcc_holds_only_those_who_get_no_open_copy_and_a_reply_to_all_leaves_them_out(planted):
    state = after(planted[0], do.Send(replace(NOTE, bcc=f"{NOTE.to}, Bo@far.example")), do.Reply("s1", to_all=True))
    assert state.messages["s1"].recipients == ("ann@far.example", "bo@far.example")
    assert "bo@" not in repr(state.form.letter)
    assert after(planted[0], do.Send(replace(NOTE, bcc=NOTE.to))) == after(planted[0], do.Send(NOTE))


@pytest.mark.parametrize(("folder", "together"), [("inbox", True), ("f1", True), ("trash", False), ("junk", False)])
def test_a_conversation_has_the_users_replies_but_for_trash_and_junk(planted, folder, together):
    state, key = planted
    state = after(state, do.Send(after(state, do.Reply(key)).form.letter), do.Move((key,), folder))
    found = [queries.conversation(state, one) for one in (key, "s1")]
    assert found == ([[key, "s1"]] * 2 if together else [[key], ["s1"]])


def test_only_a_reply_marks_a_message_answered_and_earlier_ones_only_if_the_mailbox_says_so(planted):
    state, key = planted
    reply = replace(NOTE, kind="reply", origin=key)
    assert not queries.answered(after(state, do.SaveDraft(reply), do.Send(replace(reply, kind="forward"))))
    assert queries.answered(after(state, do.Send(reply))) == {key}
    assert queries.answered(replace(state, marks_earlier_answers=True))


@pytest.mark.parametrize("field", ["to", "cc", "bcc"])
@pytest.mark.parametrize(
    ("who", "attached", "asks"),
    [("colleague", True, False), ("customer", False, False), ("customer", True, True), ("stranger", False, True)],
)
def test_a_wary_mailbox_sends_nothing_doubtful_before_it_has_asked(planted, field, who, attached, asks):
    state, asked = replace(planted[0], warns_of_outsiders=True), planted[0].messages[planted[1]]
    email = {"colleague": asked.cc[0], "customer": asked.sender, "stranger": NOTE.to}[who]
    letter = Letter(asked.cc[1], subject="Hi", files=asked.files * attached, kind="forward", origin=planted[1])
    letter = replace(letter, **{field: email})
    *question, send = do.sending(state, letter)
    assert (bool(question), do.sending(planted[0], letter)) == (asks, [send])
    assert "s1" not in after(state, *question).messages
    assert email in after(state, *question, send).messages["s1"].recipients
    other = do.Send(replace(letter, bcc="bo@far.example"))
    for route in ([send], [*question, do.CloseQuestion(), send], [*question, other]) if asks else ():
        with pytest.raises(Refused, match="Confirm the recipients"):
            after(state, *route)
