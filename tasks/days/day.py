"""The company's apps while the errands of a day are planted in them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from types import SimpleNamespace
from typing import Any, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from deskproof.apps.mail.actions_browsing import Preview
from deskproof.apps.mail.actions_script import Scanned
from deskproof.apps.mail.state import Mailbox
from deskproof.core.dates import add_minutes, at, minutes_between
from deskproof.core.office import Person
from deskproof.core.sections import Section
from deskproof.core.state import AppState
from deskproof.fixtures.calendar.planner import Planner, span
from deskproof.fixtures.casetracker.casebook import Casebook
from deskproof.fixtures.chat.builder import ChatBuilder
from deskproof.fixtures.company import company
from deskproof.fixtures.document import Document
from deskproof.fixtures.gnucash.builder import BookBuilder
from deskproof.fixtures.mail.builder import Mailroom
from deskproof.fixtures.rng import Rng
from deskproof.tasks.days.errand import Table
from deskproof.tasks.days.levels import Level
from deskproof.tasks.days.notes import Note
from deskproof.tasks.days.web import WebBuilder
from deskproof.tasks.days.workbook import Binder
from deskproof.tasks.decisions import Decision
from deskproof.tasks.timeline import Timeline

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Pages = Sequence[Sequence[Section]]
Files = Mapping[str, Pages]
"""Attachments, by name."""

AWAY = 2
"""For how many working days before today the requests have piled up."""
_SAVES = {"mail": ("send",), "casetracker": ("file_case", "edit_cases", "post_comment"), "calendar": ("create_event",)}
_MINUTES = 180
"""For how long the apps' present moment follows the clock."""
_SCAN = 6000
"""Milliseconds for which an attachment that is being checked must be waited for."""


class Day:
    """What an errand's `plant` builds in. A person is an id of the company's, or in mail also a stranger's `Person`.

    No everyday message to the user is from `since` or later, so none can be taken for a request.
    """

    def __init__(self, rng: Rng, apps: Sequence[str], level: Level) -> None:
        self.firm, self.apps, self.level = company(rng), apps, level
        self.rng = rng.fork("day")
        self.today, self.since = self.firm.now[:10], self.firm.workday(-AWAY)
        self.timeline = Timeline(minutes=_MINUTES)
        self.decisions: list[Decision] = []
        """Add each choice among records that an errand asks for, for the hunt for shortcuts."""
        self._seed = rng
        self._mailroom = Mailroom(rng, self.firm, quiet=AWAY)
        self._chat = ChatBuilder(rng, self.firm, quiet=AWAY)
        self._handles: dict[Note, int] = {}
        self._taken: set[Hashable] = set()
        self._shared: dict[object, Any] = {}
        self._once_built: list[Callable[[Mapping[int, str]], None]] = []

    @cached_property
    def cases(self) -> Casebook:
        return Casebook(self.firm, self._seed)

    @cached_property
    def planner(self) -> Planner:
        return Planner(self._seed)

    @cached_property
    def workbook(self) -> Binder:
        return Binder()

    @cached_property
    def book(self) -> BookBuilder:
        return BookBuilder(self._seed, self.firm)

    @cached_property
    def web(self) -> WebBuilder:
        return WebBuilder(self._seed, failing=2 * self.level.answers)

    def once(self, draw: "Callable[[Day], T]") -> T:
        """What several errands share: it is drawn at the first call."""
        if draw not in self._shared:
            self._shared[draw] = draw(self)
        shared: T = self._shared[draw]
        return shared

    def rows(self, table: Table) -> list[SimpleNamespace]:
        """Those of the handbook's page. An errand may add to them, and sort them."""
        if table not in self._shared:
            self._shared[table] = [table.row(*values) for values in table.draw(self)]
        rows: list[SimpleNamespace] = self._shared[table]
        return rows

    def fresh(self, pool: Sequence[H]) -> H:
        """One that no call of this day has given, from whatever pool."""
        if not (left := [one for one in pool if one not in self._taken]):
            raise ValueError(f"all {len(pool)} of a pool are taken; widen it, or lower the errand's `most`")
        self._taken.add(drawn := self.rng.choice(left))
        return drawn

    def number(self) -> int:
        """Five figures, for an order or an invoice, which nothing else of this day has."""
        while (drawn := self.rng.between(10_200, 98_900)) in self._taken:
            pass
        self._taken.add(drawn)
        return drawn

    def own_day(self) -> str:
        """A coming working day that no other errand has, so that none books where another looks."""
        for weeks in range(4, 13, 2):
            if days := [day for ahead in range(2, 5 * weeks) if (day := self.firm.workday(ahead)) not in self._taken]:
                return self.fresh(days)
        raise ValueError("every coming day is taken")

    def own_days(self, count: int) -> list[str]:
        """As `own_day`: one weekday in so many weeks running, for a series."""
        runs = ([self.firm.workday(ahead + 5 * week) for week in range(count)] for ahead in range(10, 60))
        if not (free := [run for run in runs if self._taken.isdisjoint(run)]):
            raise ValueError(f"no weekday is left in {count} weeks running")
        self._taken.update(drawn := self.rng.choice(free[:8]))
        return drawn

    def moment(self, least: int, most: int) -> str:
        """From `least` to `most` working days ago, and in a minute of its own. Above 2, it is before `since`."""
        while (drawn := self.firm.earlier(self.rng, least, most)) in self._taken:
            pass
        self._taken.add(drawn)
        return drawn

    def moments(self, count: int, least: int, most: int) -> list[str]:
        return sorted(self.moment(least, most) for _ in range(count))

    def after(self, moment: str, count: int) -> list[str]:
        """So many moments between one of the last days and now, oldest first."""
        hours = [(at(self.firm.workday(-ago), 8 * 60), 600) for ago in range(AWAY, 0, -1)]
        hours.append((start := at(self.today, 7 * 60), minutes_between(start, self.firm.now) - 1))
        drawn: list[str] = []
        while len(drawn) < count:
            start, minutes = self.rng.choice(hours)
            if moment < (one := add_minutes(start, self.rng.below(minutes))) and one not in self._taken:
                self._taken.add(one)
                drawn.append(one)
        return sorted(drawn)

    def mail(
        self,
        sender: str | Person,
        subject: str,
        text: str,
        sent: str,
        files: Files | None = None,
        folder: str = "inbox",
    ) -> Note:
        """A mail to the user. It gets a greeting and a signature."""
        attached = [self._attachment(name, pages) for name, pages in (files or {}).items()]
        read = sent < self.since
        return self._mail(
            self._mailroom.receive(sender, subject, text, at=sent, folder=folder, files=attached, read=read)
        )

    def post(self, where: str, author: str, text: str, sent: str) -> Note:
        """`where` is `#channel`, or for a direct message its author."""
        handle = self._chat.post(where.removeprefix("#"), author, sent, text)
        label = where if where.startswith("#") else self.firm.name_of(where)
        self._handles[note := Note("chat", self.firm.name_of(author), sent, text, label)] = handle
        return note

    def reply(self, to: Note, author: str, text: str, sent: str, files: Files | None = None) -> Note:
        """A further mail of a conversation, a reply in a thread, or a comment on a case."""
        note = Note(to.app, self.firm.name_of(author), sent, text, to.where, True)
        if to.app == "mail":
            attached = [self._attachment(name, pages) for name, pages in (files or {}).items()]
            return self._mail(self._mailroom.follow_up(self._handles[to], author, text, at=sent, files=attached))
        if to.app == "chat":
            self._chat.reply(self._handles[to], author, text, sent)
        else:
            self.cases.comment(to.where, author, text, sent)
        return note

    def set_member(self, channel: str, person: str, member: bool) -> None:
        """Settles whether a colleague is in a `#channel` at the start."""
        self._chat.set_member(channel.removeprefix("#"), person, member)

    def add_channel(self, channel: str, topic: str, members: Sequence[str], *, private: bool = False) -> None:
        """A `#channel` with no everyday talk, which has just the user and these colleagues."""
        self._chat.add_channel(channel.removeprefix("#"), topic, members, private=private)

    def signed(self, sender: str, text: str) -> str:
        return self._mailroom.worded(sender, text)

    def with_id(self, mail: Note, use: Callable[[str], None]) -> None:
        """Calls `use` with the mail's id, once that has been dealt."""
        self._once_built.append(lambda ids: use(ids[self._handles[mail]]))

    def worlds(self) -> list[AppState | Document[Any]]:
        """All but the handbook."""
        mailbox, ids = self._mailroom.build()
        for use in self._once_built:
            use(ids)
        states: list[Any] = [replace(mailbox, warns_of_outsiders=True), self._chat.build()[0]]
        if "casetracker" in self.apps:
            states.append(replace(self.cases.build(), strict=True))
        if "calendar" in self.apps:
            # Or the days that errands keep free would be the only empty ones, and give their answers away.
            for ahead in (ahead for ahead in range(2, 60) if self.rng.chance(35)):
                self.planner.keep_free(span(self.firm.workday(ahead), 0, 24 * 60), self.firm.me)
            calendar = self.planner.fill(unanswered=0, daily=False).build()
            states.append(replace(calendar, asks_to_notify=True, notices={}, reserved_ids=len(calendar.events)))
        worlds = [replace(state, failing=self._failing(state.app) or UNSET) for state in states]
        if "chrome" in self.apps:
            worlds.append(self.web.build())
        if "calc" in self.apps:
            worlds.append(self.workbook.build())
        if "gnucash" in self.apps:
            worlds.append(self.book.build())
        return worlds

    def _failing(self, app: str) -> dict[str, int]:
        return {save: self.rng.below(4) for save in _SAVES.get(app, ()) if self.rng.chance(4 * self.level.answers)}

    def _mail(self, handle: int) -> Note:
        one, files = self._mailroom.planted(handle)
        self._handles[
            note := Note("mail", one.sender_name, one.at, one.body, one.subject, False, one.sender, files)
        ] = handle
        return note

    def _attachment(self, name: str, pages: Pages) -> int:
        handle = self._mailroom.document(name, pages, scanning=(scanning := self.rng.chance(self.level.answers)))

        def clear(ids: Mapping[int, str]) -> None:
            self.timeline.after(Preview, _SCAN, Mailbox, Scanned(ids[handle]), where={"file": ids[handle]})

        self._once_built += [clear] * scanning
        return handle
