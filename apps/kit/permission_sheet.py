"""Asks for a permission, with Allow as the default."""

from collections.abc import Callable

from deskproof.apps.kit.actions import AllowPermission, DenyPermission
from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import column, row
from deskproof.apps.kit.panel import Panel, message
from deskproof.core.rules import Action
from deskproof.core.state import Permission


class PermissionSheet(Panel):
    def __init__(self, product: str, permission: Permission, dispatch: Callable[[Action], object]) -> None:
        super().__init__("Permission request")
        self.on_escape = lambda: dispatch(DenyPermission())
        deny = button("Don't allow", self.on_escape)
        self.default = button("Allow", lambda: dispatch(AllowPermission()), "primary")
        top = message("shield-alert", "accent_text", f"{product} would like to {permission.request}", permission.reason)
        self.setLayout(column(top, row(None, deny, self.default), gap=22, margins=24))
