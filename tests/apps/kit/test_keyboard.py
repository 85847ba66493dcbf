"""What is typed arrives whole: offscreen, through the x11 screen, and from xdotool and pyautogui."""

import os
import subprocess
import time
from contextlib import closing, contextmanager

import pytest
from jeepney import DBusAddress, new_method_call
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit
from Xlib import XK, X
from Xlib.ext import xtest

import deskproof
from deskproof.apps.kit.store import TEXT_LIMIT
from deskproof.core.guest_folder import guest_of
from deskproof.guest.x11.authority import connect
from deskproof.screens.atspi import Bus
from deskproof.screens.offscreen import shown_offscreen
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.screen import Screen

LINE = "1100 aa  <bb> Émile Łódź ßß “€” 山田太郎 😀😀 Привет"
LONG = " ".join(f"{number}É山" for number in range(70))
FIELDS = {
    "irtestapp": ("IR-01", (), "Full name"),
    "mail": ("MAIL-01", ("Ctrl+N",), "Message"),
    "chat": ("CHAT-01", (), "Message"),
    "calendar": ("CAL-01", ("Ctrl+N",), "Notes"),
    "casetracker": ("CASE-01", ("Ctrl+N",), "Title"),
}


@pytest.fixture
def on_x11(new_run, desktop):
    @contextmanager
    def show(task):
        deskproof.launch(run := new_run(task), env=desktop)
        with shown_on_x11(guest_of(run)) as backend:
            yield run, Screen(backend)

    return show


@pytest.fixture
def xdotool(desktop):
    def type_(text, delay):
        command = ["xdotool", "type", "--delay", str(delay), text]
        subprocess.run(command, env=os.environ | desktop | {"LC_ALL": "C.UTF-8"}, check=True, timeout=120)

    return type_


def open_field(screen, app):
    _, keys, name = FIELDS[app]
    screen.app(app).press(*keys)
    (field := screen.app(app).find(name, "field")).fill("")
    return field


@pytest.mark.parametrize("app", FIELDS)
def test_letters_that_the_keyboard_lacks_arrive_from_xdotool_at_any_speed(on_x11, xdotool, app):
    with on_x11(FIELDS[app][0]) as (_, screen):
        field = open_field(screen, app)
        xdotool(LINE, delay=0)
        xdotool(LINE, delay=12)
        field.press("End")
        assert field.text == LINE * 2


def test_letters_arrive_while_a_driver_listens_on_the_accessibility_bus(on_x11, desktop, xdotool):
    """Qt then sends each key round the bus, and it comes back without its time."""
    registry = DBusAddress("/org/a11y/atspi/registry", "org.a11y.atspi.Registry", "org.a11y.atspi.Registry")
    with closing(Bus(desktop["DBUS_SESSION_BUS_ADDRESS"])) as driver:
        driver.ask(new_method_call(registry, "RegisterEvent", "sass", ("object:", [], "")))
        with on_x11("MAIL-01") as (run, screen):
            field = open_field(screen, "mail")
            xdotool(LINE, delay=0)
            deadline = time.monotonic() + 30
            while field.text != LINE and time.monotonic() < deadline:
                field.press("End")
            assert field.text == LINE
    assert (run / "guest/mail/app.log").read_text() == ""


def test_line_breaks_and_tabs_from_xdotool_keep_their_place_in_a_long_text(on_x11, xdotool):
    with on_x11("MAIL-01") as (run, screen):
        (mail := screen.app("mail")).press("Ctrl+N")
        xdotool(f"zoe@stone.example\n\t\t{LINE}\t{LONG}\n\n{LINE}\nend", delay=0)
        mail.press("Ctrl+Enter")
    letter = deskproof.inspect(run).entries[-1].args["letter"]
    assert (letter["to"], letter["subject"], letter["body"]) == ("zoe@stone.example", LINE, f"{LONG}\n\n{LINE}\nend")


def test_every_sign_arrives_as_pyautogui_strikes_it(on_x11, desktop):
    """It takes the first key that has a sign, and holds Shift if a US keyboard needs that."""
    text = "".join(map(chr, range(32, 127))) + "1100"
    with on_x11("MAIL-01") as (_, screen), closing(connect(desktop)) as display:
        field = open_field(screen, "mail")
        for sign in text:
            shifted = sign.isupper() or sign in '~!@#$%^&*()_+{}|:"<>?'
            keys = [display.keysym_to_keycode(one) for one in (*[XK.XK_Shift_L] * shifted, ord(sign))]
            for kind, order in (X.KeyPress, keys), (X.KeyRelease, keys[::-1]):
                for key in order:
                    xtest.fake_input(display, kind, key)
        display.sync()
        field.press("End")
        assert field.text == text


def test_a_space_that_is_struck_twice_at_once_toggles_twice(on_x11, xdotool):
    with on_x11("CAL-01") as (_, screen):
        screen.app("calendar").press("Ctrl+N")
        (switch := screen.app("calendar").find("All day", "check")).click()
        xdotool("  ", delay=0)
        switch.press("F2")
        assert switch.checked


@pytest.mark.parametrize("app", FIELDS)
def test_a_long_text_arrives_offscreen_and_is_laid_out_no_more_often_than_a_short_one(new_run, app):
    with shown_offscreen(guest_of(new_run(FIELDS[app][0]))) as backend:
        field, changes = open_field(Screen(backend), app), []
        widget = backend.shown[app].focusWidget()
        assert isinstance(widget, QLineEdit | QPlainTextEdit)
        widget.textChanged.connect(lambda *_: changes.append(None))
        field.type(text := (LINE * 250)[:10_000])
        assert field.text == text
        assert len(changes) < 250


def test_a_burst_is_in_the_field_before_the_key_that_follows_it_acts(new_run):
    with shown_offscreen(guest_of(run := new_run("CHAT-01"))) as backend:
        open_field(Screen(backend), "chat").type(f"{LONG}\n{LONG}!\n")
    assert [entry.args["text"] for entry in deskproof.inspect(run).entries[-2:]] == [LONG, f"{LONG}!"]


def test_pasting_cannot_double_a_text_without_end_and_what_was_cut_is_not_sent(new_run):
    with shown_offscreen(guest_of(run := new_run("CHAT-01"))) as backend:
        (field := open_field(Screen(backend), "chat")).type("many words " * 700)
        field.press("Shift+Enter")
        field.press(*("Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+V") * 5, "Enter")
        assert len(field.text) == 2 * TEXT_LIMIT
    assert "longer than" in deskproof.inspect(run).entries[-1].refused
