"""Nearby devices, whose pairing codes are only in their tooltips."""

from PySide6.QtWidgets import QFrame

from deskproof.apps.irtestapp.actions import ShowTooltip, SubmitCode
from deskproof.apps.irtestapp.page import Page, heading
from deskproof.apps.irtestapp.state import Device, DevicesState
from deskproof.apps.kit.controls import button, label, line_field, picture
from deskproof.apps.kit.layout import column, frame, row
from deskproof.apps.kit.tooltip import Tooltip
from deskproof.core.language import mark, tr


class DevicesPage(Page[DevicesState]):
    section = mark("section::Devices")
    icon = "monitor-speaker"

    def build(self, state: DevicesState) -> None:
        cards = row(*((self._card(key, device), 1) for key, device in sorted(state.devices.items())), gap=14)
        self._code = line_field(tr("Pairing code"))
        self._code.setFixedWidth(220)
        self._code.returnPressed.connect(self._submit)
        form = column(
            label(tr("Pair a device"), "heading"),
            label(tr("The device confirms the code the next time that it is switched on."), "muted"),
            6,
            label(tr("Pairing code"), "strong"),
            row(self._code, button(tr("Submit"), self._submit, "primary"), None),
            margins=20,
        )
        top = heading(tr("Nearby devices"), tr("Rest the pointer on a device to see its details."))
        self.arrange(top, frame(cards, name=tr("Nearby devices")), 40, frame(form, "card"), None, footer=self.footer())

    def show_state(self, state: DevicesState) -> None:
        latest = state.attempts.get(f"a{len(state.attempts)}")
        self.status.setText(
            tr("Code {code} submitted", code=latest.code[:40])
            if latest
            else tr("{count} devices found", count=len(state.devices))
        )

    def _card(self, key: str, device: Device) -> QFrame:
        words = label(device.name, "strong"), label(device.place, "small")
        card = frame(
            column(picture(device.icon, "accent_text", 32), 14, *words, gap=3, margins=18), "card", device.name
        )
        Tooltip(card, lambda: tr("Pairing code: {code}", code=device.code) if self.dispatch(ShowTooltip(key)) else None)
        return card

    def _submit(self) -> None:
        if self.dispatch(SubmitCode(self._code.text())):
            self._code.clear()
