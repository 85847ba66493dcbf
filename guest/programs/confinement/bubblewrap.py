"""bubblewrap: namespaces in which only the granted files, and the program's own processes, exist."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping

from deskproof.guest.programs.confinement.access import OVERRIDE_PERMISSIONS, Access

_MERGED = ("/bin", "/lib", "/lib32", "/lib64", "/libx32")
"""Links into /usr on most systems."""


def problem() -> str | None:
    """Why it does not work here."""
    if shutil.which("bwrap") is None:
        return "it is not installed"
    tried = subprocess.run(command(Access(), ["/bin/true"], {}), stdin=subprocess.DEVNULL, capture_output=True)
    return (tried.stderr.decode(errors="replace").strip() or "it failed") if tried.returncode else None


def command(access: Access, words: list[str], env: Mapping[str, str]) -> list[str]:
    """Start it with no environment: bubblewrap itself must not load libfaketime."""
    variables = (word for name, value in env.items() for word in ("--setenv", name, value))
    return [shutil.which("bwrap") or "bwrap", *_namespaces(access), *_mounts(access), *variables, "--", *words]


def _namespaces(access: Access) -> Iterator[str]:
    # System V memory stays shared, since that is how a program hands its pictures to the X server.
    yield from ("--die-with-parent", "--unshare-pid", "--cap-drop", "ALL")
    if not (access.ports or access.abstract_sockets):
        yield "--unshare-net"
    if os.geteuid() == 0:
        for capability in OVERRIDE_PERMISSIONS:
            yield from ("--cap-add", capability)


def _mounts(access: Access) -> Iterator[str]:
    yield from ("--dev", "/dev", "--proc", "/proc")
    if access.socket_folder:
        yield from ("--tmpfs", access.socket_folder)
    links = [path for path in _MERGED if os.path.islink(path)]
    for link in links:
        yield from ("--symlink", os.readlink(link), link)
    for path in access.readable:
        if any(f"{path}/".startswith(f"{link}/") for link in links):
            continue
        if path.startswith("/usr/bin/") and path != (real := os.path.realpath(path)) and real in access.readable:
            yield from ("--symlink", real, path)  # A script finds its folder by following the link.
        else:
            yield from ("--ro-bind", path, path)
    for place, path in access.sockets.items():
        yield from ("--ro-bind", path, place)
    for place, folder in ({path: path for path in access.writable} | access.shared).items():
        yield from ("--bind", folder, place)
    # Both are in memory, where a save would seem to work.
    yield from ("--remount-ro", "/dev", "--remount-ro", "/")
