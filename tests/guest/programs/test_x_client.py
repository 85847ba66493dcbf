import threading
from contextlib import closing

import pytest
from Xlib import X
from Xlib.error import ConnectionClosedError

from deskproof.guest.x11.client import NoAnswer, XClient


def test_waiting_for_an_app_ends_when_its_window_closes_in_place_of_an_answer(desktop):
    with closing(XClient(desktop)) as xclient, closing(XClient(desktop)) as app:
        window = app.root.create_window(0, 0, 10, 10, 0, X.CopyFromParent)
        app.display.sync()

        def close_when_asked():
            while getattr(app.display.next_event(), "window", None) != window:
                pass
            window.destroy()
            app.display.sync()

        (closer := threading.Thread(target=close_when_asked, daemon=True)).start()
        with pytest.raises(NoAnswer, match="has closed"):
            xclient.await_app(window.id)
        closer.join()


def test_waiting_for_the_manager_wakes_nobody_else(desktop):
    """On a slow machine, a program that each look woke would never be seen at rest."""
    with closing(XClient(desktop)) as xclient, closing(XClient(desktop)) as other:
        other.display.sync()
        xclient.await_manager()
        other.display.sync()
        heard = [other.display.next_event().type for _ in range(other.display.pending_events())]
    assert X.ClientMessage not in heard


def test_a_request_that_is_interrupted_closes_the_connection_and_holds_up_no_later_one(xclient, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("select.select", interrupt)
        with pytest.raises(KeyboardInterrupt):
            xclient.display.sync()
    with pytest.raises(ConnectionClosedError):
        xclient.display.sync()
