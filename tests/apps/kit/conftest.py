import pytest
from PySide6.QtGui import QCursor

from deskproof.apps.kit import theme
from deskproof.apps.kit.cover import Cover


@pytest.fixture
def in_a_cover(qtbot):
    """Shows a widget in a window of its own, and gives that window."""
    theme.use("light")
    QCursor.setPos(1900, 1000)

    windows = []  # pytest-qt holds them only weakly.

    def show(body):
        windows.append(cover := Cover().hold(body))
        qtbot.addWidget(cover)
        cover.resize(400, 300)
        with qtbot.waitActive(cover):
            cover.show()
            cover.activateWindow()
        return cover

    return show
