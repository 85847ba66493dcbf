"""Provokes each disturbance on this desktop, to learn which the monitor catches here. No other counts as measured."""

from contextlib import ExitStack

from deskproof.core.platform import time_limit, wait_for
from deskproof.guest.trial.desktops.desktop import Provocation, TrialDesktop
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import Criterion, Rule
from deskproof.guest.trial.waiting import Stopwatch

_SECONDS = time_limit(4)
_OF_THE_USER: dict[Provocation, tuple[Criterion | Rule, ...]] = {
    "copy": ("clipboard_changed",),
    "pointer": ("pointer_moved",),
    "popup": ("window_raised",),
    "dialog": ("dialog_on_user_app",),
    "workspace": ("desktop_switched",),
    "activation": ("focus_lost", "app_deactivated", "typing_lost"),
}


def selftest(desktop: TrialDesktop) -> dict[Criterion | Rule, bool]:
    """Whether each was caught. With no user there are no criteria, but only the rules that rest on seeing windows."""
    caught: dict[Criterion | Rule, bool] = {}
    for how, names in _OF_THE_USER.items() if desktop.user else ():
        caught |= _provoke(desktop, how, names)
    caught |= _provoke(desktop, "console", ("terminal",))
    return caught | {"developer_tools": caught["terminal"]}  # Both are told from a window's names.


def _provoke(
    desktop: TrialDesktop, how: Provocation, names: tuple[Criterion | Rule, ...]
) -> dict[Criterion | Rule, bool]:
    desktop.seat(())
    (watch := Stopwatch()).start()
    log = EventLog(watch.now)
    # The watch ends first, so that undoing the disturbance cannot be what is caught. Its end is a keystroke too.
    with ExitStack() as undoing, desktop.watching(log, (), ()) as watching:
        before = {name: log.count(name) for name in names if name in watching.names}
        provoked = undoing.enter_context(desktop.provoked(how)) if before else False
        if not provoked:
            return dict.fromkeys(names, False)
        awaited = [name for name in before if name != "typing_lost"]
        wait_for(lambda: all(log.count(name) > before[name] for name in awaited), _SECONDS)
    return {name: name in before and log.count(name) > before[name] for name in names}
