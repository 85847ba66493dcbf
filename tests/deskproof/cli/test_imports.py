"""What the commands load, since that is most of their time, and that it would load on any system."""

import subprocess
import sys

import pytest

LOADED = "import sys; from deskproof.cli import main; main(sys.argv[1:]); print(*sys.modules)"
# The libraries that ask which system this is are loaded first, since their other halves are not installed.
ELSEWHERE = """
import ctypes, ctypes.util, errno, os, signal, socket, sys
import asyncio, click, http.server, portalocker, subprocess, tarfile, tempfile, uuid, zipfile
import cryptography.hazmat.primitives.ciphers, jinja2, jsonschema, rich.console
for module in ("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"):
    sys.modules[module] = None
for owner, names in (
    (os, "O_NOFOLLOW O_NONBLOCK O_PATH WNOHANG chown fork geteuid getuid killpg sched_getaffinity sysconf uname"),
    (signal, "SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGUSR1 SIGXFSZ"),
    (socket, "AF_UNIX CMSG_LEN SCM_RIGHTS SO_PEERCRED"),
    (ctypes, "CDLL"),
):
    for name in names.split():
        delattr(owner, name)
sys.platform = "win32"

import deskproof
from deskproof.cli import COMMAND_LINE, main
from deskproof.core.catalog import programs
from deskproof.guest.cli import __main__, doctor, trial
from deskproof.guest.needs import needs_of
for name in COMMAND_LINE.list_commands(None):
    COMMAND_LINE.get_command(None, name)
for name in deskproof.__all__:
    getattr(deskproof, name)
needs_of(programs())
sys.exit(main(["check", sys.argv[1]]))
"""


def python(source, *arguments):
    done = subprocess.run([sys.executable, "-P", "-c", source, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("command", "needless"),
    [
        ("check", "PySide6 Xlib importlib.metadata lxml jinja2 deskproof.parallel.cluster deskproof.guest.launcher"),
        ("stop", "PySide6 lxml deskproof.checkers deskproof.tasks deskproof.guest.programs deskproof.guest.trial"),
    ],
)
def test_a_command_loads_only_what_it_needs(played, command, needless):
    loaded = set(python(LOADED, command, played()).split())
    assert "deskproof.core.chain" in loaded
    assert loaded & set(needless.split()) == set()


def test_the_commands_and_the_api_load_without_what_only_unix_has(played):
    assert ": pass" in python(ELSEWHERE, played())
