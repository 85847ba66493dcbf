"""One trial as an MCP server on standard input and output."""

import asyncio
from collections.abc import Mapping
from contextlib import closing
from queue import SimpleQueue
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from deskproof.checkers.words import printable
from deskproof.core.actions import KINDS
from deskproof.core.platform import start_thread
from deskproof.core.release import RELEASE
from deskproof.episodes.episode import Episode
from deskproof.harnesses.mcp_tools import Json, action_of, result_of, text, tool, tools
from deskproof.runs.seeding import Instance
from deskproof.serving.own_process import on_request_to_end
from deskproof.serving.session import Session, Terms
from deskproof.tasks.task import Task

# The brief is in no listing: an agent could read it there, and decline a hard task without a trace.
_START = tool("start", "Call this first. It tells you your task, and shows the screen. It costs no step.", {}, [])
_INSTRUCTIONS = "You have a task to do on a desktop. Call `start` to learn it, and `done` when you have finished."
_OVER = "The task is over."
_FAILED = "The task could not be finished, for a fault that is not yours. It is over."
_LONGEST_NAME = 200


class _Trial:
    """It begins at the first call of any tool."""

    def __init__(self, session: Session, task: Task, made: Instance) -> None:
        self._session, self._task, self._made = session, task, made
        self._episode: Episode | None = None
        self._over = False
        self.fault: Exception | None = None
        """Why there is no grade. It may quote the seed or the key, so it is not for the agent."""

    def answer(self, name: str, arguments: Mapping[str, object], client: str) -> Json:
        if not self._over:
            try:
                return self._answer(name, arguments, client)
            except Exception as fault:  # noqa: BLE001  `serve` raises it, once the client has left.
                self._over, self.fault = True, fault
        return {"content": [text(_FAILED if self.fault else _OVER)], "isError": True}

    def leave(self) -> None:
        self._over = True
        if self.fault is not None:
            raise self.fault
        self._session.grade_unfinished()

    def _answer(self, name: str, arguments: Mapping[str, object], client: str) -> Json:
        terms, starting = self._session.terms, name == _START["name"]
        remarks = [f"Your task:\n{self._made.task_file.brief}\n"] if starting or self._episode is None else []
        episode = self._episode = self._episode or self._session.begin(self._task, self._made, client)
        if not starting:
            episode.take(action_of(name, arguments, KINDS, terms.screen))
        if episode.ending():
            self._over = True
            episode.finish(terms.reward)
        left = f"Steps left: {terms.steps(self._made) - len(episode.actions)}. Call `done` when you have finished."
        return result_of(episode.observation, terms.observe, *remarks, _OVER if self._over else left)


def serve(terms: Terms, task: Task, made: Instance, output: int) -> int:
    """Until the client leaves or a signal comes. Raises what kept the trial from being graded."""
    with closing(Session(terms)) as session:
        trial, ends = _Trial(session, task, made), SimpleQueue[Exception | None]()
        on_request_to_end(lambda: ends.put(None))

        def speak() -> None:
            try:
                asyncio.run(_speak(session, trial, output))
            except* OSError:  # The client has closed its end.
                pass
            except* Exception as bug:  # noqa: BLE001  It is raised below.
                ends.put(bug)
            finally:
                ends.put(None)

        start_thread(speak)  # Not in this one, since a read of standard input cannot be cancelled.
        bug = ends.get()
        session.thread.submit(trial.leave).result()
    if bug is not None:
        raise bug
    return 0


async def _speak(session: Session, trial: _Trial, output: int) -> None:
    async def list_tools(*_: object) -> Any:
        return types.ListToolsResult.model_validate({"tools": [_START, *tools(KINDS)]})

    async def call_tool(context: Any, call: Any) -> Any:
        client = context.session.client_params
        agent = printable(client.client_info.name.strip() if client else "")[:_LONGEST_NAME] or "mcp"
        answer = await session.call(trial.answer, call.name, call.arguments or {}, agent)
        return types.CallToolResult.model_validate(answer)

    server = Server(
        "deskproof", version=RELEASE, instructions=_INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
    )
    with open(output, "w", encoding="utf-8", newline="\n") as written:
        async with stdio_server(stdout=anyio.wrap_file(written)) as streams:
            await server.run(*streams, server.create_initialization_options())
