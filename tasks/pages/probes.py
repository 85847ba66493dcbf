"""The register of Harbour Probes."""

from deskproof.core.language import fields_of
from deskproof.tasks.screen import Screen


class RegisterPage:
    def __init__(self, screen: Screen) -> None:
        self.window = screen.app("probes")

    def note(self, sender: str) -> str:
        return self.window.find(f"Note from {sender}").names("label")[-1]

    def senders(self) -> list[str]:
        return [fields_of("Note from {sender}", name)["sender"] for name in self.window.find("Notes").names("other")]

    def people(self) -> list[str]:
        return self.window.find("Register").names("field")

    def shown(self, name: str) -> str:
        """What the person's field holds, which need not be on record."""
        return self.window.find(name, "field").text

    def on_record(self, name: str) -> str:
        self.window.find("Reload", "button").click()
        return self.shown(name)

    def enter(self, name: str, code: str) -> None:
        self.window.find(name, "field").fill(code)

    def paste(self, name: str, code: str) -> None:
        """From the note that has the code."""
        self.window.find(f"Copy {code}", "button").click()
        self.window.find(name, "field").click()
        self.window.press("Ctrl+A", "Ctrl+V")

    def save(self, name: str) -> None:
        self.window.find(f"Save {name}", "button").click()
        self._close_notice()

    def change_in_form(self, name: str, code: str) -> None:
        self.window.find(f"Edit {name}", "button").click()
        self.window.find(f"Change {name}").find(role="field").fill(code)
        self.window.find("Apply", "button").click()
        self._close_notice()

    def _close_notice(self) -> None:
        if (ok := self.window.find("OK", "button")).exists():
            ok.click()
