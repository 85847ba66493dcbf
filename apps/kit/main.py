"""The process of one app. It reads `APP GUEST_DIR` from standard input, and prints `ready WINDOW`."""

import faulthandler
import gc
import os
import sys
from types import TracebackType
from typing import Any

from deskproof.apps.kit.quick_start import import_qt

_FROM_THE_DESKTOP = (
    "QT_QPA_PLATFORMTHEME",
    "QT_STYLE_OVERRIDE",
    "QT_SCALE_FACTOR",
    "QT_SCREEN_SCALE_FACTORS",
    "QT_PLUGIN_PATH",
    "QT_IM_MODULE",
    "SESSION_MANAGER",
)
_FIXED = {
    "LC_ALL": "C.UTF-8",
    "QT_ENABLE_HIGHDPI_SCALING": "0",
    "QT_FONT_DPI": "96",
    "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
    "QT_XCB_GL_INTEGRATION": "none",
}


def load_qt() -> None:
    for name in _FROM_THE_DESKTOP:
        os.environ.pop(name, None)
    os.environ.update(_FIXED)
    import_qt()


def main() -> int:
    gc.disable()  # Nearly all that start-up makes lives to the end.
    load_qt()

    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from deskproof.apps.catalog import part_of
    from deskproof.apps.errors import DeskproofError
    from deskproof.apps.journal.folder import Folder
    from deskproof.apps.kit.keyboard import keyboard
    from deskproof.apps.kit.last_input import finish_on
    from deskproof.apps.kit.store import Store
    from deskproof.apps.kit.theme import QT_ARGUMENTS
    from deskproof.apps.launcher.platform import FINISH

    with open(0, "rb", closefd=False) as orders:
        app, _, guest_path = os.fsdecode(orders.read()).partition(" ")
    if not app:
        return 0
    guest = Folder(guest_path)
    QApplication.setDesktopSettingsAware(False)
    application = QApplication([app, *QT_ARGUMENTS])
    try:
        store: Store[Any] = Store(guest, app)
        log = guest.open(f"{app}/app.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    except (DeskproofError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    window = part_of(app, "window").Window(store)
    window.start()
    if on_x11 := application.platformName() == "xcb":
        keyboard().follow_remapping(window.winId())
    if FINISH:
        finish_on(FINISH, on_x11=on_x11)
    if store.timed:
        from deskproof.apps.kit.script_timer import ScriptTimer

        ScriptTimer(window)

    def report_bug(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            store.lock.note(closed=True)  # An interrupt by hand is no bug and no death.
            os._exit(130)
        sys.__excepthook__(kind, error, trace)
        store.report_bug(error)

    def report_when_drawn() -> None:
        if all(shown.isExposed() for shown in application.topLevelWindows() if shown.isVisible()):
            watch.stop()
            store.lock.note_window(window.winId(), os.environ if on_x11 else {})
            os.dup2(log, 2)
            try:
                os.write(1, b"\nready %d\n" % window.winId())
            except BrokenPipeError:
                application.exit(2)  # The launcher is gone, so this launch was never recorded.
            os.dup2(log, 1)
            gc.freeze()
            gc.enable()

    sys.excepthook = report_bug
    watch = QTimer(interval=1)
    watch.timeout.connect(report_when_drawn)
    watch.start()
    faulthandler.enable(log)
    if status := application.exec():  # As Qt does when its connection to X breaks.
        from deskproof.apps.launcher.deaths import note_exit

        note_exit(store.lock, os.environ)
    else:
        store.lock.note(closed=True)
    return status


if __name__ == "__main__":
    # The journal is already whole, and Qt's teardown can only add delay.
    os._exit(main())
