"""The far end of a `QtProcess`: it calls the methods that the recorder names, and ends when the recorder does."""

import json
import os
import sys
import traceback
from typing import NoReturn

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from deskproof.core.platform import start_thread
from deskproof.guest.user_window import MARK


def tell(kind: str, value: object) -> None:
    sys.stdout.buffer.write(b"\n" + MARK + json.dumps([kind, value]).encode() + b"\n")
    sys.stdout.buffer.flush()


class _Calls(QObject):
    came = Signal(str)

    def __init__(self, target: object) -> None:
        super().__init__()
        self._target = target
        self.came.connect(self._call)
        # On Windows, loading a library may wait for a read of the standard input to end.
        start_thread(self._listen, os.dup(0))
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def _listen(self, descriptor: int) -> None:
        with open(descriptor, encoding="utf-8") as lines:
            for line in lines:
                self.came.emit(line)
        os._exit(0)

    def _call(self, line: str) -> None:
        method, *arguments = json.loads(line)
        tell("answer", getattr(self._target, method)(*arguments))


def answer_for(target: object) -> NoReturn:
    def give_up(*error: object) -> None:
        traceback.print_exception(*error)  # type: ignore[call-overload]
        os._exit(1)  # PySide would carry on, and what it missed would count as watched.

    sys.excepthook = give_up
    QApplication.setQuitOnLastWindowClosed(False)
    _calls = _Calls(target)
    os._exit(QApplication.exec())
