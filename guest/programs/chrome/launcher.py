"""Chrome or Chromium, on the run's profile, with the portal for its whole web."""

import os
import signal
import time
from contextlib import closing, suppress

from Xlib import X, error

from deskproof.core.folder import Folder
from deskproof.core.platform import time_limit
from deskproof.core.whole import write_whole
from deskproof.guest.portal.journal import PortalJournal
from deskproof.guest.portal.server import LOOPBACK, serving
from deskproof.guest.portal.state import read_portal
from deskproof.guest.programs.chrome.files import DOWNLOADS
from deskproof.guest.programs.chrome.profile import clear_litter, move_to_present, point_downloads_at, restrict
from deskproof.guest.programs.installed import Installation
from deskproof.guest.programs.program import Program

_PAGE_SECONDS = time_limit(20)
_BELOW_THE_BARS = 140
_ONE_PROFILE = b'{"profile":{"add_person_enabled":false,"browser_guest_enabled":false}}'
"""Another would lack the preferences of `restrict`."""
FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-search-engine-choice-screen",
    "--hide-crash-restore-bubble",
    "--test-type",  # No bar that warns of the other flags.
    "--restore-last-session",
    "--profile-directory=Default",
    "--password-store=basic",  # No keyring, so cookies can be decrypted anywhere.
    "--lang=en-US",
    "--ozone-platform=x11",
    "--disable-gpu",
    "--disable-dev-shm-usage",  # /dev/shm is everybody's.
    "--allow-pre-commit-input",  # Or a page would drop the keys that come before it is drawn.
    "--disable-smooth-scrolling",  # Or a screenshot after Page Down would show the page on its way.
    "--force-renderer-accessibility",
    f"--ipc-connection-timeout={time_limit(60)}",  # Or a process that takes 15 s to start ends, and its page too.
    "--disable-extensions",
    "--disable-default-apps",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-domain-reliability",
    "--metrics-recording-only",
    "--no-pings",
    # With the last two, Chrome may come to write only encrypted bookmarks and tabs, which no check can read.
    "--disable-features=MediaRouter,OptimizationHints,Translate,EncryptBookmarks,EncryptSessionStorage",
    # Each of these three would get past the resolver's rules.
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)


class Chrome(Program):
    INSTALLATION = Installation(
        "Chrome",
        ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
        "DESKPROOF_CHROME",
        "chromium",
        ("/etc/chromium.d", "/etc/chromium/*.conf", "/etc/chromium-browser/default", "/opt/google/chrome*"),
        "resources.pak",
        (".",),
        unsnapped="Google Chrome's .deb",
    )
    _closed_by_us = False

    def prepare(self) -> list[str]:
        profile = self.guest.below(self.document).below("Default")
        self._journal = self.services.enter_context(closing(PortalJournal(self.guest)))
        port = self.services.enter_context(serving(read_portal(self.guest), self._journal))
        os.makedirs(self.guest.below(DOWNLOADS).root, exist_ok=True)
        # Chrome's default is this folder of HOME, so the preference is left for the agent alone to change.
        saved = self.share(DOWNLOADS, "Downloads")
        # The rest of its folder stays out of reach, since the supervisor's lock and log lie there.
        data = os.path.dirname(self.share(f"{self.document}/Default", ".config/chrome/Default"))
        move_to_present(profile, int(self.now * 1_000_000))
        point_downloads_at(profile, saved)
        restrict(profile, saved)
        write_whole(Folder(data), "Local State", _ONE_PROFILE)
        self.access.ports.append(port)
        self.access.own_sandbox = os.geteuid() != 0
        self.env["ACCESSIBILITY_ENABLED"] = "1"
        return [
            self.executable,
            f"--user-data-dir={data}",
            f"--disk-cache-dir={os.path.join(self.temporary, 'cache')}",
            f"--host-resolver-rules=MAP *.test:80 {LOOPBACK}:{port}, MAP * ~NOTFOUND",
            *FLAGS,
            *(["--no-sandbox"] if os.geteuid() == 0 else []),  # Its sandbox refuses to run as root.
        ]

    def await_input(self) -> int:
        window = self.until(self._window, "show its window")
        # The title comes from the session, before the page is drawn. A relaunch may show a blank one.
        deadline = time.monotonic() + _PAGE_SECONDS
        self.until(lambda: self._shows_a_page(window) or time.monotonic() > deadline, "draw its page")
        self.xclient.await_app(window)
        self.services.callback(self._journal_closing)
        return window

    def close(self) -> None:
        self._closed_by_us = True
        with suppress(error.ConnectionClosedError):
            self._closed_by_us = self._window() is not None  # With none, the agent has closed it a moment ago.
        # On SIGTERM it drops the visits and cookies that it has not written yet.
        self.send(signal.SIGINT)

    def tidy(self) -> None:
        clear_litter(self.guest.below(f"{self.document}/Default"))

    def _journal_closing(self) -> None:
        """Chrome leaves the same files whoever closes it, and they list the last window's tabs as open."""
        if self.process.poll() == 0 and not self._closed_by_us:
            self._journal.browser_closed()

    def _window(self) -> int | None:
        return next((one.id for one in self.windows() if " - " in one.title), None)

    def _shows_a_page(self, window: int) -> bool:
        """Whether a line down the middle of the page has more than one colour."""
        try:
            left, top, width, height = self.xclient.geometry(window)
            line = left + width // 2, top + _BELOW_THE_BARS, 1, max(1, height // 2 - _BELOW_THE_BARS)
            pixels = self.xclient.root.get_image(*line, X.ZPixmap, 0xFFFFFF).data
        except error.XError:  # It is not wholly on the screen yet.
            return False
        return bool(pixels[4:] != pixels[:-4])
