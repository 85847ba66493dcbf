"""The one thing of a desktop that a program is given besides the display: the accessibility bus.

Not the session bus: its file managers and file choosers would act for the program, outside its confinement.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import unquote

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from deskproof.core.platform import time_limit
from deskproof.guest.programs.confinement.access import Access

_ACCESSIBILITY = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")


def grant_accessibility(access: Access) -> dict[str, str]:
    """Gives the variables that lead there."""
    granted = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
    if address := os.environ.get("AT_SPI_BUS_ADDRESS") or _accessibility_bus(os.environ):
        keys = dict(pair.partition("=")[::2] for pair in address.partition(";")[0].partition(":")[2].split(","))
        if os.path.exists(path := unquote(keys.get("path", ""))):
            access.sockets[path] = path
        else:
            access.abstract_sockets = True
        granted |= {"AT_SPI_BUS_ADDRESS": address, "NO_AT_BRIDGE": "0"}
    return granted


def _accessibility_bus(env: Mapping[str, str]) -> str | None:
    """Asking starts it. A desktop need not have one."""
    with (
        suppress(KeyError, OSError, RuntimeError, ValueError, DBusErrorResponse),
        open_dbus_connection(env["DBUS_SESSION_BUS_ADDRESS"], auth_timeout=time_limit(10)) as session,
    ):
        answer = session.send_and_get_reply(new_method_call(_ACCESSIBILITY, "GetAddress"), timeout=time_limit(10))
        return str(unwrap_msg(answer)[0])
    return None
