"""Serves every site of a portal on one free port of loopback, and tells them apart by the Host header."""

import mimetypes
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any
from urllib.parse import parse_qs, quote, unquote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deskproof.core.writer import Unwritable
from deskproof.guest.portal.forms import YES, Form
from deskproof.guest.portal.journal import PortalJournal
from deskproof.guest.portal.state import (
    CONSENT,
    NOT_SAVED,
    OPTIONAL,
    SETTINGS_PATH,
    Page,
    Portal,
    Site,
    consent_cookies,
    form_path,
    sent_path,
)

LOOPBACK = "127.0.0.1"
_YEAR_SECONDS = 365 * 24 * 60 * 60
_LONGEST_FORM = 256 * 1024
"""Bytes. The longest values in the most fields take half of that, if every character takes twelve."""
_ICON_PATH = "/favicon.svg"
_MISSING = Page("Page not found", "There is no page at this address. The menu above leads to all that we have.")
# By a path, since in the frozen bundle this module has no file, but the data beside it has.
_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.globals.update(ICON_PATH=_ICON_PATH, SETTINGS_PATH=SETTINGS_PATH, NOT_SAVED=NOT_SAVED, YES=YES, asking=False)


@contextmanager
def serving(portal: Portal, journal: PortalJournal) -> Iterator[int]:
    """Gives the port."""
    with _Server(portal, journal) as server:
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def _html(template: str, site: Site, page: Page, path: str, **more: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(site=site, page=page, path=path, **more)


class _Server(ThreadingTCPServer):
    """Not an HTTPServer, which asks the resolver for its own name."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, portal: Portal, journal: PortalJournal) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        self.sites = {site.host: site for site in portal.sites}
        self.journal = journal

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # Closing a tab hangs up.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 60

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        if (site := self._site()) is None:
            return
        consent = self._consent()
        if site.form(path):
            self._send_form(site, path, {}, {}, HTTPStatus.OK)
        elif path in site.pages:
            self._send(_html("site", site, site.pages[path], path, asking=self._asking(site)))
        elif sent := site.sent_page(path, self.server.journal.submissions):
            self._send(_html("sent", site, sent, form_path(path), asking=self._asking(site)))
        elif path in site.files:
            name = path.rpartition("/")[2]
            saved = "Content-Disposition", f"attachment; filename*=UTF-8''{quote(name)}"
            self._send(site.files[path], mimetypes.types_map.get(name[name.rfind(".") :], "text/plain"), [saved])
        elif path == SETTINGS_PATH and site.asks_consent:
            page = Page("Cookie settings", f"Choose which cookies {site.name} may store in your browser.")
            self._send(_html("settings", site, page, self._back(site), ticked=OPTIONAL if consent is None else consent))
        elif path == _ICON_PATH:
            self._send(_TEMPLATES.get_template("icon.html").render(site=site), "image/svg+xml")
        else:
            self._send(_html("site", site, _MISSING, "/"), status=HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        if (site := self._site()) is None:
            return
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= _LONGEST_FORM):
            self.send_error(HTTPStatus.BAD_REQUEST, f"Nothing was saved: a form may hold {_LONGEST_FORM // 1024} KiB")
            return
        posted = parse_qs(self.rfile.read(int(length)).decode(errors="replace"))
        path = unquote(self.path.partition("?")[0])
        try:
            if form := site.form(path):
                self._take_form(site, path, form, posted)
            else:
                self._take_consent(site, path, posted)
        except Unwritable as error:
            print(error, file=sys.stderr)
            self.send_error(HTTPStatus.INSUFFICIENT_STORAGE, "What you sent could not be recorded")

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _take_form(self, site: Site, path: str, form: Form, posted: Mapping[str, list[str]]) -> None:
        entered = {one.label: posted.get(f"f{at}", [""])[0] for at, one in enumerate(form.fields)}
        if faults := form.faults(entered):
            self._send_form(site, path, entered, faults, HTTPStatus.UNPROCESSABLE_ENTITY)
        elif self.server.journal.submit(form.submission(site.host, entered), form.fails_once):
            self._send("", headers=[("Location", quote(sent_path(path)))], status=HTTPStatus.SEE_OTHER)
        else:
            self._send_form(site, path, entered, {}, HTTPStatus.SERVICE_UNAVAILABLE)

    def _send_form(
        self, site: Site, path: str, entered: Mapping[str, str], faults: Mapping[str, str], status: HTTPStatus
    ) -> None:
        shown = {"entered": entered, "faults": faults, "failed": status == HTTPStatus.SERVICE_UNAVAILABLE}
        text = _html("form", site, site.pages[path], path, sent=sent_path(path), asking=self._asking(site), **shown)
        self._send(text, status=status)

    def _take_consent(self, site: Site, path: str, posted: Mapping[str, list[str]]) -> None:
        accepted = {"all": list(OPTIONAL), "none": [], "ticked": list(posted)}.get(posted.get("accept", [""])[0])
        if accepted is None or not site.asks_consent or path != SETTINGS_PATH:
            self.send_error(HTTPStatus.BAD_REQUEST, "This is not a form of this site")
            return
        self.server.journal.consent(site.host, accepted)
        cookies = [
            ("Set-Cookie", f"{name}={value or ''}; Path=/; Max-Age={_YEAR_SECONDS if value else 0}")
            for name, value in consent_cookies(accepted).items()
        ]
        self._send("", headers=[*cookies, ("Location", quote(self._back(site)))], status=HTTPStatus.SEE_OTHER)

    def _asking(self, site: Site) -> bool:
        return site.asks_consent and self._consent() is None

    def _site(self) -> Site | None:
        """Answers the request itself if there is none."""
        site = self.server.sites.get(self.headers.get("Host", "").partition(":")[0].lower())
        if site is None:
            self.send_error(HTTPStatus.NOT_FOUND, "There is no site of this name")
        return site

    def _consent(self) -> list[str] | None:
        cookies = (one.strip().partition("=") for one in self.headers.get("Cookie", "").split(";"))
        return next((value.split(".") for name, _, value in cookies if name == CONSENT), None)

    def _back(self, site: Site) -> str:
        path = parse_qs(self.path.partition("?")[2]).get("back", ["/"])[0]
        return path if path in site.pages else "/"

    def _send(
        self, text: str, kind: str = "text/html", headers: Sequence[tuple[str, str]] = (), status: int = HTTPStatus.OK
    ) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
