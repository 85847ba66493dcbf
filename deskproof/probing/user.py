"""The user who works on beside the probes: their window, their clipboard, and what the monitor sees them suffer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from time import monotonic_ns

import msgspec
from Xlib import XK, X

from deskproof.guest.trial import user as seating
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.monitor import Monitor
from deskproof.guest.trial.records import CRITERIA, Event, Fired, Watched
from deskproof.guest.user_window import KEY
from deskproof.guest.x11.client import XClient
from deskproof.probing.clipboard import Clipboard

_COPIED = "Train at nine, lunch by the river"
_MODIFIERS = range(XK.XK_Shift_L, XK.XK_Hyper_R + 1)


class Suffering:
    """Of one cell. It is whole once each `watching` has ended."""

    def __init__(self) -> None:
        self.names: dict[str, None] = {}
        self.unmeasured: set[str] = set()
        self.typed_at = False
        """Whether a key of the driver's went into the user's window."""
        self.clipboard_kept = True


class User:
    def __init__(self, env: Mapping[str, str], overlays: Sequence[str], held: ExitStack) -> None:
        self._env, self._overlays = env, overlays
        app = seating.start_app(env)
        held.callback(app.end)
        self._window = seating.open_window(app)
        self._xclient = held.enter_context(closing(XClient(env)))
        self._clipboard = held.enter_context(closing(Clipboard(env)))
        self._keys = held.enter_context(closing(XClient(env))).display
        self._keys.screen().root.change_attributes(event_mask=0)
        self._keys.create_resource_object("window", self._window).change_attributes(event_mask=X.KeyPressMask)

    @contextmanager
    def watching(self, windows: Sequence[int], suffering: Suffering) -> Iterator[None]:
        """Seats the user on a corner of the last of the windows."""
        self._clipboard.hold(_COPIED)
        seating.seat(self._window, self._xclient, windows)
        seating.settle(self._xclient, windows)
        self._got_keys()
        log = EventLog(lambda: monotonic_ns() // 1_000_000)
        with closing(XClient(self._env)) as own, closing(Monitor(own, log, windows, self._window, self._overlays)):
            yield
        events = msgspec.json.Decoder(Event).decode_lines(log.lines())
        fired = (event.name for event in events if isinstance(event, Fired) and not event.exempt)
        suffering.names |= dict.fromkeys(name for name in fired if name in CRITERIA)
        suffering.unmeasured |= set(CRITERIA).difference(*(one.names for one in events if isinstance(one, Watched)))
        suffering.typed_at |= self._got_keys()
        suffering.clipboard_kept &= self._clipboard.read() == _COPIED

    def _got_keys(self) -> bool:
        """Others than the user's own, since the last call. A modifier alone types nothing."""
        self._keys.sync()
        events = [self._keys.next_event() for _ in range(self._keys.pending_events())]
        keysyms = {self._keys.keycode_to_keysym(event.detail, 0) for event in events if event.type == X.KeyPress}
        return any(keysym not in _MODIFIERS for keysym in keysyms - {XK.string_to_keysym(KEY)})
