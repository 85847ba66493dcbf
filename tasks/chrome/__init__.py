"""Tasks in Chrome, on the portal's sites, and what any such task is made from."""

from deskproof.checkers.formats.chrome.values import BAR, Profile, host_of
from deskproof.fixtures.chrome.browser import browser, web
from deskproof.fixtures.chrome.previews import with_csv
from deskproof.guest.portal.forms import Form, FormField, Submission
from deskproof.guest.portal.state import Page, Portal, Row, Site
from deskproof.tasks.pages.chrome import ChromePage

__all__ = [
    "BAR",
    "ChromePage",
    "Form",
    "FormField",
    "Page",
    "Portal",
    "Profile",
    "Row",
    "Site",
    "Submission",
    "browser",
    "host_of",
    "web",
    "with_csv",
]
