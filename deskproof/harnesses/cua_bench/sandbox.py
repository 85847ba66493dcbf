"""A run's guest folder in a cua-bench sandbox, which needs only a shell and GNU's tar and find."""

import os
from collections.abc import Mapping
from pathlib import Path
from secrets import token_hex
from shlex import quote
from typing import Any, Protocol

from msgspec import DecodeError, json

from deskproof.core.errors import DeskproofError
from deskproof.core.guest_folder import LAUNCHER_JOURNAL
from deskproof.guest.needs import OPTIONAL, Need, needs_of
from deskproof.guest.programs.confinement import SETTING
from deskproof.harnesses.unpacking import LIMITS, TooLarge, files_in
from deskproof.trials.transfer import MOST_BYTES, Files

_SECONDS = 1800
"""For one command. Installing the outside programs takes longest."""


class Session(Protocol):
    """What is used of cua-bench's DesktopSession."""

    async def run_command(self, command: str, *, check: bool, timeout: float) -> Mapping[str, Any]: ...
    async def read_bytes(self, path: str) -> bytes: ...
    async def write_bytes(self, path: str, data: bytes) -> None: ...


class CommandFailed(DeskproofError):
    """The sandbox answered, so it is not the connection that failed."""


class Sandbox:
    def __init__(self, session: Session) -> None:
        self._session = session
        # Named by chance: a task and a seed would let an agent with Deskproof work the key out.
        self._place = f"/tmp/deskproof-{token_hex(8)}"
        self._launcher = ""

    async def prepare(self, bundle: Path, programs: list[str]) -> None:
        """Finds a launcher, or else brings the bundle, and with it whatever the sandbox lacks."""
        await self._run(f"mkdir -m 700 {self._place}", "make a folder")
        if found := await self._run("command -v deskproof-apps || command -v deskproof || true", "look for the apps"):
            self._launcher = quote(found)
            return
        if not bundle.is_file():
            raise DeskproofError(
                "The sandbox has neither `deskproof-apps` nor `deskproof`",
                "Export again with `--bundle` and the .tar.gz of `make bundle`, or give `cb run` an `--image` that "
                "has the bundle installed.",
            )
        await self.put(bundle.read_bytes())
        self._launcher = f"{self._place}/deskproof-apps/deskproof-apps"
        if await self._lacks(programs):
            install = f"{self._place}/deskproof-apps/install.sh{' --programs' if programs else ''}"
            as_root = f'if [ "$(id -u)" = 0 ]; then {install}; else sudo -n {install}; fi'
            await self._run(as_root, "install what the apps need")

    async def put(self, archive: bytes) -> None:
        await self._session.write_bytes(f"{self._place}/in.tar.gz", archive)
        await self._run(f"cd {self._place} && tar --no-same-owner -xzf in.tar.gz && rm in.tar.gz", "unpack its files")

    async def replace_guest(self, archive: bytes) -> None:
        await self._run(f"rm -r {self._place}/guest", "remove the run")
        await self.put(archive)

    async def launch(self) -> bytes:
        """Gives the receipt."""
        setting = f"{SETTING}={quote(os.environ[SETTING])} " if os.environ.get(SETTING) else ""
        await self._run(f"{setting}{self._launcher} launch {self._place}/guest", "launch the apps")
        return await self._session.read_bytes(f"{self._place}/guest/{LAUNCHER_JOURNAL}")

    async def stop(self) -> None:
        await self._run(f"{self._launcher} stop {self._place}/guest", "stop the apps")

    async def can_solve(self) -> bool:
        return bool(await self._run("command -v deskproof || true", "look for Deskproof"))

    async def solve(self, *, carried: bool) -> None:
        """The rest of the run must have been put there."""
        tasks = f" --tasks-from {self._place}/tasks" if carried else ""
        await self._run(f"deskproof solve {self._place} --via x11{tasks}", "play the solution")

    async def fetch(self) -> Files:
        """What the agent removed or locked is absent, and is no error: that would let it void its own run."""
        archive = f"/tmp/deskproof-{token_hex(8)}.tar.gz"
        names = f"find guest -size -{MOST_BYTES + 1}c -print0"
        tar = f"tar -czf {archive} --ignore-failed-read --hard-dereference --no-recursion --null -T -"
        # tar exits 1 if a file changed as it was read, which only happens where the agent kept `stop` from working.
        pack = f"{{ cd {self._place} && {names}; }} 2>/dev/null | (cd {self._place} 2>/dev/null; {tar} || [ $? = 1 ])"
        size = await self._run(f"{pack} && wc -c <{archive}", "pack the evidence")
        try:
            if int(size) > MOST_BYTES:
                raise TooLarge(f"guest/ is past the limit of {LIMITS}.")
            files = files_in(await self._session.read_bytes(archive), "guest/, as it came from the sandbox,")
        finally:
            await self._run(f"rm -f {archive}", "clear up")
        return {name: content for name, content in files.items() if name.partition("/")[0] == "guest"}

    async def clear(self) -> None:
        await self._run(f"rm -rf {self._place} || true", "clear up")

    async def _lacks(self, programs: list[str]) -> bool:
        report = await self._run(f"{self._launcher} doctor --json || [ $? = 1 ]", "run the bundle")
        try:
            needs = json.decode(report, type=list[Need])
        except DecodeError:
            raise DeskproofError(
                "The bundle does not run in the sandbox", "Build it for that processor, on a system that is no newer."
            ) from None
        return any(not need.found and (need.use != OPTIONAL or need.name in needs_of(programs)) for need in needs)

    async def _run(self, command: str, purpose: str) -> str:
        # `return_code` is 0 whatever happened, and so `check` never raises.
        done = await self._session.run_command(command, check=False, timeout=_SECONDS)
        if done["exit_code"]:
            said = (done["stderr"] or done["stdout"]).strip()[-2000:]
            raise CommandFailed(f"The sandbox could not {purpose} (exit status {done['exit_code']}). {said}")
        return str(done["stdout"]).strip()
