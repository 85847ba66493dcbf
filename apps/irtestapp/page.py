"""What the pages have in common."""

from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from deskproof.apps.irtestapp.state import PageState
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import Part, column, frame, row
from deskproof.apps.kit.window import AppWindow

S = TypeVar("S", bound=PageState)


class Page(QWidget, Generic[S]):
    section: ClassVar[str]
    icon: ClassVar[str]

    def __init__(self, window: AppWindow[Any], state: S) -> None:
        super().__init__()
        self.host, self.dispatch = window, window.store.dispatch
        self.status = label("", "muted")
        self.build(state)

    def build(self, state: S) -> None:
        raise NotImplementedError

    def show_state(self, state: S) -> None:
        raise NotImplementedError

    def may_close(self) -> bool:
        return True

    def footer(self, *buttons: QWidget) -> QFrame:
        result = frame(row((self.status, 1), *buttons, margins=(24, 0, 20, 0)), "bottom")
        result.setFixedHeight(56)
        return result

    def arrange(self, *content: Part, footer: QWidget) -> None:
        self.setLayout(column((column(*content, gap=14, margins=(32, 22, 32, 14)), 1), footer, gap=0))


def heading(title: str, subtitle: str) -> QBoxLayout:
    return column(label(title, "title"), label(subtitle, "muted"), gap=4)
