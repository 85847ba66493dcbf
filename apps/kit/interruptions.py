"""The three interruptions that any app can show: an update banner, a permission sheet and a cookie overlay."""

from collections.abc import Callable

from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from deskproof.apps.kit.actions import (
    AcceptAllCookies,
    AllowPermission,
    DenyPermission,
    ManageCookies,
    PostponeUpdate,
    RestartNow,
    SaveCookieChoices,
    TickCookies,
)
from deskproof.apps.kit.controls import button, label, picture
from deskproof.apps.kit.layout import Part, column, looks, row, rule
from deskproof.apps.kit.panel import Panel, message
from deskproof.apps.kit.store import Dispatch
from deskproof.apps.kit.switch import Switch
from deskproof.core.language import tr
from deskproof.core.state import AppState, Consent, Permission, Update


class Banner(QFrame):
    """Offers a restart for an update. It is always drawn inside the window, over some of its controls."""

    def __init__(self, product: str, update: Update, dispatch: Dispatch) -> None:
        super().__init__()
        looks(self, "banner").setAccessibleName(tr("Update banner"))
        self.setLayout(
            row(
                picture("circle-arrow-down", "accent_text", 20),
                label(tr("{product} {version} is ready.", product=product, version=update.version), "strong"),
                label(tr("Restart to finish the update."), "muted"),
                None,
                button(tr("button::Later"), lambda: dispatch(PostponeUpdate()), "link"),
                button(tr("Restart now"), lambda: dispatch(RestartNow()), "primary"),
                margins=(20, 4, 20, 4),
            )
        )


class PermissionSheet(Panel):
    """Asks for a permission, with Allow as the default."""

    def __init__(self, product: str, permission: Permission, dispatch: Dispatch) -> None:
        super().__init__(tr("Permission request"))
        self.on_escape = lambda: dispatch(DenyPermission())
        deny = button(tr("Don't allow"), self.on_escape)
        self.default = button(tr("Allow"), lambda: dispatch(AllowPermission()), "primary")
        top = message(
            "shield-alert",
            "accent_text",
            tr("{product} would like to {request}", product=product, request=permission.request),
            permission.reason,
        )
        self.setLayout(column(top, row(None, deny, self.default), gap=22, margins=24))


class CookieOverlay(Panel):
    """One of two pages, as `consent.managing` says. Accept all is prominent; refusing takes some unticking."""

    def __init__(self, consent: Consent, dispatch: Dispatch) -> None:
        super().__init__(tr("Cookie consent"), width=520)
        self._dispatch = dispatch
        self._switches: dict[str, Switch] = {}
        content = self._preferences(consent) if consent.managing else self._notice(consent)
        self.default = button(tr("Accept all"), lambda: dispatch(AcceptAllCookies()), "primary")
        if consent.managing:
            other = button(tr("Save choices"), lambda: dispatch(SaveCookieChoices()))
        else:
            other = button(tr("Manage preferences"), lambda: dispatch(ManageCookies()), "link")
        self.setLayout(column(*content, 8, row(other, None, self.default), gap=10, margins=24))

    def show_state(self, state: AppState) -> None:
        assert isinstance(state.interruption, Consent)
        for key, switch in self._switches.items():
            switch.setChecked(state.interruption.categories[key].ticked)

    def _notice(self, consent: Consent) -> list[Part]:
        text = tr(
            "{site} and its partners use cookies to keep the service running, "
            "learn how it is used and show you relevant offers.",
            site=consent.site,
        )
        return [message("cookie", "warning", tr("We value your privacy"), text)]

    def _preferences(self, consent: Consent) -> list[Part]:
        parts: list[Part] = [
            message(
                "cookie", "warning", tr("Cookie preferences"), tr("Choose what {site} may store.", site=consent.site)
            ),
            rule(),
            _category(
                tr("Strictly necessary"),
                tr("Keeps you signed in and the page secure."),
                label(tr("Always on"), "small"),
            ),
        ]
        for key, category in sorted(consent.categories.items()):
            self._switches[key] = Switch(category.label, category.ticked, self._ticker(key))
            parts += [rule(), _category(category.label, category.purpose, self._switches[key])]
        return parts

    def _ticker(self, key: str) -> Callable[[bool], object]:
        return lambda ticked: self._dispatch(TickCookies(key, ticked))


def _category(name: str, purpose: str, control: QWidget) -> QBoxLayout:
    return row((column(label(name, "strong"), label(purpose, "small"), gap=2), 1), control)
