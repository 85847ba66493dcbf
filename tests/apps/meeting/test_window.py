from contextlib import ExitStack, contextmanager

import pytest
from PySide6.QtWidgets import QLabel

from deskproof.apps.meeting.actions import LONGEST, RULES, OpenPanel, Say, SendMessage, ShowSlide, WriteDecision
from deskproof.apps.meeting.queries import caption_on_show
from deskproof.apps.meeting.stage import Stage
from deskproof.core.guest_folder import guest_of
from deskproof.core.rules import Refused
from deskproof.fixtures import Rng, company
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.catalog import find_task
from deskproof.tasks.meeting import ColleagueWrites, MeetingPage, meeting
from deskproof.tasks.screen import Screen

STATE = meeting(Rng(1), company(Rng(1)))


@contextmanager
def showing(run):
    with shown_offscreen(guest_of(run)) as backend:
        yield (screen := Screen(backend)), MeetingPage(screen), backend.shown["meeting"].store


@pytest.fixture
def opened(new_run):
    with ExitStack() as stack:
        yield lambda task: stack.enter_context(showing(new_run(task)))


def test_a_caption_lasts_to_the_millisecond_however_the_time_passes():
    said = RULES.apply(STATE.at(1_000), Say(STATE.attendees[0], "Hello", 5_000))
    assert caption_on_show(said.at(5_999)).text == "Hello"
    assert caption_on_show(said.at(6_000)) is None
    assert said.at(2_000).at(4_010).at(9_000) == said.at(9_000)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (SendMessage(" \n"), "Type a message"),
        (SendMessage("x" * (LONGEST + 1)), "300 characters"),
        (ShowSlide("s1"), "no such slide"),
        (WriteDecision("a1", "4"), "no such agenda item"),
        (OpenPanel("slides"), "not possible"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(action, words):
    with pytest.raises(Refused, match=words):
        RULES.apply(STATE, action)


def test_a_caption_is_in_the_tree_only_while_it_shows_and_a_relaunch_does_not_bring_it_back(new_run):
    with showing(run := new_run("LIVE-04")) as (screen, page, _):
        before = page.window.names()
        text = next(page.captions())
        assert screen.seconds == 5
        assert text not in before
        assert sum(name.endswith(", speaking") for name in page.window.names()) == 1
        screen.wait(4.95)
    with showing(run) as (screen, page, _):
        assert text in page.window.names()
        screen.wait(0.05)
        assert set(page.window.names()) - set(before) == {"0:10", page.window.find("Status line").names()[-1]}
    with showing(run) as (screen, page, _):
        assert text not in page.window.names()


def test_captions_disturb_no_typing(opened):
    screen, page, store = opened("LIVE-04")
    page.window.type("12")
    screen.wait(11)
    page.window.type("3\n")
    assert store.state.messages["m2"].text == "123"
    assert page.window.find("Message to everyone", "field").text == ""


def test_a_colleagues_edit_reaches_the_open_form_and_saving_keeps_it(opened):
    screen, page, store = opened("LIVE-05")
    script = find_task("LIVE-05").generate(7, b"", {}).timeline.actions()
    t, edit = min((t, one) for t, one in script if isinstance(one, ColleagueWrites) and one.part == "note")
    rows = page.window.find("Agenda items", "list").all(role="item")
    rows[page.agenda().index(store.state.minutes[edit.item].title)].click()
    page.window.type("4")
    screen.wait(t / 1000)
    assert page.window.find("Note", "field").text == edit.text
    page.window.type("2\n")
    item = store.state.minutes[edit.item]
    assert (item.decision.text, item.note.text, item.note.author) == ("42", edit.text, edit.author)


def test_the_minutes_can_be_kept_with_the_keys_alone(opened):
    _, page, store = opened("LIVE-05")
    page.window.press("Down", "Enter")
    page.window.type("42\n")
    assert store.state.minutes[store.state.item].decision.text == "42"
    page.window.press("Ctrl+A", "Backspace", "Enter")
    assert store.state.minutes[store.state.item].decision.text == ""


def test_moving_among_the_slides_shows_none_until_one_is_pressed(opened):
    _, page, store = opened("LIVE-06")
    assert page.slides() == sorted(store.state.slides.values(), key=lambda slide: slide.number)
    page.window.press("Tab", "Tab")
    assert store.state.on_show is None
    page.window.press("Enter")
    assert store.state.on_show == "s2"
    assert page.window.find("Stage").names()[-1].startswith("On show: 2 · ")
    page.window.find("Stop presenting").click()
    assert len(page.window.find("Stage").names()) == len(store.state.attendees)


def test_the_stage_shares_any_widget_below_its_tiles(qtbot):
    qtbot.addWidget(stage := Stage({"p1": "Ann", "p2": "Bo"}))
    stage.resize(600, 400)
    stage.show()
    tile, shared = stage.children()[0], QLabel("A screen")
    stage.share("screen", lambda: shared)
    assert shared.isVisible()
    assert shared.parentWidget().y() > tile.geometry().bottom()
    stage.share(None, lambda: None)
    assert tile.height() == 400
