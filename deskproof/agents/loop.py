"""One trial of a model: show, ask, act. `run --model` and `inspect eval` both play it."""

import json
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress

from anyio import CancelScope, to_thread
from inspect_ai.model import ChatMessageAssistant, ContentReasoning, ModelOutput
from msgspec.structs import replace

from deskproof.agents import internals
from deskproof.agents.agent import ModelAgent
from deskproof.agents.connection import Connection, Garbled, Rejected, TooLong, refused
from deskproof.agents.conversation import Conversation
from deskproof.agents.dialects.script import MOST_OF_A_REPLY, Call, Said
from deskproof.core.actions import MOST_LETTERS, Action, Done, invalid
from deskproof.core.layout import Size
from deskproof.episodes.episode import Episode, episode_options, natural_via
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.guest.trial.records import How, Settings
from deskproof.runs.reward import Ungraded
from deskproof.runs.seeding import Instance
from deskproof.tasks.task import Task
from deskproof.trials.episode_record import Reply
from deskproof.trials.trial import NotScored


def options_for(task: Task, options: Mapping[str, str]) -> dict[str, str]:
    """The clock is paused unless it is asked for, and is nothing to a task that has none."""
    own = {name: value for name, value in options.items() if name != "clock" or name in task.options}
    return episode_options(task, own, natural_via(task, own))


def settings_for(made: Instance, shared: Settings, repeat: int) -> Settings:
    return replace(shared, repeat=repeat, limits=replace(shared.limits, steps=shared.limits.steps or made.steps))


class ModelTrial:
    """What blocks is done in a thread, which a cancelled trial waits for. So no step is left half done."""

    def __init__(self, episode: Episode, agent: ModelAgent, connection: Connection, steps: int) -> None:
        self._episode, self._agent, self._connection = episode, agent, connection
        self.conversation = Conversation(agent, episode.file.brief, steps, episode.observation)
        self.notes: list[str] = []

    async def play(self, on_reply: Callable[[ModelOutput], object] = lambda _: None) -> How:
        """Raises NotScored or Misconfigured. Whatever the model does itself is scored."""
        while (how := await to_thread.run_sync(self._episode.ending)) is None:
            try:
                output, cost = await self._ask()
            except Garbled as garbled:
                await to_thread.run_sync(self._take, invalid("", garbled), Reply(), None, "")
            except TooLong as error:
                if not self._episode.actions:  # The model has done nothing yet, and its server may be set too small.
                    raise NotScored(f"The first request does not fit into the model's context: {error}") from None
                self.notes.append(f"One screen does not fit into the model's context: {error}")
                return "crashed"
            else:
                on_reply(output)
                action, remark = self._read(output)
                await to_thread.run_sync(self._take, action, self._recorded(output, cost), output.message, remark)
        return how

    async def finish(self, how: How) -> str:
        """The path of the judged trial, which may be unknown."""

        def judged() -> str:
            with suppress(Ungraded):
                self._episode.finish("pass", how, notes=tuple(dict.fromkeys(self.notes)))
            return self._episode.path

        return await to_thread.run_sync(judged)

    async def _ask(self) -> tuple[ModelOutput, float | None]:
        """What the model said can get a request refused. Only one without any of that shows a fault of the run's."""
        while True:
            try:
                return await self._connection.ask(self.conversation.messages(), self._agent.tools)
            except (Rejected, TooLong) as error:
                if not self.conversation.forget():
                    raise
                self.notes.append(f"Before step {len(self._episode.actions) + 1}, early steps were dropped: {error}")

    def _read(self, output: ModelOutput) -> tuple[Action, str]:
        redactor, calls = self._connection.redactor, output.message.tool_calls or []
        text = redactor.text(output.message.text)
        if refused(output):
            self.notes.append("The model, or its provider's filter, refused to go on.")
            return Done("blocked", text[:MOST_LETTERS]), ""
        if problem := next((call.parse_error for call in calls if call.parse_error), None):
            return invalid(text, redactor.text(problem)), ""
        if output.stop_reason in ("max_tokens", "model_length"):
            return invalid(text, "The reply was cut off at its limit of tokens. Give a shorter one."), ""
        if output.stop_reason == "unknown" and not calls and self._agent.own_tool:
            return invalid(text, "The reply broke off. Give it again."), ""
        as_sent = internals.as_openai_sent if self._agent.own_tool == "openai" else lambda call: call.arguments
        said = Said(text, [Call(redactor.text(call.function), redactor.value(as_sent(call))) for call in calls])
        return self._agent.dialect.read(said, self._episode.pointer)

    def _recorded(self, output: ModelOutput, cost: float | None) -> Reply:
        message, usage = output.message, output.usage
        thoughts = [
            part.summary if part.redacted else part.reasoning
            for part in message.content
            if isinstance(part, ContentReasoning)
        ]
        words = self._connection.redactor.text("\n\n".join(filter(None, (*thoughts, message.text))))[:MOST_OF_A_REPLY]
        if usage is None:
            return Reply(words)
        read = usage.input_tokens + (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
        return Reply(words, max(read, 0), max(usage.output_tokens, 0), cost)

    def _take(self, action: Action, reply: Reply, message: ChatMessageAssistant | None, remark: str) -> None:
        self._episode.take(action, reply)
        self.conversation.add(message if message and _can_be_sent(message) else None, remark, self._episode.observation)


def _can_be_sent(message: ChatMessageAssistant) -> bool:
    """Providers refuse an empty one, and their libraries one that is not JSON in UTF-8."""
    calls = [(call.function, call.arguments) for call in message.tool_calls or ()]
    try:
        json.dumps([message.text, calls], ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, TypeError):
        return False
    return bool(calls or message.text.strip())


@asynccontextmanager
async def model_trial(
    agent: ModelAgent,
    connection: Connection,
    made: Instance,
    screen: OffscreenDesktop | Size,
    settings: Settings,
    keep: str,
) -> AsyncIterator[ModelTrial]:
    """Unless it is finished, nothing is left of it. `settings` are those of `settings_for`."""
    assert settings.limits.steps
    episode = await to_thread.run_sync(Episode, made, screen, keep, settings)
    try:
        yield ModelTrial(episode, agent, connection, settings.limits.steps)
    finally:
        with CancelScope(shield=True):
            await to_thread.run_sync(episode.close)
