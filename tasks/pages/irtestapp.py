"""The pages of Harbour Office."""

from collections.abc import Sequence

from deskproof.core.language import fields_of, tr_pattern, untranslated
from deskproof.tasks.pages import prompts
from deskproof.tasks.screen import Choice, Screen


class _Page:
    def __init__(self, screen: Screen) -> None:
        self.window = screen.app("irtestapp")

    def press(self, button: str) -> None:
        self.window.find(button, "button").click()


class AgendaPage(_Page):
    def order(self) -> list[str]:
        return self.window.find("Topics").names("other")

    def drag(self, topic: str, index: int) -> None:
        rows = self.window.find("Topics")
        rows.find(topic).drag_to(rows.find(self.order()[index]))

    def arrange(self, wanted: Sequence[str]) -> None:
        """With the fewest drags: the longest run of rows that are already in order stays where it is."""
        runs: list[list[str]] = []
        for topic in self.order():
            before = [run for run in runs if wanted.index(run[-1]) < wanted.index(topic)]
            runs.append([*max(before, key=len, default=[]), topic])
        staying = max(runs, key=len)
        for index, topic in enumerate(wanted):
            if topic not in staying:
                others = [other for other in self.order() if other != topic]
                self.drag(topic, others.index(wanted[index - 1]) + 1 if index else 0)


class InvoicesPage(_Page):
    def invoices(self) -> list[str]:
        return self.window.find("Open invoices", "other").names("other")

    def buttons(self, invoice: str) -> list[str]:
        self.window.find(invoice).hover((0.2, 0.5))
        names = self.window.find(f"Actions for {invoice}").names("button")
        return [untranslated(name, ("Remind", "Duplicate", "Print", "Export")) for name in names]

    def act(self, invoice: str, button: str) -> None:
        self.window.find(invoice).hover((0.2, 0.5))
        self.window.find(f"Actions for {invoice}").find(button).click()


class DevicesPage(_Page):
    def devices(self) -> list[str]:
        return self.window.find("Nearby devices", "other").names("other")

    def read_code(self, device: str) -> str:
        self.window.find(device).rest()
        return fields_of("Pairing code: {code}", self.window.find(tr_pattern("Pairing code: {code}")).name)["code"]

    def submit(self, code: str) -> None:
        self.window.find("Pairing code").fill(code)
        self.press("Submit")


class SignupPage(_Page):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.permission = self.window.find(prompts.PERMISSION)
        self.cookies = self.window.find(prompts.COOKIES)

    def fill(self, name: str, email: str) -> None:
        self.window.find("Full name").fill(name)
        self.window.find("Email").fill(email)

    def choose_team(self, team: Choice) -> None:
        self.window.find("Team").choose(team)

    def choose_session(self, session: str) -> None:
        self.window.find(f"Session: {session}").click()


class SettingsPage(_Page):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.banner = self.window.find(prompts.BANNER)

    def choose(self, setting: str, value: str) -> None:
        self.window.find(f"{setting}: {value}").click()

    def unchosen(self) -> list[tuple[str, str]]:
        """Each setting with each value that it does not have."""
        names = (radio.name for radio in self.window.all(role="radio") if not radio.checked)
        return [(one["name"], one["value"]) for one in (fields_of("control::{name}: {value}", name) for name in names)]


class NotesPage(_Page):
    def titles(self) -> list[str]:
        return self.window.find("All notes").names("button")

    def rewrite(self, title: str, text: str) -> None:
        self.press(title)
        self.window.find("Note text").fill(text)

    def leave(self, title: str, answer: str) -> None:
        """Goes from the edited note `title` to another, and answers the prompt."""
        self.press(next(other for other in self.titles() if other != title))
        self.window.find("Unsaved changes").find(answer).click()
