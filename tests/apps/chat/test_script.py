import msgspec
import pytest

from deskproof.apps.chat.actions import RULES, DeleteMessage, Post
from deskproof.apps.chat.actions_browsing import GoToMessage, OpenThread, Search, ShowView
from deskproof.apps.chat.actions_script import Arrive, Revise, StopTyping, Typing
from deskproof.apps.chat.queries import typing_mark
from deskproof.core.rules import Refused
from deskproof.tasks.pages.chat import THREAD


def after(state, *actions):
    for action in actions:
        state = RULES.apply(state, action)
    return state


def test_an_arrival_takes_the_number_after_the_users_last(small):
    state = after(small, Post("c1", "Mine"), DeleteMessage("m12"), Arrive("c1", "p2", "Theirs", "m8"))
    assert (state.messages["m13"].author, state.messages["m13"].parent, state.last_number) == ("p2", "m8", 13)


@pytest.mark.parametrize(
    ("actions", "unread"),
    [
        ([Arrive("c1", "p2", "In view")], {"c2": 1}),
        ([Arrive("c2", "p2", "Elsewhere"), Arrive("c2", "p2", "In a thread", "m11")], {"c2": 3}),
        ([Arrive("p3", "p3", "Direct")], {"c2": 1, "p3": 1}),
        ([Search("lunch"), Arrive("c1", "p2", "Behind a search")], {"c1": 1, "c2": 1}),
        ([Search("lunch"), Arrive("c1", "p2", "Behind a search"), Search("")], {"c2": 1}),
        ([ShowView("pins"), Arrive("c1", "p2", "Behind the pins"), ShowView("messages")], {"c2": 1}),
        ([ShowView("threads"), OpenThread("m11"), Arrive("c2", "p2", "In the open thread", "m11")], {"c2": 1}),
        ([Arrive("c2", "p2", "Elsewhere"), GoToMessage("m12")], {}),
    ],
)
def test_what_arrives_out_of_view_is_unread_until_it_is_shown(small, actions, unread):
    assert after(small, *actions).unread == unread


@pytest.mark.parametrize(
    "action",
    [
        Arrive("c9", "p2", "No such channel"),
        Arrive("c1", "p1", "The user's voice"),
        Arrive("c1", "p9", "A stranger"),
        Arrive("p3", "p2", "Another's direct conversation"),
        Arrive("c1", "p2", "Another channel's thread", "m11"),
        Arrive("c1", "p2", "A thread within a thread", "m9"),
        Typing("c1", "p2", "m99"),
        Revise("m8", "The user's message"),
        Revise("m99", "No such message"),
    ],
)
def test_a_script_cannot_do_what_no_colleague_could(small, action):
    with pytest.raises(Refused):
        RULES.apply(small, action)


@pytest.mark.parametrize("end", [Arrive("c1", "p2", "Sent"), Revise("m9", "Edited"), StopTyping("p2")])
def test_a_typing_mark_ends_and_leaves_no_field_behind(small, end):
    typing = after(small, Typing("c1", "p2", "m8"))
    assert (typing_mark(typing, "m8"), typing_mark(typing, "c1")) == ("Zoë O'Brien is typing…", "")
    assert "typing" not in msgspec.to_builtins(after(typing, end))


def test_two_who_type_are_both_named(small):
    state = after(small, Typing("c1", "p2"), Typing("c1", "p3"))
    assert typing_mark(state, "c1") == "Zoë Kaya and Zoë O'Brien are typing…"


def happen(chat, *actions):
    chat.widget.store.state = after(chat.state, *actions)
    chat.widget.store.announce()
    chat.backend.await_change(0)


@pytest.fixture
def peer(chat):
    return next(key for key in chat.state.people if key != chat.state.me)


def test_typing_and_an_arrival_leave_the_draft_its_caret_and_its_place(chat, peer):
    field, here = chat.window.find("Message", "field"), chat.state.current
    field.fill("Half a thought")
    chat.window.press("Home")
    box = field.box
    happen(chat, Typing(here, peer))
    mark = chat.window.find(f"{chat.state.people[peer].name} is typing…")
    assert (mark.exists(), field.box) == (True, box)
    happen(chat, Arrive(here, peer, "News"))
    chat.window.type("> ")
    assert (mark.exists(), field.text, chat.messages()[-1].text) == (False, "> Half a thought", "News")


def test_a_list_follows_arrivals_at_its_end_and_stays_put_when_scrolled_up(chat, peer):
    here, view = chat.state.current, chat.window.find("Messages", "list").box
    happen(chat, *(Arrive(here, peer, f"Line {number}") for number in range(20)))
    last = chat.row(next(chat.latest()))
    assert last.box.y + last.box.height == view.y + view.height
    first = chat.row(chat.messages()[0])
    first.click((0.04, 0.8))
    box, selected = first.box, chat.state.selected
    happen(chat, Arrive(here, peer, "One"), Arrive(here, peer, "Two"))
    assert (first.box, chat.widget.focusWidget().selected()) == (box, (selected,))
    jump = chat.window.find("2 new messages")
    jump.click()
    last = chat.row(chat.messages()[-1]).box
    assert (last.y + last.height, jump.exists()) == (view.y + view.height, False)


@pytest.mark.parametrize("work", ["selected", "hovered", "menu"])
def test_arrivals_move_no_row_while_the_user_is_at_work_on_a_message(chat, peer, work):
    here = chat.state.current
    happen(chat, *(Arrive(here, peer, f"Line {number}") for number in range(20)))
    row, toolbar = chat.row(chat.messages()[-2]), chat.window.find("Message toolbar")
    (row.click if work == "selected" else row.hover)()
    if work == "menu":
        toolbar.find("Add reaction").click()
    if work != "hovered":
        chat.window.find("Search messages").hover()
    aim = chat.window.find("Reactions") if work == "menu" else toolbar
    boxes = row.box, aim.box
    for offer in ("1 new message", "2 new messages"):
        happen(chat, Arrive(here, peer, "Later"))
        assert (row.box, aim.box, chat.window.find(offer).exists()) == (*boxes, True)


def test_a_closed_menu_and_a_selection_out_of_view_do_not_hold_the_list(chat, peer, monkeypatch):
    here, view = chat.state.current, chat.window.find("Messages", "list").box
    chat.react(chat.messages()[-1], "Heart")
    happen(chat, *(Arrive(here, peer, f"Line {number}") for number in range(20)))
    chat.window.find("20 new messages").click()
    chat.window.find("Search messages").hover()
    happen(chat, Arrive(here, peer, "Later"))
    monkeypatch.setattr(chat.backend, "count_seen", len)  # Reading must not be what scrolls it there.
    last = chat.row(chat.messages()[-1]).box
    assert last.y + last.height == view.y + view.height


def test_an_open_menu_of_reactions_keeps_its_message_through_an_arrival(chat, peer):
    here = chat.state.current
    happen(chat, *(Arrive(here, peer, f"Line {number}") for number in range(20)))
    meant = chat.messages()[-1]
    chat.act(meant, "Add reaction")
    happen(chat, Arrive(here, peer, "Later"))
    chat.window.find("Reactions").find("Looking").click()
    assert chat.record(meant).reactions == {"looking": (chat.state.me,)}


def test_an_edit_shows_in_the_open_thread_above_a_reply_in_the_making(chat, peer):
    happen(chat, Arrive(chat.state.current, peer, "How many?"))
    chat.open_thread(chat.messages()[-1])
    chat.window.type("Twel")
    happen(chat, Revise(chat.state.thread, "How few?"))
    chat.window.type("ve")
    shown = chat.window.find(THREAD, "list").names()
    assert (shown[0].endswith(", edited: How few?"), chat.window.find("Reply", "field").text) == (True, "Twelve")


def test_the_page_reacts_and_replies_by_steps_that_a_driver_can_take_in_the_background(chat, monkeypatch):
    places, click = [], chat.backend.click
    monkeypatch.setattr(chat.backend, "click", lambda node, at, *how: (places.append(at), click(node, at, *how)))
    chat.react(chat.messages()[-1], "Looking")
    chat.open_thread(chat.messages()[-1])
    keys, press = [], chat.backend.press
    monkeypatch.setattr(chat.backend, "press", lambda chord: (keys.append(chord), press(chord)))
    chat.reply("Seen")
    assert (set(places), keys) == ({(0.5, 0.5)}, ["Ctrl+A"])  # A driver fills a field without that key.
    assert chat.state.me in chat.record(chat.messages()[-1]).reactions["looking"]
    assert chat.window.find(THREAD, "list").names()[-1].endswith(": Seen")


def test_the_page_reacts_to_a_message_that_lies_under_the_offer_of_new_ones(chat, peer):
    here = chat.state.current
    happen(chat, *(Arrive(here, peer, f"Line {number}") for number in range(20)))
    *_, other, meant = chat.messages()
    chat.open_thread(other)
    happen(chat, Arrive(here, peer, "Later"))
    offer, (x, y) = chat.window.find("1 new message").box, chat.row(meant).box.point()
    assert (0 < x - offer.x < offer.width, 0 < y - offer.y < offer.height) == (True, True)
    chat.react(meant, "Looking")
    assert (chat.record(other).reactions, chat.record(meant).reactions) == ({}, {"looking": (chat.state.me,)})


def test_the_page_reaches_an_arrival_out_of_view_without_the_wheel(chat, peer, monkeypatch):
    here = chat.state.current
    happen(chat, *(Arrive(here, peer, f"Line {number}") for number in range(20)))
    chat.row(chat.messages()[-1]).click()
    happen(chat, Arrive(here, peer, "Later"))
    monkeypatch.setattr(chat.backend, "count_seen", len)  # As with a driver, which reads without scrolling.
    monkeypatch.setattr(chat.backend, "_wheel", lambda notches: pytest.fail("it turned the wheel"))
    chat.react(meant := chat.messages()[-1], "Looking")
    assert chat.record(meant).reactions == {"looking": (chat.state.me,)}


def test_the_wheel_scrolls_the_list_while_the_pointer_is_on_a_toolbar(chat, peer):
    happen(chat, *(Arrive(chat.state.current, peer, f"Line {number}") for number in range(20)))
    (last := chat.row(next(chat.latest()))).hover((0.04, 0.8))
    chat.window.find("Message toolbar").hover()
    before = last.box.y
    chat.backend._wheel(-2)
    assert last.box.y > before
