import pytest

from deskproof.apps.chat import actions as do, actions_browsing as browse, actions_channels as manage
from deskproof.apps.chat.state import Channel, Message
from deskproof.core.rules import Refused


def after(state, *actions):
    for action in actions:
        state = do.RULES.apply(state, action)
    return state


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (do.Post("c1", " \n "), "cannot be empty"),
        (do.Post("c1", "x" * 4001), "up to 4,000"),
        (do.Post("c9", "Hello"), "no such conversation"),
        (do.Post("p1", "Hello"), "other than yourself"),
        (do.Reply("m1", "Hello"), "no such message"),
        (do.EditMessage("m9", "Mine now"), "only your own"),
        (do.EditMessage("m8", ""), "cannot be empty"),
        (do.DeleteMessage("m9"), "only your own"),
        (do.React("m9", "shrug", True), "no such reaction"),
        (browse.OpenDirect(""), "one person"),
        (browse.OpenDirect("zoe kaya, zoe o'brien"), "one person"),
        (browse.OpenDirect("Zoë"), "neither an email address nor a full name"),
        (browse.OpenDirect("a@elsewhere.example"), "not in the directory"),
        (browse.ShowView("search"), "no such view"),
        (browse.ShowForm("edit_message", "m9"), "only your own"),
        (browse.ShowForm("members", "p2"), "no such channel"),
        (manage.CreateChannel("#", "", False, ""), "Give the channel a name"),
        (manage.CreateChannel("a/b", "", False, ""), "letters, digits"),
        (manage.CreateChannel("General", "", False, ""), "already a channel"),
        (manage.CreateChannel("new", "x" * 251, False, ""), "up to 250"),
        (manage.EditChannel("c2", "general", "", True), "already a channel"),
        (manage.DeleteChannel("c1"), "Only Zoë O'Brien"),
        (manage.AddMembers("c2", " "), "Name the people"),
        (manage.AddMembers("c2", "p2@firm.example"), "already in #plans"),
        (manage.RemoveMember("c2", "p1"), "yourself"),
        (manage.RemoveMember("c2", "p3"), "not in #plans"),
    ],
)
def test_bad_input_is_refused_with_its_reason(small, action, reason):
    with pytest.raises(Refused, match=reason):
        after(small, action)


def test_a_post_goes_where_the_action_says_whatever_is_open(small):
    assert after(small, do.Post("p3", " Hello ")).messages["m12"] == Message("p3", "p1", small.now, "Hello")


def test_a_reply_to_a_reply_joins_the_same_thread(small):
    assert after(small, do.Reply("m9", "Yes")).messages["m12"].parent == "m8"


def test_the_id_of_a_deleted_message_is_not_used_again(small):
    state = after(small, do.Post("c1", "One"), do.DeleteMessage("m12"), do.Post("c1", "Two"))
    assert state.messages.keys() - small.messages.keys() == {"m13"}


def test_only_a_real_edit_marks_a_message_as_edited(small):
    assert after(small, browse.ShowForm("edit_message", "m8"), do.EditMessage("m8", "Lunch? ")) == small
    assert after(small, do.EditMessage("m8", "Dinner?")).messages["m8"].edited


def test_deleting_a_message_takes_its_thread_and_closes_it(small):
    state = after(small, browse.OpenThread("m8"), do.DeleteMessage("m8"))
    assert (sorted(state.messages), state.thread, state.selected) == (["m10", "m11"], None, None)


@pytest.mark.parametrize(("reaction", "people"), [("done", ("p1", "p2")), ("heart", ("p1",))])
def test_a_reaction_taken_back_leaves_no_trace(small, reaction, people):
    given = after(small, do.React("m8", reaction, True), do.React("m8", reaction, True))
    assert given.messages["m8"].reactions[reaction] == people
    assert after(given, do.React("m8", reaction, False)) == small


def test_opening_a_conversation_reads_it_and_an_empty_one_leaves_no_record(small):
    assert after(small, browse.OpenConversation("c2")).unread == {}
    assert after(small, browse.OpenDirect("zoe kaya,"), browse.OpenConversation("c1")) == small


def test_going_to_a_reply_opens_its_channel_and_thread(small):
    state = after(small, browse.OpenConversation("c2"), browse.Search("creme"), browse.GoToMessage("m9"))
    assert (state.current, state.view, state.thread, state.selected_in_thread) == ("c1", "messages", "m8", True)


def test_a_new_channel_has_a_tidy_name_and_its_creator_and_is_opened(small):
    state = after(small, manage.CreateChannel(" #Office Move ", " Boxes ", True, "Zoë Kaya <p3@firm.example>, "))
    assert state.channels[state.current] == Channel("office-move", "Boxes", True, "p1", ("p1", "p3"))


def test_saving_a_channel_unchanged_changes_nothing(small):
    assert after(small, browse.ShowForm("edit_channel", "c2"), manage.EditChannel("c2", "plans", "Soon", True)) == small


def test_deleting_a_channel_takes_its_messages_and_unread_count(small):
    state = after(small, manage.DeleteChannel("c2"))
    assert (list(state.channels), "m11" in state.messages, state.unread, state.current) == (["c1"], False, {}, "c1")
