"""Settings that take effect on Apply. The update banner covers the footer."""

from deskproof.apps.irtestapp.actions import Apply, ChooseSetting, Revert
from deskproof.apps.irtestapp.page import Page, heading
from deskproof.apps.irtestapp.state import Setting, SettingsState
from deskproof.apps.kit.controls import button, label, picture
from deskproof.apps.kit.layout import Part, column, frame, row, rule, scrolling
from deskproof.apps.kit.segments import Segments
from deskproof.core.language import mark, tr
from deskproof.core.state import Update


class SettingsPage(Page[SettingsState]):
    section = mark("section::Settings")
    icon = "settings"

    def build(self, state: SettingsState) -> None:
        self._controls = {key: self._control(key, setting) for key, setting in sorted(state.settings.items())}
        lines: list[Part] = []
        for key, control in self._controls.items():
            words = column(label(state.settings[key].label, "strong"), label(state.settings[key].hint, "small"), gap=2)
            lines += [row((words, 1), control, margins=(18, 13, 16, 13)), rule()]
        self._export = label("", "muted")
        revert = button(tr("Revert"), lambda: self.dispatch(Revert()))
        apply = button(tr("button::Apply"), lambda: self.dispatch(Apply()), "primary")
        card, export = frame(column(*lines[:-1], gap=0), "card"), row(picture("file-output"), self._export, None)
        self.arrange(
            heading(tr("section::Settings"), tr("Changes take effect when you apply them.")),
            (scrolling(frame(column(card, export, None, gap=14))), 1),
            footer=self.host.banner_spot.hold(self.footer(revert, apply)),
        )

    def show_state(self, state: SettingsState) -> None:
        for key, control in self._controls.items():
            control.show_value(state.settings[key].chosen)
        waiting = sum(setting.chosen != setting.applied for setting in state.settings.values())
        self.status.setText(
            tr("Changes not applied yet: {count}", count=waiting) if waiting else tr("All settings are applied")
        )
        restarted = isinstance(state.interruption, Update) and state.interruption.restarted
        self._export.setText(
            tr("The restart cancelled the export of {export}.", export=state.export)
            if restarted
            else tr("Exporting {export}…", export=state.export)
        )

    def _control(self, key: str, setting: Setting) -> Segments:
        return Segments(setting.label, setting.choices, lambda value: self.dispatch(ChooseSetting(key, value)))
