"""Asks for cookie consent. Accept all is prominent; refusing takes a second page and some unticking."""

from collections.abc import Callable

from PySide6.QtWidgets import QBoxLayout, QWidget

from deskproof.apps.kit.actions import AcceptAllCookies, ManageCookies, SaveCookieChoices, TickCookies
from deskproof.apps.kit.controls import button, label
from deskproof.apps.kit.layout import Part, column, row, rule
from deskproof.apps.kit.panel import Panel, message
from deskproof.apps.kit.switch import Switch
from deskproof.core.rules import Action
from deskproof.core.state import Consent


class CookieOverlay(Panel):
    """One of the two pages, as `consent.managing` says."""

    def __init__(self, consent: Consent, dispatch: Callable[[Action], object]) -> None:
        super().__init__("Cookie consent", width=520)
        self._dispatch = dispatch
        self._switches: dict[str, Switch] = {}
        content = self._preferences(consent) if consent.managing else self._notice(consent)
        self.default = button("Accept all", lambda: dispatch(AcceptAllCookies()), "primary")
        if consent.managing:
            other = button("Save choices", lambda: dispatch(SaveCookieChoices()))
        else:
            other = button("Manage preferences", lambda: dispatch(ManageCookies()), "link")
        self.setLayout(column(*content, 8, row(other, None, self.default), gap=10, margins=24))

    def show_consent(self, consent: Consent) -> None:
        for key, switch in self._switches.items():
            switch.setChecked(consent.categories[key].ticked)

    def _notice(self, consent: Consent) -> list[Part]:
        text = (
            f"{consent.site} and its partners use cookies to keep the service running, "
            "learn how it is used and show you relevant offers."
        )
        return [message("cookie", "warning", "We value your privacy", text)]

    def _preferences(self, consent: Consent) -> list[Part]:
        parts: list[Part] = [
            message("cookie", "warning", "Cookie preferences", f"Choose what {consent.site} may store."),
            rule(),
            _category("Strictly necessary", "Keeps you signed in and the page secure.", label("Always on", "small")),
        ]
        for key, category in sorted(consent.categories.items()):
            self._switches[key] = Switch(category.label, category.ticked, self._ticker(key))
            parts += [rule(), _category(category.label, category.purpose, self._switches[key])]
        return parts

    def _ticker(self, key: str) -> Callable[[bool], object]:
        return lambda ticked: self._dispatch(TickCookies(key, ticked))


def _category(name: str, purpose: str, control: QWidget) -> QBoxLayout:
    return row((column(label(name, "strong"), label(purpose, "small"), gap=2), 1), control)
