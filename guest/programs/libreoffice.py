"""What LibreOffice's parts share: a private profile in which nothing asks a question or rewrites what is typed."""

import os
from collections.abc import Iterable
from contextlib import suppress
from glob import escape
from hashlib import md5
from pathlib import Path
from typing import ClassVar

from deskproof.core.errors import DeskproofError
from deskproof.guest.programs.confinement.access import existing
from deskproof.guest.programs.idle import await_idle
from deskproof.guest.programs.installed import Installation
from deskproof.guest.programs.program import Program
from deskproof.guest.x11.client import Window

Settings = dict[str, dict[str, str]]
"""By the path below `org.openoffice.`, and then by name."""
_CORRECTIONS = (
    "AddNonBreakingSpace",
    "CapitalAtStartSentence",
    "ChangeDash",
    "ChangeOrdinalNumber",
    "ChangeUnderlineWeight",
    "CorrectAccidentalCapsLock",
    "RemoveDoubleSpaces",
    "ReplaceDoubleQuote",
    "ReplaceSingleQuote",
    "SetInetAttribute",
    "TwoCapitalsAtStart",
    "UseReplacementTable",
)
_SETTINGS: Settings = {
    # The number of a later version than any keeps the "What's new" bar away.
    "Setup/Product": {"ooSetupLastVersion": "999.0"},
    "Setup/L10N": {"ooLocale": "en-US", "ooSetupSystemLocale": "en-US"},
    "Office.Common/Misc": {"FirstRun": "false", "ShowTipOfTheDay": "false"},
    "Office.Common/Save/Document": {"WarnAlienFormat": "false", "CreateBackup": "false"},
    "Office.Common/AutoCorrect": dict.fromkeys(_CORRECTIONS, "false"),
    "Office.Linguistic/SpellChecking": {"IsSpellAuto": "false"},
    "Office.Recovery/RecoveryInfo": {"Enabled": "false"},
    "Office.Recovery/AutoSave": {"Enabled": "false"},
}
_LOCKED: Settings = {
    "Common/Security/Scripting": {"DisableMacrosExecution": "true"},
    "Java/VirtualMachine": {"Enable": "false"},
}
"""Not even the Expert Configuration changes these."""
_NAMESPACE = 'xmlns:oor="http://openoffice.org/2001/registry"'
_SOCKETS = "/tmp"
_GTK_PLUGIN = "libreoffice-gtk3"


def installation(part: str) -> Installation:
    """`part` is such as `Calc`."""
    return Installation(
        f"LibreOffice {part}",
        (f"lo{part.lower()}", "soffice"),
        f"DESKPROOF_{part.upper()}",
        f"libreoffice-{part.lower()} {_GTK_PLUGIN}",
        ("/etc/libreoffice", "/var/lib/libreoffice", "/var/spool/libreoffice", "/opt/libreoffice*"),
        "soffice.bin",
        ("..",),
    )


class LibreOffice(Program):
    SETTINGS: ClassVar[Settings] = {}
    """Beyond those of every part."""
    LANDMARK: str
    """A file in the `program` folder that only this part brings. `soffice` is there with any of them."""

    @classmethod
    def extras(cls, executable: str) -> Iterable[tuple[str, bool, str]]:
        """Without the plug-in there is no accessibility tree, and the second of two quick strokes of a key is lost."""
        folder, title = _program_folder(executable), cls.INSTALLATION.title
        if not os.path.exists(os.path.join(folder, cls.LANDMARK)):
            package = cls.INSTALLATION.packages.split()[0]
            yield package, False, f"{title} is not installed. Run `sudo apt-get install {package}`."
        found = os.path.exists(os.path.join(folder, "libvclplug_gtk3lo.so"))
        advice = f"{title} loses keys without its GTK plug-in. Run `sudo apt-get install {_GTK_PLUGIN}`."
        yield _GTK_PLUGIN, found, advice

    def prepare(self) -> list[str]:
        self.env["SAL_USE_VCLPLUGIN"] = "gtk3"
        (self._profile / "user").mkdir(parents=True)
        registry = _registry(_SETTINGS | self.SETTINGS)
        (self._profile / "user" / "registrymodifications.xcu").write_text(registry, encoding="utf-8")
        self.access.socket_folder = _SOCKETS
        settings = f"-env:UserInstallation={self._profile.as_uri()}", f"-env:{self._layers()}"
        return [self.executable, *settings, "--norestore", "--nologo", self.share_document()]

    def await_input(self) -> int:
        """The title shows before keys are heard. They are once it answers a ping, and has nothing more to do."""
        name = self.document.rpartition("/")[2]

        def look() -> Window | None:
            self._remove_socket()
            return next((one for one in self.windows() if one.title.startswith(name)), None)

        window = self.until(look, f"open {name}")
        self.xclient.await_app(window.id)
        self.until(lambda: await_idle(self.xclient.await_manager, 1), f"finish opening {name}")
        return window.id

    def tidy(self) -> None:
        folder, _, name = self.document.rpartition("/")
        with suppress(OSError):
            os.unlink(self.guest.below(folder).path(f".~lock.{name}#"))
        self._remove_socket()

    @property
    def _profile(self) -> Path:
        return Path(self.temporary, "profile").resolve()

    def _layers(self) -> str:
        """Only a layer of settings below the user's can lock one. Gives the installation's layers, with such a one."""
        Path(self.fixed, "locked.xcd").write_text(_locked_layer(), encoding="utf-8")
        lines = Path(_program_folder(self.executable), "fundamentalrc").read_text(encoding="utf-8").splitlines()
        layers = next((line for line in lines if line.startswith("CONFIGURATION_LAYERS=")), "")
        if " user:" not in layers:
            raise DeskproofError("Its fundamentalrc names no layers of settings, so macros cannot be turned off.")
        return layers.replace(" user:", f" xcsxcu:{Path(self.fixed).as_uri()} user:")

    def _remove_socket(self) -> None:
        """It restarts once on a new profile, and under Landlock it could not remove the socket of its first start.

        It is how a second LibreOffice would find this one, and is named after the profile.
        """
        digest = md5(self._profile.as_uri().encode("utf-16-le"), usedforsecurity=False).digest()
        with suppress(OSError):
            os.unlink(f"{_SOCKETS}/OSL_PIPE_{os.getuid()}_SingleOfficeIPC_{''.join(f'{byte:x}' for byte in digest)}")


def _program_folder(executable: str) -> str:
    """LibreOffice's `program` folder. A script such as `localc` starts the usual one."""
    places = (
        escape(os.path.dirname(os.path.realpath(executable))),
        "/usr/lib*/libreoffice/program",
        "/opt/libreoffice*/program",
    )
    return os.path.dirname(next(iter(existing(*(f"{place}/soffice.bin" for place in places))), executable))


def _registry(settings: Settings) -> str:
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop>'
        "</item>\n"
        for path, values in settings.items()
        for name, value in values.items()
    )
    return f'<?xml version="1.0"?>\n<oor:items {_NAMESPACE}>\n{items}</oor:items>\n'


def _locked_layer() -> str:
    components = ""
    for path, values in _LOCKED.items():
        component, *nodes = path.split("/")
        xml = "".join(
            f'<prop oor:name="{name}" oor:finalized="true"><value>{value}</value></prop>'
            for name, value in values.items()
        )
        for node in reversed(nodes):
            xml = f'<node oor:name="{node}">{xml}</node>'
        opening = f'<oor:component-data oor:package="org.openoffice.Office" oor:name="{component}">'
        components += f"{opening}{xml}</oor:component-data>\n"
    return f'<?xml version="1.0"?>\n<oor:data {_NAMESPACE}>\n{components}</oor:data>\n'
