"""A desktop's accessibility bus, AT-SPI."""

from typing import Any

from jeepney import DBusAddress, MessageType, new_method_call
from jeepney.io.blocking import open_dbus_connection

SECONDS = 30
REGISTRY, ROOT = "org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"


def open_accessibility_bus(address: str) -> Any:
    """`address` is that of the session bus. Asking starts the accessibility bus and its registry, if need be."""
    with open_dbus_connection(address, auth_timeout=SECONDS) as session:
        found = _ask(session, DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus"), "GetAddress")
    connection = open_dbus_connection(found, auth_timeout=SECONDS)
    _ask(connection, DBusAddress(ROOT, REGISTRY, "org.a11y.atspi.Accessible"), "GetChildren")
    return connection


def _ask(connection: Any, whom: Any, method: str) -> Any:
    reply = connection.send_and_get_reply(new_method_call(whom, method), timeout=SECONDS)
    if reply.header.message_type is MessageType.error:
        raise ConnectionError(f"it has no accessibility bus: {reply.body[0]}")
    return reply.body[0]
