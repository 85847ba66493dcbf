"""LibreOffice Calc, with a private profile in which nothing asks a question or rewrites what is typed."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from deskproof.apps.programs.descendants import descendants
from deskproof.apps.programs.hand import Window
from deskproof.apps.programs.program import Outside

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
_SETTINGS: dict[str, dict[str, str]] = {
    # The number of a later version than any keeps the "What's new" bar away.
    "Setup/Product": {"ooSetupLastVersion": "999.0"},
    "Setup/L10N": {"ooLocale": "en-US", "ooSetupSystemLocale": "en-US"},
    "Office.Common/Misc": {"FirstRun": "false", "ShowTipOfTheDay": "false"},
    "Office.Common/Save/Document": {"WarnAlienFormat": "false", "CreateBackup": "false"},
    "Office.Common/AutoCorrect": dict.fromkeys(_CORRECTIONS, "false"),
    "Office.Linguistic/SpellChecking": {"IsSpellAuto": "false"},
    "Office.Recovery/RecoveryInfo": {"Enabled": "false"},
    "Office.Recovery/AutoSave": {"Enabled": "false"},
    # It would complete "North" to "Northwest".
    "Office.Calc/Input": {"AutoInput": "false"},
    # 0 is "always recalculate".
    "Office.Calc/Formula/Load": {"OOXMLRecalcMode": "0", "ODFRecalcMode": "0"},
}
_AGAIN_SECONDS = 1


class Program(Outside):
    def prepare(self) -> list[str]:
        profile = Path(self.home, "profile")
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_registry(), encoding="utf-8")
        # The one toolkit that every installation has. Another, such as gtk3, adds an accessibility tree.
        self.env["SAL_USE_VCLPLUGIN"] = os.environ.get("SAL_USE_VCLPLUGIN", "gen")
        document = os.path.abspath(self.guest.path(self.document))
        return [self.executable, f"-env:UserInstallation={profile.as_uri()}", "--norestore", "--nologo", document]

    def await_input(self) -> int:
        """The title shows before keys are heard. A dialog that a key opens, and Escape closes, is the proof."""
        name = self.document.rpartition("/")[2]
        main = self.until(lambda: [one for one in self._windows() if one.title.startswith(name)], f"open {name}")[0].id
        self._press_until("Ctrl+1", lambda: None if self._dialogs(main) else main, main, "take input")
        self._press_until("Escape", lambda: next(iter(self._dialogs(main)), None), main, "close a dialog")
        self.hand.activate(main)
        self.until(lambda: self.hand.active() == main, "take the keyboard")
        self.hand.await_app(main)
        return main

    def tidy(self) -> None:
        folder, _, name = self.document.rpartition("/")
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(self.guest.below(folder).path(f".~lock.{name}#"))

    def _windows(self) -> list[Window]:
        windows = self.hand.windows()
        ours = descendants() if windows else set()
        return [window for window in windows if window.pid in ours]

    def _dialogs(self, main: int) -> list[int]:
        return [window.id for window in self._windows() if window.id != main]

    def _press_until(self, chord: str, target: Callable[[], int | None], main: int, what: str) -> None:
        """Until there is no target left, and only while it has the keyboard: another app would act on the keys."""
        due = 0.0

        def is_done() -> bool:
            nonlocal due
            if (window := target()) is None:
                return True
            if self.hand.active() != window:
                self.hand.activate(window)
                self.hand.await_manager()
            elif time.monotonic() > due:
                self.hand.press(chord)
                self.hand.await_app(main)
                due = time.monotonic() + _AGAIN_SECONDS
            return False

        self.until(is_done, what)


def _registry() -> str:
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop>'
        "</item>\n"
        for path, values in _SETTINGS.items()
        for name, value in values.items()
    )
    return f'<?xml version="1.0"?>\n<oor:items xmlns:oor="http://openoffice.org/2001/registry">\n{items}</oor:items>\n'
