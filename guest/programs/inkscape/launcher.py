"""Inkscape, with no welcome screen, no extensions, and new shapes that have no outline."""

import os
from pathlib import Path

from deskproof.core.folder import Folder
from deskproof.core.whole import write_whole
from deskproof.guest.programs.confinement.access import PATH
from deskproof.guest.programs.idle import await_idle
from deskproof.guest.programs.installed import Installation
from deskproof.guest.programs.program import Program
from deskproof.guest.x11.client import Window

_PREFERENCES = """\
<inkscape version="1">
  <group id="options">
    <group id="boot" enabled="0" mode="0"/>
    <group id="autosave" enable="0"/>
    <group id="savewindowgeometry" value="0"/>
    <group id="savedocviewport" value="0"/>
    <group id="defaultwindowsize" value="0"/>
    <group id="threading" numthreads="1"/>
  </group>
  <group id="desktop" style="fill:#b3b3b3;stroke:none"/>
  <group id="tools" bounding_box="1"/>
  <group id="toolbox" simplesnap="1"/>
</inkscape>
"""
_GTK = "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\ngtk-font-name=Sans 9\n"
_NARROW = "button.flat, button.toggle, spinbutton entry { padding-left: 2px; padding-right: 2px; min-width: 16px; }"
"""Or the selector's toolbar would not fit the smallest screen."""
_SELECTOR_BAR, _X_FIELD = "ui/toolbar-select.ui", b'id="_x_item">'
_X_NAME = b'<property name="name">select-x</property>'
"""Alt+X goes to the field of this name. Inkscape 1.4 forgets to give it, so that the key does nothing."""
_LEFT_OUT = ("extensions",)
"""Of its data. They are scripts, and some of them fetch from the web."""


class Inkscape(Program):
    INSTALLATION = Installation(
        "Inkscape",
        ("inkscape",),
        "DESKPROOF_INKSCAPE",
        "inkscape",
        (),
        "../share/inkscape",
        ("../share/inkscape", "../lib*/inkscape"),
    )

    def prepare(self) -> list[str]:
        write_whole(home := Folder(self.home), ".config/inkscape/preferences.xml", _PREFERENCES.encode())
        write_whole(home, ".config/gtk-3.0/settings.ini", _GTK.encode())
        write_whole(home, ".config/gtk-3.0/gtk.css", _NARROW.encode())
        bar = (self._data() / _SELECTOR_BAR).read_bytes()
        write_whole(home, f".config/inkscape/{_SELECTOR_BAR}", bar.replace(_X_FIELD, _X_FIELD + _X_NAME))
        (data := Path(self.fixed, "inkscape")).mkdir()
        for part in self._data().iterdir():
            if part.name not in _LEFT_OUT:
                (data / part.name).symlink_to(part)
        self.env["INKSCAPE_DATADIR"] = self.fixed
        self._withhold_tools()
        return [self.executable, self.share_document()]

    def await_input(self) -> int:
        """The title shows while the window is still being built, and no ping is answered until that is done."""
        name = self.document.rpartition("/")[2]

        def look() -> Window | None:
            return next((one for one in self.windows() if one.title.startswith(name)), None)

        window = self.until(look, f"open {name}")
        self.xclient.await_app(window.id)
        self.until(lambda: await_idle(self.xclient.await_manager, 1), f"finish opening {name}")
        return window.id

    def tidy(self) -> None:
        """Inkscape takes no lock."""

    def _withhold_tools(self) -> None:
        """Its preferences can name a shell as the editor of pictures. Only a script that starts it needs one."""
        with open(self.executable, "rb") as file:
            if file.read(2) != b"#!":
                own, folders = self.INSTALLATION.files(self.executable), PATH.split(":")
                self.access.readable = [
                    path for path in self.access.readable if path in own or os.path.dirname(path) not in folders
                ]

    def _data(self) -> Path:
        """A script that stands in for the executable starts the usual one."""
        beside = Path(os.path.dirname(self.executable), self.INSTALLATION.landmark).resolve()
        return beside if beside.is_dir() else Path("/usr/share/inkscape")
