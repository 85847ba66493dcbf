"""The two things of a desktop that a program is given: the display, and the accessibility bus.

Not the session bus: its file managers and file choosers would act for the program, outside its confinement.
"""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import unquote

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from deskproof.apps.launcher.platform import patient
from deskproof.apps.programs.confinement.access import Access

_FIRST_X_PORT = 6000
_ACCESSIBILITY = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")


def grant_desktop(access: Access, env: Mapping[str, str], private: str) -> dict[str, str]:
    """Gives the variables that lead there. `private` is a folder that the program can read."""
    granted = {"DISPLAY": env["DISPLAY"], "DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
    host, _, screen = env["DISPLAY"].rpartition(":")
    number = int(screen.partition(".")[0])
    if host not in ("", "unix"):
        access.ports.append(_FIRST_X_PORT + number)
    else:
        _grant_socket(access, f"/tmp/.X11-unix/X{number}")
    with suppress(FileNotFoundError):
        cookies = env.get("XAUTHORITY") or os.path.expanduser("~/.Xauthority")
        granted["XAUTHORITY"] = shutil.copyfile(cookies, os.path.join(private, "Xauthority"))
    if address := env.get("AT_SPI_BUS_ADDRESS") or _accessibility_bus(env):
        keys = dict(pair.partition("=")[::2] for pair in address.partition(";")[0].partition(":")[2].split(","))
        _grant_socket(access, unquote(keys.get("path", "")))
        granted |= {"AT_SPI_BUS_ADDRESS": address, "NO_AT_BRIDGE": "0"}
    return granted


def _grant_socket(access: Access, path: str) -> None:
    if os.path.exists(path):
        access.sockets.append(path)
    else:
        access.abstract_sockets = True


def _accessibility_bus(env: Mapping[str, str]) -> str | None:
    """Asking starts it. A desktop need not have one."""
    with (
        suppress(KeyError, OSError, RuntimeError, ValueError, DBusErrorResponse),
        open_dbus_connection(env["DBUS_SESSION_BUS_ADDRESS"], auth_timeout=patient(10)) as session,
    ):
        answer = session.send_and_get_reply(new_method_call(_ACCESSIBILITY, "GetAddress"), timeout=patient(10))
        return str(unwrap_msg(answer)[0])
    return None
