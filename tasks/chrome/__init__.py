"""Tasks in Chrome, on the portal's sites, and what any such task is made from."""

from deskproof.checkers.formats.chrome.values import BAR, Profile, host_of
from deskproof.fixtures.chrome.browser import browser, web
from deskproof.guest.portal.state import Page, Portal, Row
from deskproof.tasks.pages.chrome import ChromePage

__all__ = ["BAR", "ChromePage", "Page", "Portal", "Profile", "Row", "browser", "host_of", "web"]
