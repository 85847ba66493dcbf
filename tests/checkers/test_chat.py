import pytest
from msgspec.structs import replace

from deskproof.apps.chat.actions import RULES, DeleteMessage, EditMessage, Pin, Post, Reply
from deskproof.apps.chat.actions_channels import CreateChannel, DeleteChannel, EditChannel
from deskproof.apps.chat.state import Channel, Message, State
from deskproof.checkers import chat
from deskproof.checkers.evidence import AppLog, Recording
from deskproof.checkers.phrases import Phrase
from deskproof.checkers.slots import NUMBER
from deskproof.core.errors import Damaged
from deskproof.core.office import Person

NOTICE = "The drill starts at 14:00 in Aspen. Tell me by 11:00 if you can't come."
START = State(
    now="2027-03-03T09:30",
    me="p1",
    people={f"p{n}": Person(name, f"p{n}@firm.example", "", "") for n, name in enumerate(("Ann", "Bo", "Cy"), 1)},
    channels={"c1": Channel("general", "", False, "p2", ("p1", "p2"))},
    messages={
        "m1": Message("c1", "p1", "2027-03-01T10:00", NOTICE),
        "m2": Message("c1", "p2", "2027-03-02T10:00", "Hm?"),
    },
    last_number=2,
    unread={},
    current="c1",
)


def log(*actions):
    end = START
    for action in actions:
        end = RULES.apply(end, action)
    return AppLog("chat", lambda: Recording(START, end, []))


seven = Phrase("<number>", number=NUMBER).says(number=7)


@pytest.mark.parametrize(
    ("actions", "holds", "detail"),
    [
        ([Reply("m2", "Seven")], True, "one new message in #general, in the thread of “Hm?”"),
        ([Reply("m2", "8"), EditMessage("m3", "7")], True, "the text is “7”"),
        ([], False, "found none"),
        ([Reply("m2", "8")], False, "expected just “7”; the text is “8”"),
        ([Reply("m2", "7"), Reply("m2", "7")], False, "found 2"),
        ([Reply("m2", "7"), DeleteMessage("m3")], False, "found none"),
        ([Post("c1", "7")], False, "found none there, but “7” in #general"),
        ([Post("p2", "7")], False, "but “7” to Bo"),
        ([Reply("m1", "7")], False, "but “7” in #general, in the thread of “The drill"),
    ],
)
def test_a_reply_counts_once_in_its_own_thread(actions, holds, detail):
    found = chat.replied_once(log(*actions), "m2", seven)
    assert found.holds is holds
    assert detail in found.detail


def test_a_reply_in_a_direct_conversation_is_a_direct_message():
    theirs = Message("p2", "p2", "2027-03-02T11:00", "Well?")
    start = replace(START, messages={**START.messages, "m3": theirs}, last_number=3)
    end = RULES.apply(start, Reply("m3", "7"))
    assert chat.posted_once(AppLog("chat", lambda: Recording(start, end, [])), "p2", seven).holds is True


def test_a_post_is_not_a_reply_nor_an_edit_of_an_old_message():
    routes = (Post("c1", "7"), Reply("m2", "7"), EditMessage("m1", "7"), Post("p2", "7"))
    assert [chat.posted_once(log(route), "c1", seven).holds for route in routes] == [True, False, False, False]


def test_an_edited_message_is_judged_by_its_last_text():
    texts = (["7"], ["8", "7"], ["7", "8"], [])
    found = [chat.edited(log(*(EditMessage("m1", text) for text in route)), "m1", seven).holds for route in texts]
    assert found == [True, True, False, False]


def test_a_deleted_message_is_neither_corrected_nor_pinned():
    deleted = log(Pin("m1", True), Pin("m2", True), DeleteMessage("m1"))
    assert chat.edited(deleted, "m1", seven).detail.endswith("it was deleted")
    assert chat.pinned(deleted, "m1").detail.endswith("newly pinned: “Hm?”")
    assert (chat.pinned(deleted, "m1").holds, chat.pinned(deleted, "m2").holds) == (False, True)


def test_a_channel_must_be_new_and_of_the_right_kind():
    details = [
        chat.channel_created(log(*actions), "ours", private=True).detail
        for actions in (
            [CreateChannel("ours", "", False, "")],
            [CreateChannel("hours", "", True, "")],
            [EditChannel("c1", "ours", "", True)],
            [CreateChannel("ours", "", True, ""), DeleteChannel("c2")],
        )
    ]
    assert details == [
        "#ours: expected “private”, found “public”",
        "expected a new channel #ours; new channels: “#hours”",
        *["expected a new channel #ours; new channels: none"] * 2,
    ]


def test_wrong_members_are_named():
    found = chat.channel_members(log(CreateChannel("ours", "", True, "Cy")), "ours", ["p2"])
    assert (found.holds, found.detail) == (False, "members of #ours: missing Bo; not wanted Cy")


def test_damaged_evidence_is_unknown():
    def load():
        raise Damaged("cut short")

    assert chat.replied_once(AppLog("chat", load), "m2", seven).holds is None
