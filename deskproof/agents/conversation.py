"""The messages that a model is sent: the brief, all that it has said, and the latest screens."""

from base64 import b64encode
from typing import NamedTuple

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    Content,
    ContentImage,
    ContentText,
)

from deskproof.agents.agent import ModelAgent
from deskproof.agents.dialects.frame import Frame
from deskproof.episodes.observation import Observation
from deskproof.guest.x11.screenshot import png

_ROLE = (
    "You work a Linux desktop with the mouse and keyboard, to do a task for its user. The apps that you need are "
    "open, and the taskbar at the bottom switches between them. After each reply you are shown the screen. You have "
    "{steps} replies."
)
_TREE = "The accessibility tree lists the controls in view, each with its [x,y,width,height]."
_LEFT_OUT = "(This screen is no longer shown.)"
_NOT_LAST = "Only the screen after the last call is shown."


class _Turn(NamedTuple):
    reply: ChatMessageAssistant | None
    """None at the start, and if it could not be read."""
    remark: str
    screen: list[Content]


class Conversation:
    def __init__(self, agent: ModelAgent, brief: str, steps: int, first: Observation) -> None:
        self._agent, self._brief = agent, brief
        parts = _ROLE.format(steps=steps), "" if agent.observe == "pixels" else _TREE, agent.dialect.instructions
        self._system = ChatMessageSystem(content="\n\n".join(filter(None, parts)))
        self._pixels, self._url = bytearray(), ""
        """Of the last screenshot, which many steps leave as it is."""
        self._turns = [_Turn(None, brief, self._shown(first))]
        self._sent = [self._messages(self._turns[0])]

    def messages(self) -> list[ChatMessage]:
        return [self._system, *(message for turn in self._sent for message in turn)]

    def add(self, reply: ChatMessageAssistant | None, remark: str, observation: Observation) -> None:
        self._turns.append(turn := _Turn(reply, observation.message or remark, self._shown(observation)))
        self._sent.append(self._messages(turn))
        if (old := len(self._turns) - self._agent.history - 1) >= 0:
            self._turns[old] = self._turns[old]._replace(screen=[ContentText(text=_LEFT_OUT)])
            self._sent[old] = self._messages(self._turns[old])

    def forget(self) -> bool:
        """Drops the older half of the replies. False if there is none."""
        if not (dropped := len(self._turns) // 2):
            return False
        _, remark, screen = self._turns[dropped]
        opening = _Turn(None, f"{self._brief}\n\n(Your first steps are no longer shown.) {remark}".rstrip(), screen)
        self._turns[: dropped + 1], self._sent[: dropped + 1] = [opening], [self._messages(opening)]
        return True

    def _shown(self, observation: Observation) -> list[Content]:
        agent, shown = self._agent, list[Content]()
        if agent.observe != "tree":
            if observation.pixels != self._pixels:
                picture = b64encode(_picture(observation, agent.dialect.frame)).decode()
                self._pixels, self._url = observation.pixels, f"data:image/png;base64,{picture}"
            shown.append(ContentImage(image=self._url, detail="original" if agent.own_tool == "openai" else "auto"))
        if agent.observe != "pixels":
            shown.append(ContentText(text=agent.dialect.frame.tree(observation.tree) or "No app is open."))
        return shown

    def _messages(self, turn: _Turn) -> list[ChatMessage]:
        content = [ContentText(text=turn.remark), *turn.screen] if turn.remark else turn.screen
        if turn.reply is None or not turn.reply.tool_calls:
            return [*filter(None, [turn.reply]), ChatMessageUser(content=content)]
        *earlier, last = turn.reply.tool_calls
        messages: list[ChatMessage] = [turn.reply]
        messages += [ChatMessageTool(content=_NOT_LAST, tool_call_id=one.id, function=one.function) for one in earlier]
        messages.append(ChatMessageTool(content=content, tool_call_id=last.id, function=last.function))
        # The result of OpenAI's tool is a screenshot and nothing else.
        words: list[Content] = [part for part in content if isinstance(part, ContentText) and part.text != _LEFT_OUT]
        return [*messages, ChatMessageUser(content=words)] if words and self._agent.own_tool == "openai" else messages


def _picture(observation: Observation, frame: Frame) -> bytes:
    if frame.canvas == frame.picture == observation.size:
        return observation.png
    from PySide6.QtCore import Qt  # Not above, since Inspect imports this package whatever it runs.
    from PySide6.QtGui import QImage

    # Qt scales in half of Pillow's time. What a copy takes from beyond the picture is black.
    screen = QImage(observation.pixels, *observation.size, 3 * observation.size.width, QImage.Format.Format_RGB888)
    scaled = screen.scaled(*frame.picture, mode=Qt.TransformationMode.SmoothTransformation)
    canvas = scaled.convertToFormat(screen.format()).copy(0, 0, *frame.canvas)
    return png(canvas.constBits(), *frame.canvas)
