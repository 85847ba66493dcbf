"""The steps that carry a change of a customer's training from mail and chat into the calendar and the workbook."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from deskproof.checkers.formats.calc.cells import cents_in, count, day
from deskproof.core.dates import parse_day
from deskproof.fixtures.workflows.training import CUSTOMER, DATE, PLACES, SESSIONS, TOPIC, TOPICS, TOTAL, TOTALS
from deskproof.tasks.pages.calc import CalcPage
from deskproof.tasks.pages.calendar import CalendarPage
from deskproof.tasks.pages.chat import ChatPage
from deskproof.tasks.pages.mail import MailPage
from deskproof.tasks.screen import Screen

_MOVE = rf"({'|'.join(TOPICS)}) moves to (\w+ \d+ \w+), from (\d\d:\d\d) to (\d\d:\d\d), with (\d+) places"


class Move(NamedTuple):
    day: str
    """As it was written: `Tuesday 9 March`."""
    start: str
    end: str
    places: int


def moves_in(texts: Iterable[str]) -> dict[str, Move]:
    """By session. A later text overrides an earlier one."""
    found = (match for text in texts for match in re.findall(_MOVE, text))
    return {topic: Move(on, start, end, int(places)) for topic, on, start, end, places in found}


def read_mail(screen: Screen, sender: str, subject: str) -> str:
    page = MailPage(screen)
    page.open_from(sender, subject)
    return page.body()


def read_chat(screen: Screen, channel: str, author: str, customer: str) -> list[str]:
    """What the author has posted about that customer, oldest first."""
    page = ChatPage(screen)
    page.open_channel(channel)
    return [one.text for one in page.messages() if one.author == author and customer in one.text]


def update_calendar(screen: Screen, customer: str, moves: Mapping[str, Move]) -> None:
    """The workbook, which must still be as it was, tells on which day to look."""
    calendar, calc = CalendarPage(screen), CalcPage(screen)
    for topic, move in moves.items():
        on = calc.table(SESSIONS, TOPIC).text(_row(calc, customer, topic), DATE)
        form = calendar.edit(f"{topic} for {customer}", on)
        form.schedule(move.day, move.start, move.end)
        form.save()


def update_workbook(page: CalcPage, customer: str, moves: Mapping[str, Move]) -> int:
    """Gives the customer's new total in cents, and does not save."""
    sessions = page.table(SESSIONS, TOPIC)
    for topic, move in moves.items():
        row = _row(page, customer, topic)
        page.enter(SESSIONS, sessions.at(row, DATE), day(parse_day(move.day, sessions.text(row, DATE))))
        page.enter(SESSIONS, sessions.at(row, PLACES), count(move.places))
    totals = page.table(TOTALS, TOTAL)
    return cents_in(totals.cell(totals.rows_with(CUSTOMER, customer)[0], TOTAL))


def _row(page: CalcPage, customer: str, topic: str) -> int:
    sessions = page.table(SESSIONS, TOPIC)
    return next(row for row in sessions.rows_with(TOPIC, topic) if sessions.text(row, CUSTOMER) == customer)
