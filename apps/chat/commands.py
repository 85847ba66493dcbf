"""What can be done with a message. The hover toolbar, the context menu and the menu bar all offer these."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication

from deskproof.apps.chat.actions import Pin, React
from deskproof.apps.chat.actions_browsing import GoToMessage, OpenConversation, OpenThread, ShowForm
from deskproof.apps.chat.message_painter import REACTION_ICONS
from deskproof.apps.chat.state import REACTIONS, Message, State
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.store import Store
from deskproof.core.language import mark, tr

Target = Callable[[], str | None]
"""Gives the id of the message at the moment of asking."""

_MENU_ONLY = (mark("Copy text"), mark("Message the author"))


class MessageCommands:
    def __init__(
        self, store: Store[State], begin_reply: Callable[[], object], begin_message: Callable[[], object]
    ) -> None:
        self._store, self._begin_reply, self._begin_message = store, begin_reply, begin_message

    def for_menu(self, target: Target, choose_reaction: Callable[[], object]) -> list[Command | None]:
        store, me = self._store, self._store.state.me

        def command(
            text: str,
            run: Callable[[str], object],
            icon: str,
            keys: str = "",
            when: Callable[[Message], bool] = lambda message: True,
        ) -> Command:
            def enabled() -> bool:
                message = store.state.messages.get(target() or "")
                return message is not None and when(message)

            return Command(text, lambda: run(target() or ""), icon, keys, enabled)

        def is_mine(message: Message) -> bool:
            return message.author == me

        do = store.dispatch
        return [
            command(tr("Add reaction"), lambda key: choose_reaction(), "smile-plus", "Ctrl+R"),
            command(tr("Reply in thread"), self._reply, "message-square-text", "Ctrl+T"),
            command(tr("Show in conversation"), self._go_to, "arrow-right", "Ctrl+G", lambda m: self._is_elsewhere()),
            None,
            command(tr("Pin"), lambda key: do(Pin(key, True)), "pin", "Ctrl+P", lambda m: not m.pinned),
            command(tr("Unpin"), lambda key: do(Pin(key, False)), "pin-off", "Ctrl+Shift+P", lambda m: m.pinned),
            command(tr("Copy text"), self._copy, "copy", "Ctrl+C"),
            command(tr("Message the author"), self._write_to_author, "user", when=lambda m: not is_mine(m)),
            None,
            command(tr("Edit message"), lambda key: do(ShowForm("edit_message", key)), "pencil", "Ctrl+E", is_mine),
            command(tr("Delete message"), lambda key: do(ShowForm("delete_message", key)), "trash-2", "Del", is_mine),
        ]

    def for_toolbar(self, key: str, choose_reaction: Callable[[], object]) -> list[Command]:
        commands = filter(None, self.for_menu(lambda: key, choose_reaction))
        return [command for command in commands if command.enabled() and command.text not in map(tr, _MENU_ONLY)]

    def reactions(self, key: str) -> list[Command]:
        return [
            Command(
                tr("Remove {name}", name=tr(name)) if self._gave(key, reaction) else tr(name),
                partial(self.press_pill, key, reaction),
                REACTION_ICONS[reaction],
            )
            for reaction, name in REACTIONS.items()
        ]

    def open(self, key: str) -> None:
        """What Enter and a double click do."""
        (self._go_to if self._is_elsewhere() else self._reply)(key)

    def press_pill(self, key: str, reaction: str | None) -> None:
        if reaction is None:
            self._reply(key)
        else:
            self._store.dispatch(React(key, reaction, not self._gave(key, reaction)))

    def _gave(self, key: str, reaction: str) -> bool:
        state = self._store.state
        return key in state.messages and state.me in state.messages[key].reactions.get(reaction, ())

    def _is_elsewhere(self) -> bool:
        return self._store.state.view != "messages"

    def _go_to(self, key: str) -> None:
        self._store.dispatch(GoToMessage(key))

    def _reply(self, key: str) -> None:
        if self._store.dispatch(OpenThread(key)):
            self._begin_reply()

    def _copy(self, key: str) -> None:
        QApplication.clipboard().setText(self._store.state.messages[key].text)

    def _write_to_author(self, key: str) -> None:
        if self._store.dispatch(OpenConversation(self._store.state.messages[key].author)):
            self._begin_message()
