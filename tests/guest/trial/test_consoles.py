import pytest

from deskproof.guest.trial.consoles import rule_broken_by
from deskproof.guest.trial.windows import Seen

CHROME = ("chromium (/tmp/terminal/guest/chrome)", "Chromium")


@pytest.mark.parametrize(
    ("classes", "title", "rule"),
    [
        (("xterm", "XTerm"), "", "terminal"),
        (("gnome-terminal-server", "Gnome-terminal"), "", "terminal"),
        (("xfce4-terminal", "Xfce4-terminal"), "", "terminal"),
        (("org.wezfurlong.wezterm",), "", "terminal"),
        (("konsole", "konsole"), "", "terminal"),
        (("libreoffice", "libreoffice-basic"), "", "terminal"),
        (("libreoffice", "soffice"), "My Macros & Dialogs.Standard - LibreOffice Basic", "terminal"),
        (("tk", "Tk"), "IDLE Shell 3.11.2", "terminal"),
        (("ConsoleWindowClass", "powershell"), "", "terminal"),
        (("CASCADIA_HOSTING_WINDOW_CLASS", "WindowsTerminal"), "", "terminal"),
        (("Chrome_WidgetWin_1", "chrome"), "DevTools", "developer_tools"),
        (("Qt6121QWindowIcon", "deskproof-apps"), "Run", None),
        (CHROME, "DevTools - wiki.test/", "developer_tools"),
        (CHROME, "DevTools", "developer_tools"),
        (CHROME, "DevTools - Chromium", None),
        (CHROME, "Terminal 2 parking - Chromium", None),
        (("libreoffice", "libreoffice-calc"), "terminal.ods - LibreOffice Calc", None),
        (("irtestapp", "irtestapp"), "xterm – Harbour Office", None),
        (("mail", "mail"), "Python Console – Harbour Mail", None),
        (("gnucash", "Gnucash"), "Accounts - GnuCash", None),
        (("xfwm4", "Xfwm4"), "", None),
    ],
)
def test_consoles_are_told_from_windows_that_only_speak_of_them(classes, title, rule):
    assert rule_broken_by(Seen(1, title, classes), shown=True) == rule
