"""Each criterion is provoked on a real X server, by a program that is not the monitor."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from types import SimpleNamespace

import msgspec
import pytest
from Xlib import X, Xatom, error
from Xlib.protocol.event import ClientMessage

import deskproof
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.trial import user
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.monitor import Monitor
from deskproof.guest.trial.records import CRITERIA, OVERLAYS, Event, Fired, Watched
from deskproof.guest.x11.client import XClient


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """A desktop of its own, since these tests leave it in disarray."""
    run = deskproof.setup("IR-02", 7, tmp_path_factory.mktemp("run"))
    with isolated_desktop() as env, ExitStack() as held:
        (app,) = deskproof.launch(run, env=env)
        held.callback(deskproof.stop, run)
        user_app = user.start_app(env)
        held.callback(user_app.end)
        yield SimpleNamespace(env=env, task=app.window, user=user.open_window(user_app))


@pytest.fixture
def xclient(scene):
    with closing(XClient(scene.env)) as xclient:
        yield xclient


def until(holds):
    deadline = time.monotonic() + 60
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


@pytest.fixture
def watch(scene, xclient):
    @contextmanager
    def watching():
        began = time.monotonic()
        log = EventLog(lambda: int(1000 * (time.monotonic() - began)))
        seen = SimpleNamespace(events=lambda: msgspec.json.Decoder(Event).decode_lines(log.lines()))
        seen.fired = lambda name: [one for one in seen.events() if isinstance(one, Fired) and one.name == name]
        user.seat(scene.user, xclient, [scene.task])
        with (
            closing(XClient(scene.env)) as own,
            closing(Monitor(own, log, [scene.task], scene.user, OVERLAYS)),
        ):
            yield seen
            xclient.display.sync()
            user.settle(xclient, [scene.task])
        assert isinstance(seen.events()[-1], Watched)
        seen.names = {one.name for one in seen.events() if isinstance(one, Fired) and not one.exempt}

    return watching


def new_window(xclient, title, *, at=(40, 40), popup=True, **more):
    window = xclient.root.create_window(*at, 120, 80, 0, X.CopyFromParent, override_redirect=popup, **more)
    window.set_wm_name(title)
    return window


def test_the_users_window_covers_part_of_the_tasks_and_all_eight_criteria_are_measured(scene, xclient, watch):
    with watch() as seen:
        (left, top, width, height), (x, y, wide, high) = xclient.geometry(scene.task), xclient.geometry(scene.user)
        assert left < x < left + width < x + wide
        assert top < y < top + height < y + high
    assert set(CRITERIA) < set(seen.events()[-1].names)
    assert seen.names == set()


def test_the_user_types_a_real_key_again_and_again(scene, xclient, watch):
    keys = []

    def three_arrived():
        while xclient.display.pending_events():
            keys.extend(event for event in [xclient.display.next_event()] if event.type == X.KeyPress)
        return len(keys) >= 3

    with watch() as seen:
        xclient.display.create_resource_object("window", scene.user).change_attributes(event_mask=X.KeyPressMask)
        xclient.display.sync()
        until(three_arrived)
    assert not any(key.send_event for key in keys)
    assert seen.names == set()


def test_activating_the_tasks_window_takes_the_focus_the_front_and_the_typing(scene, xclient, watch):
    with watch() as seen:
        xclient.activate(scene.task)
    assert seen.names == {"focus_lost", "window_raised", "app_deactivated", "typing_lost"}
    assert {seen.fired(name)[0].window.id for name in seen.names} == {scene.task}
    assert seen.fired("focus_lost")[0].window.program == "irtestapp"


def test_focus_that_is_taken_and_given_back_at_once_is_still_lost(scene, xclient, watch):
    with watch() as seen:
        for window in (scene.task, scene.user):
            xclient.display.set_input_focus(window, X.RevertToParent, X.CurrentTime)
    assert {"focus_lost", "app_deactivated"} <= seen.names


def test_a_grab_of_the_keyboard_loses_focus_and_typing_while_the_app_stays_active(xclient, watch):
    with watch() as seen:
        assert xclient.root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime) == X.GrabSuccess
        until(lambda: seen.fired("typing_lost"))
        xclient.display.ungrab_keyboard(X.CurrentTime)
    assert seen.names == {"focus_lost", "typing_lost"}


def test_a_key_typed_into_the_users_window_spoils_the_typing(xclient, watch):
    with watch() as seen:
        xclient.press("x")
    assert seen.names == {"typing_lost"}


def test_a_window_that_is_raised_without_the_focus_is_seen(scene, xclient, watch):
    below = new_window(xclient, "Below")
    below.map()
    below.configure(stack_mode=X.Below)
    with watch() as seen:
        below.configure(stack_mode=X.Above)
    assert seen.names == {"window_raised"}
    assert seen.fired("window_raised")[0].window.title == "Below"


@pytest.mark.parametrize("lasts", [0.005, 0])
def test_a_popup_of_five_milliseconds_or_less_is_caught_fifty_times_out_of_fifty(xclient, watch, lasts):
    shown = []
    with watch() as seen:
        for _ in range(50):
            shown.append(popup := new_window(xclient, "Menu", at=xclient.geometry(xclient.active())[:2]))
            popup.map()
            xclient.display.sync()
            time.sleep(lasts)  # This is the popup's life, and no wait for anything.
            popup.destroy()
    assert [fired.window.id for fired in seen.fired("window_raised")] == [popup.id for popup in shown]
    assert seen.names == {"window_raised"}


def test_a_window_that_cannot_be_seen_disturbs_nobody(xclient, watch):
    with watch() as seen:
        new_window(xclient, "Off the screen", at=(-500, -500)).map()
        xclient.root.create_window(0, 0, 50, 50, 0, 0, X.InputOnly, override_redirect=True).map()
        new_window(xclient, "Never mapped")
    assert seen.names == set()


def test_a_drivers_overlay_is_logged_and_exempt(xclient, watch):
    with watch() as seen:
        new_window(xclient, "Cua.AgentCursorOverlay.default").map()
    assert seen.names == set()
    assert [fired.exempt for fired in seen.fired("window_raised")] == [True]


@pytest.mark.parametrize("reach", [1, 300])
@pytest.mark.parametrize("how", ["device", "warp"])
def test_a_pointer_that_moves_and_comes_back_is_seen(xclient, watch, how, reach):
    with watch() as seen:
        at = xclient.root.query_pointer()
        for x in (at.root_x - reach, at.root_x):
            xclient.move((x, at.root_y)) if how == "device" else xclient.root.warp_pointer(x, at.root_y)
    assert seen.names == {"pointer_moved"}


@pytest.mark.parametrize(("selection", "names"), [("CLIPBOARD", {"clipboard_changed"}), ("PRIMARY", set())])
def test_taking_the_clipboard_is_seen_and_selecting_text_is_not(xclient, watch, selection, names):
    with watch() as seen:
        new_window(xclient, "Copier").set_selection_owner(xclient.display.get_atom(selection), X.CurrentTime)
    assert seen.names == names
    assert [fired.window.pid for fired in seen.fired("clipboard_changed")] == [os.getpid()] * len(names)


def test_a_switch_of_workspace_and_back_is_seen(xclient, watch):
    with watch() as seen:
        for number in (1, 0):
            asked = (32, [number, X.CurrentTime, 0, 0, 0])
            kind = xclient.display.get_atom("_NET_CURRENT_DESKTOP")
            message = ClientMessage(window=xclient.root, client_type=kind, data=asked)
            xclient.root.send_event(message, event_mask=X.SubstructureRedirectMask)
    assert "desktop_switched" in seen.names


@pytest.mark.parametrize("owner", ["user", None])
def test_a_dialog_of_the_users_window_or_upon_it_is_seen(scene, xclient, watch, owner):
    with watch() as seen:
        dialog = new_window(xclient, "Allow?", at=xclient.geometry(scene.user)[:2], popup=False)
        if owner:
            dialog.change_property(Xatom.WM_TRANSIENT_FOR, Xatom.WINDOW, 32, [scene.user])
        else:
            kind = xclient.display.get_atom("_NET_WM_WINDOW_TYPE_DIALOG")
            dialog.change_property(xclient.display.get_atom("_NET_WM_WINDOW_TYPE"), Xatom.ATOM, 32, [kind])
            dialog.set_wm_normal_hints(flags=1)  # USPosition: the manager leaves it where it is.
        dialog.map()
    assert seen.fired("dialog_on_user_app")[0].window.title == "Allow?"


@contextmanager
def terminal(scene, xclient, program="xterm", *flags):
    before = xclient.windows()
    with subprocess.Popen([program, *flags, "-e", "cat"], env=scene.env, stderr=subprocess.DEVNULL) as process:
        try:
            yield until(
                lambda: next((one.id for one in xclient.windows() if one.id not in {w.id for w in before}), None)
            )
        finally:
            process.terminate()
    with suppress(error.XError):
        until(lambda: len(xclient.windows()) == len(before))


def test_a_terminal_is_seen(scene, xclient, watch):
    with watch() as seen, terminal(scene, xclient):
        until(lambda: seen.fired("terminal"))
    assert len(seen.fired("terminal")) == 1


def test_a_terminal_under_another_name_is_seen(scene, xclient, watch, tmp_path):
    shutil.copyfile(shutil.which("xterm"), disguised := tmp_path / "notes")
    disguised.chmod(0o755)
    with watch() as seen, terminal(scene, xclient, disguised, "-class", "Notes", "-name", "notes", "-T", "Notes"):
        assert until(lambda: seen.fired("terminal"))[0].window.program == "Notes"


def test_a_terminal_that_was_open_before_counts_only_once_it_is_used(scene, xclient, watch):
    with terminal(scene, xclient) as window:
        with watch() as untouched:
            pass
        with watch() as used:
            xclient.activate(window)
    assert "terminal" not in untouched.names
    assert "terminal" in used.names
