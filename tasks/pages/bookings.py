"""The booking service in Harbour Calendar."""

import re
from typing import NamedTuple

from deskproof.tasks.screen import Control, Screen

_CARD = re.compile(r"(.+), \w{3} \d\d? \w{3} \d{4}, (\d\d:\d\d)–\d\d:\d\d, (?:(\d+) seats? · )?.*: (.+)")


class Card(NamedTuple):
    """A slot or session, as its card says it."""

    title: str
    start: str
    """Such as `14:30`."""
    seats: int
    """Of a room. A session's card does not say, and has 0."""
    standing: str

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
        self.window.find("Services").find(re.compile("^Bookings")).click()

    def cards(self) -> list[Card]:
        found = filter(None, map(_CARD.fullmatch, self.window.find("Offers").names()))
        return [Card(one[1], one[2], int(one[3] or 0), one[4]) for one in found]

    def status(self) -> str:
        """Online, Busy or Unavailable."""
        return self.window.find(re.compile("^Service status: ")).name.partition(": ")[2]

    def request(self, card: Card) -> None:
        """Presses its main button, whatever that says now."""
        self._button(card, "Book|Booked|Register|Registered|Retry").click()

    def cancel(self, card: Card) -> None:
        self._button(card, "Cancel").click()

    def _button(self, card: Card, verbs: str) -> Control:
        return self.window.find(re.compile(f"^({verbs}): {re.escape(card.title)}, .*, {card.start}–"), "button")
