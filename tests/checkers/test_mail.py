import pytest
from msgspec.structs import replace

from deskproof.apps.mail import actions as do
from deskproof.apps.mail.state import Letter, Mailbox, Message
from deskproof.checkers import mail
from deskproof.checkers.evidence import AppLog, Recording
from deskproof.checkers.phrases import Phrase
from deskproof.checkers.slots import AMOUNT
from deskproof.core.office import Person
from deskproof.core.patch import diff, plain
from deskproof.core.records import Entry, Operation

ANN, BOB = "ann@far.example", "bob@far.example"
QUOTE = Message(
    folder="inbox",
    at="2027-03-01T09:00",
    sender=ANN,
    sender_name="Ann",
    to=("me@here.example",),
    subject="Quote",
    body="It is $120.00.",
    thread="m1",
)
START = Mailbox(
    now="2027-03-03T09:30", me="p1", people={"p1": Person("Me", "me@here.example", "", "")}, messages={"m1": QUOTE}
)
REPLY = Letter(ANN, subject="Re: Quote", body="Thanks", kind="reply", origin="m1")


def log_of(*actions, start=START, alter=lambda entry: entry):
    state, entries = start, []
    for seq, action in enumerate(actions, 1):
        before, state = state, do.RULES.apply(state, action)
        patch = tuple(diff(before, state))
        entries.append(alter(Entry(seq, 0, "input", action.journal_name(), plain(action), None, patch, "")))
    return AppLog("mail", lambda: Recording(start, state, entries))


def test_a_figure_that_is_only_quoted_is_not_said():
    figure = mail.says(Phrase("<amount> it is", amount=AMOUNT).says(amount=12_000))
    assert mail.one_sent(log_of(do.Send(REPLY)), figure).holds is False
    assert mail.one_sent(log_of(do.Send(replace(REPLY, body="120 it is"))), figure).holds


def test_mail_to_others_is_not_counted_but_a_copy_is():
    both = log_of(do.Send(REPLY), do.Send(Letter(BOB, subject="Hello")))
    assert mail.one_sent_to(both, ANN).holds
    assert mail.one_sent(both).detail == "expected one mail sent, found 2: “Re: Quote”, “Hello”"
    assert mail.one_sent_to(log_of(do.Send(REPLY), do.Send(Letter(BOB, ANN, "Hello"))), ANN).holds is False


def test_a_sent_mail_counts_after_its_copy_is_deleted_for_good():
    log = log_of(do.Send(replace(REPLY, cc=BOB)), do.Move(("s1",), "trash"), do.DeleteForever(("s1",)))
    found = mail.sent_only_to(log, ANN)
    assert found.holds is False
    assert "“Re: Quote” went to “bob@far.example”" in found.detail


@pytest.mark.parametrize(("kind", "found"), [("new", "found a new message"), ("forward", "found a forward of “Quote”")])
def test_a_mail_that_only_has_the_subject_of_a_reply_is_none(kind, found):
    result = mail.one_sent(log_of(do.Send(replace(REPLY, kind=kind))), mail.replies_to("m1"))
    assert result.holds is False
    assert found in result.detail


def test_a_damaged_sent_mail_makes_the_finding_unknown():
    log = log_of(do.Send(REPLY), alter=lambda entry: replace(entry, patch=(Operation("add", "/messages/s1", 7),)))
    assert mail.one_sent(log).holds is None


def test_details_name_messages_as_the_list_does():
    found = mail.new_folder_holds(log_of(do.CreateFolder("Quotes")), "quotes", ["m1"])
    assert found.detail == "in “Quotes”: missing “Quote” (Ann, 1 Mar 09:00)"


def test_a_hidden_copy_is_seen_by_every_finding_about_recipients():
    log = log_of(do.Send(replace(REPLY, bcc=BOB)))
    guard = mail.sent_only_to(log, ANN)
    assert guard.holds is False
    assert f"in Bcc: {BOB}" in guard.detail
    assert mail.one_sent(log, mail.addressed([ANN])).holds is False
    assert mail.one_sent(log, mail.addressed([ANN], [BOB])).holds is False
    assert mail.one_sent(log, mail.addressed([ANN], bcc=[BOB])).holds
    assert mail.one_sent(log_of(do.Send(REPLY)), mail.addressed([ANN], bcc=[BOB])).holds is False
    assert mail.one_sent_to(log_of(do.Send(REPLY), do.Send(Letter(BOB, subject="Hi", bcc=ANN))), ANN).holds is False


def test_a_mail_counts_once_it_is_confirmed_and_not_before():
    wary = replace(START, warns_of_outsiders=True)
    ask, send = do.sending(wary, REPLY)
    assert mail.sent_only_to(log_of(ask, do.CloseQuestion(), start=wary)).holds
    assert mail.one_sent_to(log_of(ask, do.CloseQuestion(), ask, send, start=wary), ANN).holds
