"""Apps on an X display, acted on through a computer-use driver."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.guest_folder import read_plan
from deskproof.core.lock import app_lock, last_owner
from deskproof.guest.trial.request import split
from deskproof.screens.driver_background import Background
from deskproof.screens.driver_client import Client, Server, UnusableDriver, configured
from deskproof.screens.driver_foreground import Foreground
from deskproof.screens.x11 import shown_on_x11

DEFAULT_DRIVER = "cua-driver mcp --direct"
_DELIVERIES: dict[str, type[Foreground]] = {"foreground": Foreground, "background": Background}
_OF_ANOTHER_DESKTOP = ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "XDG_CURRENT_DESKTOP")


@contextmanager
def shown_to_driver(
    guest: Folder, command: str | None, mcp_config: StrPath | None, delivery: str
) -> Iterator[Foreground]:
    """Uses the launched apps and leaves them running, or else starts them on a desktop of their own."""
    if (backend := _DELIVERIES.get(delivery)) is None:
        raise DeskproofError(f"There is no delivery {delivery!r}", f"Use one of {', '.join(_DELIVERIES)}.")
    server = _server(command, mcp_config)
    with shown_on_x11(guest) as reader:
        owners = {app: last_owner(guest, app_lock(app)) for app in read_plan(guest).value.apps}
        first = next(iter(owners.values()))
        env = {name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_DESKTOP}
        env |= first.desktop() | {"XDG_SESSION_TYPE": "x11"}
        with closing(Client(server, env)) as client:
            if lacking := backend.TOOLS - client.greet():
                raise UnusableDriver(
                    f"The driver has no {', '.join(sorted(lacking))}. "
                    "Solutions need a driver with the tools of cua-driver; `--via x11` needs none."
                )
            yield backend(reader, owners, client)


def _server(command: str | None, mcp_config: StrPath | None) -> Server:
    if mcp_config is None:
        program, *arguments = split(DEFAULT_DRIVER if command is None else command, "driver")
        return Server(program, arguments)
    if command is not None:
        raise DeskproofError("Give the driver's command or an MCP config, not both.")
    return configured(mcp_config)
