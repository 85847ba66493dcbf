"""The booking service in Harbour Calendar."""

import re
from typing import NamedTuple

from deskproof.core.dates import full_day_pattern
from deskproof.core.language import fields_of, tr_pattern, untranslated
from deskproof.core.text import counted
from deskproof.tasks.pages.prompts import place
from deskproof.tasks.screen import Control, Screen, any_of

_STANDINGS = "No answer yet", "Confirmed", "Locked out", "Not released", "Not open yet", "Taken", "Full", "Available"


class Card(NamedTuple):
    """A slot or session, as its card says it."""

    title: str
    start: str
    """Such as `14:30`."""
    seats: int
    """Of a room. A session's card does not say, and has 0."""
    standing: str
    """In English."""

    @property
    def available(self) -> bool:
        return self.standing == "Available" or self.standing.endswith(" left")

    @property
    def gone(self) -> bool:
        return self.standing in ("Taken", "Full")

    @property
    def booked(self) -> bool:
        return self.standing in ("Confirmed", "No answer yet")


class BookingPage:
    """The steps of a solution under Bookings in Harbour Calendar. Making one goes there."""

    def __init__(self, screen: Screen) -> None:
        self.window = screen.app("calendar")
        self.window.find("Services").find(place("Bookings")).click()

    def cards(self) -> list[Card]:
        card = re.compile(rf"(.+), {full_day_pattern()}\D+(\d\d:\d\d)–\d\d:\d\d, (?:(\d+)\D+? · )?.*: (.+)")
        found = filter(None, map(card.fullmatch, self.window.find("Offers").names()))
        return [Card(one[1], one[2], int(one[3] or 0), _standing(one[4])) for one in found]

    def status(self) -> str:
        """Online, Busy or Unavailable."""
        line = self.window.find(tr_pattern("Service status: {status}")).name
        return untranslated(fields_of("Service status: {status}", line)["status"], ("Online", "Busy", "Unavailable"))

    def request(self, card: Card) -> None:
        """Presses its main button, whatever that says now."""
        self._button(card, "Book", "Booked", "Register", "Registered", "Retry").click()

    def cancel(self, card: Card) -> None:
        self._button(card, "Cancel").click()

    def _button(self, card: Card, *verbs: str) -> Control:
        return self.window.find(re.compile(f"^{any_of(*verbs)}: {re.escape(card.title)}, .* {card.start}–"), "button")


def _standing(shown: str) -> str:
    if left := re.search(r"\d+", shown):
        return f"{counted(int(left[0]), 'seat')} left"
    return untranslated(shown, _STANDINGS)
