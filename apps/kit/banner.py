"""Offers a restart for an update. It is always drawn inside the window, over some of its controls."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from deskproof.apps.kit.actions import PostponeUpdate, RestartNow
from deskproof.apps.kit.controls import button, label, picture
from deskproof.apps.kit.layout import looks, row
from deskproof.core.rules import Action
from deskproof.core.state import Update


class Banner(QFrame):
    def __init__(self, product: str, update: Update, dispatch: Callable[[Action], object]) -> None:
        super().__init__()
        looks(self, "banner").setAccessibleName("Update banner")
        self.setLayout(
            row(
                picture("circle-arrow-down", "accent_text", 20),
                label(f"{product} {update.version} is ready.", "strong"),
                label("Restart to finish the update.", "muted"),
                None,
                button("Later", lambda: dispatch(PostponeUpdate()), "link"),
                button("Restart now", lambda: dispatch(RestartNow()), "primary"),
                margins=(20, 4, 20, 4),
            )
        )
