"""What the menus, the toolbar and the shortcuts do to the selection and the open folder."""

from collections.abc import Callable
from functools import partial

from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.store import Store
from deskproof.apps.mail import actions as do, queries
from deskproof.apps.mail.sidebar import folder_icon
from deskproof.apps.mail.state import STANDARD_FOLDERS, Mailbox, Message, Order
from deskproof.core.language import mark, tr
from deskproof.core.rules import Action

_ORDERS: dict[Order, tuple[str, str]] = {
    "newest": (mark("Newest first"), mark("Newest first")),
    "oldest": (mark("Oldest first"), mark("Oldest first")),
    "sender": (mark("Sort by sender"), mark("By sender")),
    "subject": (mark("Sort by subject"), mark("By subject")),
}
"""The command, and the caption of the list."""


class Commands:
    def __init__(self, store: Store[Mailbox], offer_folders: Callable[[], object]) -> None:
        self._store = store
        make, one, some = self._command, self._is_one, self._is_some
        self.compose = make(tr("New message"), "square-pen", "Ctrl+N", do.Compose)
        self.reply = make(tr("Reply"), "reply", "Ctrl+R", lambda: do.Reply(self._keys[0]), one)
        self.reply_all = make(tr("Reply all"), "reply-all", "Ctrl+Shift+R", lambda: do.Reply(self._keys[0], True), one)
        self.forward = make(tr("Forward"), "forward", "Ctrl+L", lambda: do.Forward(self._keys[0]), one)
        self.edit = make(tr("Edit draft"), "pencil", "Ctrl+O", lambda: do.EditDraft(self._keys[0]), self._is_draft)
        self.archive = make(tr("Archive"), "archive", "Ctrl+E", lambda: do.Move(self._keys, "archive"), some)
        self.delete = make(tr("Delete"), "trash-2", "Del", self._deletion, lambda: bool(self._keys))
        self.move = Command(tr("Move to"), offer_folders, "folder-input", "Ctrl+M", some)
        self.report = make(
            tr("Report phishing"), "shield-alert", "", lambda: do.AskToReport(self._keys), self._is_received
        )
        self.star = make(
            tr("Star"), "star", "Ctrl+D", lambda: do.Star(self._keys, True), lambda: self._any(lambda m: not m.starred)
        )
        self.unstar = make(
            tr("Remove star"),
            "star-off",
            "Ctrl+Shift+D",
            lambda: do.Star(self._keys, False),
            lambda: self._any(lambda m: m.starred),
        )
        self.read = make(tr("Mark as read"), "mail-open", "Ctrl+Shift+U", lambda: do.MarkRead(self._keys, True), some)
        self.unread = make(tr("Mark as unread"), "mail", "Ctrl+U", lambda: do.MarkRead(self._keys, False), some)
        self.new_folder = make(tr("New folder"), "folder-plus", "Ctrl+Shift+N", do.NameFolder)
        own = self._is_own_folder
        self.rename_folder = make(
            tr("Rename folder"), "folder-pen", "F2", lambda: do.NameFolder(store.state.folder), own
        )
        self.delete_folder = make(tr("Delete folder"), "folder-x", "", lambda: do.DeleteFolder(store.state.folder), own)
        self.orders = [
            make(tr(text), "arrow-down-up", "", partial(do.Sort, order)) for order, (text, _) in _ORDERS.items()
        ]
        self.places = [
            make(tr("Go to {folder}", folder=tr(name)), folder_icon(key), f"Ctrl+{number}", partial(do.OpenFolder, key))
            for number, (key, name) in enumerate(STANDARD_FOLDERS.items(), 1)
        ]

    def order_name(self) -> str:
        return tr(_ORDERS[self._store.state.order][1])

    def for_folder(self) -> list[Command | None]:
        return [self.new_folder, self.rename_folder, self.delete_folder]

    def for_selection(self) -> list[Command | None]:
        writing = self.reply, self.reply_all, self.forward, self.edit
        marks = self.star, self.unstar, self.read, self.unread
        return [*writing, None, *marks, None, self.move, self.archive, self.report, self.delete]

    def destinations(self) -> list[Command | None]:
        state, keys = self._store.state, self._keys
        mine = not self._any(lambda message: message.sender != state.my_email)
        folders = ("inbox", *(["sent"] if mine else []), "archive", "junk", "trash", *queries.own_folders(state))
        moves = (
            self._command(state.folder_name(key), folder_icon(key), "", partial(do.Move, keys, key))
            for key in folders
            if any(message.folder != key for message in self._messages())
        )
        return [*moves, None, self._command(tr("New folder…"), "folder-plus", "", lambda: do.NameFolder(None, keys))]

    @property
    def _keys(self) -> tuple[str, ...]:
        return self._store.state.selected

    def _command(
        self, text: str, icon: str, keys: str, action: Callable[[], Action], enabled: Callable[[], bool] = lambda: True
    ) -> Command:
        return Command(text, lambda: self._store.dispatch(action()), icon, keys, enabled)

    def _messages(self) -> list[Message]:
        """The selection without its drafts."""
        table = self._store.state.messages
        return [table[key] for key in self._keys if key in table]

    def _is_some(self) -> bool:
        return 0 < len(self._messages()) == len(self._keys)

    def _is_one(self) -> bool:
        return len(self._keys) == 1 and self._is_some()

    def _is_draft(self) -> bool:
        return len(self._keys) == 1 and not self._is_some()

    def _is_received(self) -> bool:
        return self._is_some() and not self._any(lambda message: message.sender == self._store.state.my_email)

    def _is_own_folder(self) -> bool:
        state = self._store.state
        return state.folder in state.folders and not state.query

    def _any(self, test: Callable[[Message], bool]) -> bool:
        return self._is_some() and any(map(test, self._messages()))

    def _deletion(self) -> Action:
        """Drafts and what is already in Trash go for good, but only when nothing else is selected."""
        table = self._store.state.messages
        filed = tuple(key for key in self._keys if key in table and table[key].folder != "trash")
        return do.Move(filed, "trash") if filed else do.AskToDelete(self._keys)
