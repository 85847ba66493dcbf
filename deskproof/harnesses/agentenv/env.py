"""The env type `deskproof`, which AgentEnv finds through an entry point: a desktop on the machine that runs it."""

import asyncio
import subprocess
import sys
from pathlib import Path
from typing import Any, Self

import httpx
from agent_env.env.env import DeployedSandboxEnv, Env
from agent_env.providers.sandbox_providers.local_sandbox import LocalSandboxProvider, remove_local_work_dir
from msgspec import Struct, json

from deskproof.core.errors import DeskproofError
from deskproof.guest.needs import require_desktop

_LOG = "server.log"
# Paths go in as variables, since the local sandbox rewrites /app in a script or an argument.
_START = '{ "$PYTHON" -P -m deskproof.harnesses.agentenv.server "$@" 2>"$LOG" & } | head -n 1'


class _Ready(Struct):
    port: int
    tools: str
    control: str


class DesktopEnv(Env):  # type: ignore[misc]
    type = "deskproof"
    description = "An isolated desktop for one Deskproof task, with pointer and keyboard tools"

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(id=data["id"], version=data.get("version"), metadata=data.get("metadata"))

    async def deploy(self, *, ttl_seconds: int = 7200, sandbox_type: str = "local", **_: object) -> Any:
        """In a local sandbox, so that AgentEnv's own teardown ends its processes and removes its files."""
        if sandbox_type != "local":
            raise DeskproofError(f"Deskproof's desktop runs on this machine, not on {sandbox_type}", "Use `local`.")
        require_desktop()
        sandbox = await LocalSandboxProvider().create_vm()
        try:
            ready = await _start(sandbox, ttl_seconds)
        except BaseException:
            await sandbox.terminate()
            remove_local_work_dir(sandbox.sandbox_id)
            raise
        origin = f"http://127.0.0.1:{ready.port}"
        return DeployedSandboxEnv(
            env_id=self.id,
            env_version=self.version,
            environment_card={"name": "desktop"},
            mcp_url=origin + ready.tools,
            sandbox_id=sandbox.sandbox_id,
            sandbox_type=sandbox.type,
            metadata={"control": origin + ready.control, "log": str(sandbox.work_dir / _LOG)},
        )


async def send_command(deployed: Any, verb: str, body: bytes = b"") -> bytes:
    """What it raises fails the step, and AgentEnv then gives the task no score."""
    try:
        async with httpx.AsyncClient(timeout=None, trust_env=False) as client:
            answer = await client.post(f"{deployed.metadata['control']}/{verb}", content=body)
    except httpx.TransportError:
        cause = "The desktop has ended. It may have outlived the `ttl_seconds` of its deploy_env step."
        raise DeskproofError(f"{cause} {_end_of(Path(deployed.metadata['log']))}".strip()) from None
    if answer.status_code == httpx.codes.CONFLICT:
        raise DeskproofError(answer.text)
    if not answer.is_success:
        raise RuntimeError(f"A bug in Deskproof. {_end_of(Path(deployed.metadata['log']))}")
    return bytes(answer.content)


async def _start(sandbox: Any, seconds: int) -> _Ready:
    log = sandbox.work_dir / _LOG
    variables = (f"PYTHON={sys.executable}", f"LOG={log}", f"TMPDIR={sandbox.work_dir}")
    addresses = await asyncio.to_thread(_addresses, sandbox)
    _, line, _ = await sandbox.exec_with_output("env", *variables, "sh", "-c", _START, "sh", str(seconds), *addresses)
    if not line:
        raise DeskproofError(f"The desktop's server did not start. {_end_of(log)}")
    return json.decode(line, type=_Ready)


def _addresses(sandbox: Any) -> tuple[str, ...]:
    """Loopback, and where there is Docker the address by which an agent's container reaches this machine."""
    try:
        return tuple(sandbox.host_ips)
    except (OSError, RuntimeError, subprocess.TimeoutExpired):
        return ("127.0.0.1",)


def _end_of(log: Path) -> str:
    return log.read_text(errors="replace")[-4000:].strip() if log.exists() else ""
