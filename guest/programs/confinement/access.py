"""What a confined program may reach."""

import os
from dataclasses import dataclass, field
from glob import glob

# Never the whole of /usr, /etc, /opt or /var: people keep runs, salts and checkouts there.
_SYSTEM = (
    *("/lib*", "/usr/lib*", "/usr/share", "/usr/local/lib/*.so*", "/usr/local/share/fonts"),
    *("/etc/ld.so.cache", "/etc/alternatives", "/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/machine-id"),
    *("/etc/os-release", "/etc/localtime", "/etc/locale.alias", "/etc/mime.types", "/etc/papersize"),
    *("/etc/fonts", "/etc/gtk-3.0", "/etc/crypto-policies", "/var/cache/fontconfig", "/sys/devices/system/cpu"),
)
# What the scripts that start the programs call. With no others, a link or a menu can open no terminal and no browser.
_TOOLS = (
    *("sh", "bash", "env", "awk", "basename", "cat", "cut", "dirname", "expr", "findmnt", "getent", "grep", "head"),
    *("id", "ls", "mkdir", "paperconf", "readlink", "realpath", "sed", "stat", "touch", "tr", "true", "uname", "which"),
)
PATH = "/usr/bin:/bin"
OVERRIDE_PERMISSIONS = {"CAP_DAC_OVERRIDE": 1, "CAP_FOWNER": 3}
"""The capabilities that root keeps, with their numbers, so that it can still open another user's run."""


def existing(*patterns: str) -> list[str]:
    return [path for pattern in patterns for path in sorted(glob(pattern)) if os.path.exists(path)]


def system_files() -> list[str]:
    return existing(*_SYSTEM, *(f"{folder}/{tool}" for folder in PATH.split(":") for tool in _TOOLS))


@dataclass
class Access:
    readable: list[str] = field(default_factory=system_files)
    writable: list[str] = field(default_factory=list)
    shared: dict[str, str] = field(default_factory=dict)
    """Folders of the run, by where they appear. Each is writable, and such a place must not exist yet."""
    sockets: dict[str, str] = field(default_factory=dict)
    """The paths of those that it may connect to, by where they appear."""
    ports: list[int] = field(default_factory=list)
    """Of TCP, that it may connect to."""
    abstract_sockets: bool = False
    """Whether it needs one that has no path. Those belong to the network."""
    own_sandbox: bool = False
    """Whether it makes a user namespace, which it sets up by writing to /proc."""
    socket_folder: str | None = None
    """Where it insists on making a socket."""
