"""The solution of any working day: find the requests, settle what each asks for, and do it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from deskproof.core.language import tr
from deskproof.core.sections import Section
from deskproof.tasks.days import phrases
from deskproof.tasks.days.corrections import Subject, corrected
from deskproof.tasks.days.deeds import FileCase, Post
from deskproof.tasks.days.deeds.deed import Deed, filed
from deskproof.tasks.days.errand import ASKER, ErrandFile, Setting, Table, detail_name, just_one
from deskproof.tasks.days.notes import Note, by_time
from deskproof.tasks.days.office import Office
from deskproof.tasks.days.outcomes import MISSING, Outcome, declined, rationed
from deskproof.tasks.days.settings import Ruling, in_force, read_rulings
from deskproof.tasks.days.telling import AGREED, DRAFTED, REVISED
from deskproof.tasks.days.texts import said
from deskproof.tasks.screen import ScreenError

V = TypeVar("V")

_PATIENCE = 60
_GLANCE = 10
"""In seconds: how long a colleague's answer may take, and how often it is looked for."""


class Request(NamedTuple):
    """A request as an errand's `work` gets it."""

    errand: ErrandFile
    note: Note
    slots: SimpleNamespace
    """Those of the errand's phrase."""
    details: dict[str, Any]
    """By name, as they stand after every change."""
    day: str
    """The day on which it was made, whose settings apply."""
    rulings: Callable[[Setting[Any]], Sequence[Ruling]]
    page: Callable[[str], Sequence[Section]]

    @property
    def asker(self) -> str:
        """A full name."""
        return self.note.author

    @property
    def topic(self) -> str:
        return self.errand.about.topic_of(self.slots)

    def setting(self, setting: Setting[V], party: str | None = None) -> V:
        value: V = in_force(self.rulings(setting), self.day, party)
        return value

    def rows(self, table: Table) -> list[SimpleNamespace]:
        """Those of the handbook's page."""
        return table.read(self.page(table.title))


class Decided(NamedTuple):
    request: Request
    first_given: dict[str, Any]
    """The details before anybody changed them."""
    questions: list[Post]
    outcome: Outcome


class Routine:
    def __init__(self, office: Office, errands: Sequence[ErrandFile], since: str) -> None:
        self._office, self._errands, self._since = office, errands, since
        self._rulings = cache(self._read_rulings)
        self._decided: dict[Note, Decided] = {}
        self._numbers: dict[str, str] = {}
        for title in office.titles()[:4]:
            office.page(title)
        self._incoming = self._gathered()
        self.requests = [request for note in self._incoming for request in self._as_request(note)]
        """In the order in which they came, and with no details yet."""

    def run(self, order: Sequence[Request] | None = None) -> Iterator[Decided]:
        """Gives each just before it is done. One that needs a case which is still to be filed waits for that."""
        waiting = list(self.requests if order is None else order)
        while waiting:
            ready = (one for one in waiting if self._is_ready(one))
            waiting.remove(request := next(ready, waiting[0]))
            yield (decided := self.decide(request))
            carry_out(self._office, decided.outcome.due(request.note), self._numbers)

    def decide(self, request: Request) -> Decided:
        if request.note not in self._decided:
            scarce = request.errand.about.scarce
            rivals = [
                self._weighed(one) for one in self.requests if (one.errand.about.scarce if scarce else one is request)
            ]
            outcomes = rationed([(one.request.note, one.outcome) for one in rivals])
            for one, outcome in zip(rivals, outcomes, strict=True):
                self._decided[one.request.note] = one._replace(outcome=outcome)
        return self._decided[request.note]

    def _is_ready(self, request: Request) -> bool:
        outcome = self.decide(request).outcome
        return all(deed.awaits() <= outcome.files() | self._numbers.keys() for deed in outcome.due(request.note))

    def _gathered(self) -> list[Note]:
        office, since = self._office, self._since
        office.mail.incoming(since)
        notes = office.chat.incoming(since)
        for case in map(office.cases.read, office.cases.assigned()) if "casetracker" in office.apps else ():
            notes += [case.description, *case.comments]
        notes += office.calendar.invitations() if "calendar" in office.apps else []
        office.wait(1)
        return sorted([*notes, *office.mail.incoming(since)], key=by_time)

    def _as_request(self, note: Note) -> Iterator[Request]:
        for errand in () if note.is_reply else self._errands:
            if slots := errand.about.request.read(note.text):
                day = self._office.today if note.app == "calendar" else note.sent[:10]
                rulings = lambda setting, errand=errand: self._rulings(errand, setting.name)  # noqa: E731
                yield Request(errand, note, slots, {}, day, rulings, self._office.page)

    def _weighed(self, request: Request) -> Decided:
        topic, page = request.topic, self._page(request.errand)
        if any(one.topic == topic and one.note.sent < request.note.sent for one in self.requests):
            return Decided(request, {}, [], declined("duplicate"))
        later = [one for one in self._incoming if topic in one.text]
        turns = phrases.CANCELS, phrases.REVIVES
        own = (note for note in later if note.author == request.asker)
        if [one for note in own for one in turns if phrases.read(one, note.text, topic=topic)][-1:] == [turns[0]]:
            return Decided(request, {}, [], declined("withdrawn"))
        first, details, questions = {}, {}, list[Post]()
        for name, detail in request.errand.about.details.items():
            shown = detail_name(name)
            given = self._first_given(request, shown) or self._asked_for(request, shown, page, questions)
            first[name] = detail.slot.read(given)
            details[name] = corrected(Subject(topic, shown, detail.slot), given, request.asker, later)
        request = request._replace(details=details)
        return Decided(request, first, questions, request.errand.module.work(self._office, request))

    def _first_given(self, request: Request, name: str) -> str | None:
        office, note, topic = self._office, request.note, request.topic
        if given := phrases.read(phrases.GIVES, note.text, name=name):
            return str(given.value)
        if pointed := phrases.read(phrases.POINTS, note.text, name=name):
            notes = [
                *office.mail.search(f'from:"{pointed.person}" {topic}'),
                *office.chat.search(f"{pointed.person} {topic}"),
            ]
            theirs = (one for one in sorted(notes, key=by_time) if one.author == pointed.person)
            return [
                str(told.value)
                for one in theirs
                if (told := phrases.read(phrases.STATES, one.text, topic=topic, name=name))
            ][-1]
        forms = [file for file in note.files if file.startswith(tuple(form[0] for form in phrases.FORMS))]
        sections = [section for file in forms for section in office.mail.attachment(note, file)]
        values = [row.value for row in DRAFTED.read(sections) if row.detail == name.capitalize()]
        values += [
            row.new_value for row in REVISED.read(sections) if (row.detail, row.status) == (name.capitalize(), AGREED)
        ]
        return values[-1] if values else None

    def _asked_for(self, request: Request, name: str, page: Sequence[Section], questions: list[Post]) -> str:
        whom = just_one((row[1] for part in page for row in part.rows if row[0] == name), f"who knows the {name}")
        person = request.asker if whom == tr(ASKER) else whom
        questions.append(Post(person, said(MISSING, name=request.asker, detail=name)))
        self._office.do(questions[-1])
        for _ in range(_PATIENCE // _GLANCE):
            self._office.wait(_GLANCE)
            for note in self._office.chat.direct(person, self._office.today):
                if told := phrases.read(phrases.STATES, note.text, topic=request.topic, name=name):
                    return str(told.value)
        raise ScreenError(f"{person} did not answer")

    def _page(self, errand: ErrandFile) -> Sequence[Section]:
        titles = (title for title in map(tr, errand.about.titles) if title in self._office.titles())
        return self._office.page(just_one(titles, f"the page of {errand.name}"))

    def _read_rulings(self, errand: ErrandFile, name: str) -> list[Ruling]:
        setting = just_one((one for one in errand.about.settings if one.name == name), f"the errand's setting {name}")
        return read_rulings(self._office, self._page(errand), setting)


def carry_out(office: Office, deeds: Sequence[Deed], numbers: dict[str, str]) -> None:
    """`numbers` holds the cases that have been filed, by what `filed` gives, and gains those that these deeds file."""
    for deed in deeds:
        if (number := office.do(deed.numbered(numbers))) and isinstance(deed, FileCase):
            numbers[filed(deed.title)] = number
