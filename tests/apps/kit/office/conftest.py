import pytest
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import column


@pytest.fixture
def show(qtbot):
    def shown(widget):
        theme.use("light")
        window = QWidget()
        qtbot.addWidget(window)
        window.setLayout(column(widget, None))
        window.resize(500, 400)
        with qtbot.waitActive(window):
            window.show()
        widget.setFocus()
        windows.append(window)
        return widget

    windows = []
    return shown
