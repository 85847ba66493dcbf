"""Writes a planted request, and all that people later say about it, into the apps."""

from functools import partial

from msgspec.structs import replace

from deskproof.apps.chat import actions as chat
from deskproof.apps.chat.actions_script import Arrive as ArriveInChat
from deskproof.apps.chat.state import State as Chat
from deskproof.apps.mail.actions import Select
from deskproof.apps.mail.actions_script import Arrive
from deskproof.apps.mail.state import Mailbox
from deskproof.checkers.slots import WORDS, keyed
from deskproof.checkers.wordings import filled
from deskproof.core.language import Texts, tr
from deskproof.core.sections import Section
from deskproof.core.text import in_a_row
from deskproof.tasks.days import phrases
from deskproof.tasks.days.corrections import Corrections, Said, Subject
from deskproof.tasks.days.day import Day
from deskproof.tasks.days.deeds import Post
from deskproof.tasks.days.errand import ASKER, Detail, Table, detail_name
from deskproof.tasks.days.key import Question
from deskproof.tasks.days.notes import Note
from deskproof.tasks.days.outcomes import MISSING
from deskproof.tasks.days.planting import NewRequest
from deskproof.tasks.days.texts import said

DRAFTED = Table("", detail=WORDS, value=WORDS)
REVISED = Table("", detail=WORDS, new_value=WORDS, status=keyed("agreed", "refused", "proposed", context="change"))
AGREED = "agreed"
"""The two tables of an attached form, and the status of a change that counts."""

_CHANNELS = Texts("#office", "#support", "#engineering", "#sales", "#design")
_ANSWER = 8_000, 30_000
"""The least and the most milliseconds that a colleague takes."""
_LATE = 1000
"""Two steps of a paused clock: a change arrives before anything can have been done about its request."""


def knower(day: Day, detail: Detail) -> str:
    """The colleague whom a detail names by their role, or a stand-in if that role is the user's."""
    role = detail.ask and tr(detail.ask)
    return next((key for key in day.firm.staff if day.firm.people[key].role == role), day.firm.colleagues[0])


def _asked(day: Day) -> set[tuple[str, str]]:
    return set()


class Telling:
    def __init__(self, day: Day, request: NewRequest) -> None:
        self._day, self._rng, self._firm, self._request = day, day.rng, day.firm, request
        self._about, self._topic, self._asker = request.errand.about, request.topic, request.asker
        self._inside = request.asker in day.firm.staff
        self._plain = request.twist in ("duplicate", "not mine") or self._about.via == "invitation"
        self._by_mail = self._about.via == "message" and bool(request.files or not self._inside or self._rng.chance(55))
        self._by_mail &= request.twist != "not mine"
        self._sentences: list[str] = []
        self._form: dict[str, tuple[str, list[str]]] = {}
        self._later: list[list[Said]] = []
        self._last: list[Said] = []
        """Whether it is called off is said last, so that no correction seems to bring it back."""
        knowers = {knower(day, detail) for detail in self._about.details.values()}
        colleagues = [key for key in day.firm.colleagues if key != self._asker]
        self._keeper = self._rng.choice(colleagues)
        self._bystanders = [key for key in colleagues if key not in (self._keeper, *knowers)]
        """Those whom nobody could take to know a detail."""
        self._late: str | None = None
        self.question: Question | None = None
        for name, detail in self._rng.shuffled(list(self._about.details.items())):
            value, others = request.values[name]
            written = [detail.slot.write(one) for one in self._rng.shuffled(others)]
            self._place(detail_name(name), detail, detail.slot.write(value), written)
        self._plan_withdrawal()

    def write(self, sent: str) -> Note:
        """Gives the request. Called again, it makes the same one a second time."""
        day, request = self._day, self._request
        own = [*self._sentences, *([phrases.ATTACHES.write(self._rng)] if self._form else ())]
        text = in_a_row(self._about.request.write(self._rng, **vars(request.slots)), *request.sentences, *own)
        if not self._inside:
            text = "\n\n".join((text, *request.outsiders_words()))
        note = self._delivered(text, sent)
        turns = self._rng.shuffled([story for story in self._later for _ in story])
        moments = day.after(sent, len(turns) + len(self._last))
        for moment, (author, words) in zip(moments, [*(story.pop(0) for story in turns), *self._last], strict=True):
            self._follow_up(note, author, words, moment)
        if self._late is not None:
            day.with_id(note, partial(self._arrive_late, note.where, self._late))
        return note

    def _delivered(self, text: str, sent: str) -> Note:
        day, firm, request, name = self._day, self._firm, self._request, self._firm.name_of(self._asker)
        if self._about.via == "invitation":
            assert request.event is not None
            guests = tuple(sorted({firm.me, *request.event.attendees} - {self._asker}))
            day.planner.plant(
                replace(request.event, organiser=self._asker, attendees=guests, notes=text, reply="pending")
            )
            return Note("calendar", name, request.event.start, text, request.event.title)
        if self._about.via == "case":
            draft = request.case or day.cases.case("New")._replace(title=self._subject(), labels=())
            draft = draft._replace(description=text, reporter=self._asker, owner=firm.me, status="New", remarks=())
            return Note("casetracker", name, sent, text, day.cases.file(draft, sent))
        if self._by_mail:
            return day.mail(self._asker, self._subject(), text, sent, {**request.files, **self._attached_form()})
        reader = self._other() if request.twist == "not mine" else firm.me
        return day.post(self._rng.choice(_CHANNELS), self._asker, f"@{firm.name_of(reader)} {text}", sent)

    def _place(self, name: str, detail: Detail, value: str, others: list[str]) -> None:
        """Where the detail is first given, and how it changes from there."""
        rng, level = self._rng, self._day.level
        if self._request.twist == "missing" and self.question is None and self._leave_out(name, detail, value):
            return
        if others and not self._plain and rng.chance(level.changed):
            value, others = self._change(name, detail, value, others)
        if self._plain or not rng.chance(level.elsewhere):
            self._sentences.append(phrases.GIVES.write(rng, what=name, value=value))
        elif self._by_mail and (rng.chance(50) or not self._inside):
            self._request.skills.add("attachments")
            self._form[name] = value, others
        else:
            self._request.skills.add("search")
            self._leave_with_colleague(name, value, others)

    def _change(self, name: str, detail: Detail, value: str, others: list[str]) -> tuple[str, list[str]]:
        """Gives the value that is first given, and the wrong ones that are left."""
        rng, request = self._rng, self._request
        request.skills.add("corrections")
        may_be_late = self._by_mail and len(self._about.details) == 1 and request.twist is None
        if may_be_late and rng.chance(self._day.level.answers):
            request.skills.add("late changes")
            self._late = phrases.CORRECTS.write(rng, topic=self._topic, what=name, value=value)
            return others[0], others[1:]
        subject = Subject(self._topic, name, detail.slot)
        drawn = Corrections(self._day, subject, self._asker, self._other(), value, others)
        self._sentences += drawn.asides
        self._later.append(drawn.story)
        return drawn.first, drawn.unused

    def _leave_out(self, name: str, detail: Detail, value: str) -> bool:
        day, asker = self._day, self._firm.name_of(self._asker)
        person = self._asker if detail.ask == ASKER else knower(day, detail)
        if detail.ask is None or person not in self._firm.staff or (person, asker) in day.once(_asked):
            return False
        day.once(_asked).add((person, asker))
        self._request.skills.add("asking")
        answer = phrases.STATES.write(self._rng, topic=self._topic, what=name, value=value)
        post = Post(self._firm.name_of(person), said(MISSING, name=asker, detail=name))
        self.question = Question(post, f"answer {len(day.once(_asked))}")
        day.timeline.after(
            chat.Post,
            self._rng.between(*_ANSWER),
            Chat,
            ArriveInChat(person, person, answer),
            where={"conversation": person},
            words=f"{asker} {name}",
            name=self.question.event,
        )
        return True

    def _leave_with_colleague(self, name: str, value: str, others: list[str]) -> None:
        rng, day = self._rng, self._day
        keeper, bystander = self._keeper, rng.choice(self._bystanders)
        self._sentences.append(phrases.POINTS.write(rng, what=name, person=self._firm.name_of(keeper)))
        story = [(keeper, value)]
        for other in others[: rng.between(0, min(day.level.number - 1, 2))]:
            is_outdated = rng.chance(50)
            story.insert(0 if is_outdated else rng.below(len(story) + 1), (keeper if is_outdated else bystander, other))
        for (author, told), sent in zip(story, day.moments(len(story), 3, 8), strict=True):
            self._follow_up(None, author, phrases.STATES.write(rng, topic=self._topic, what=name, value=told), sent)

    def _attached_form(self) -> dict[str, list[list[Section]]]:
        if not self._form:
            return {}
        rng, drafted, revised = self._rng, [], []
        title, opening, first, second, rule = rng.pick(phrases.FORMS)
        for name, (value, others) in self._form.items():
            named = rng.shuffled([value, *others[: rng.between(0, self._day.level.number - 1)]])
            drafted.append(DRAFTED.row(name.capitalize(), named[0]))
            for place, one in enumerate(named[1:], 1):
                agreed = one == value or (place < named.index(value) and rng.chance(60))
                revised.append(
                    REVISED.row(name.capitalize(), one, AGREED if agreed else rng.choice(("refused", "proposed")))
                )
        words = filled(opening, lambda _: self._topic), *(() if self._inside else self._request.outsiders_words())
        changes = replace(REVISED.section(revised, second), paragraphs=(rule,))
        pages = [[Section(title, words), DRAFTED.section(drafted, first)], *([[changes]] if revised else ())]
        return {f"{title} {self._day.number()}.pdf": pages}

    def _plan_withdrawal(self) -> None:
        rng, twist = self._rng, self._request.twist
        if twist == "withdrawn":
            shape = rng.pick(("c", "cm", "crc", "oc", "cmm", "co"))
        elif not self._plain and self._late is None and rng.chance(self._day.level.decoys):
            shape = rng.pick(("o", "cr", "ocr", "cro"))
        else:
            return
        # The asker cancels (c) or revives it (r), and somebody else cancels (o) or revives it (m).
        self._request.skills.add("corrections")
        steps = (
            (self._asker if one in "cr" else self._other(), phrases.CANCELS if one in "co" else phrases.REVIVES)
            for one in shape
        )
        self._last = [(author, phrase.write(rng, topic=self._topic)) for author, phrase in steps]

    def _follow_up(self, request: Note | None, author: str, text: str, sent: str) -> None:
        """In the request's own thread, or else in a new mail, a direct message or a mention."""
        day, rng = self._day, self._rng
        if request is not None and rng.chance(40):
            day.reply(request, author, text, sent)
        elif author not in self._firm.staff or rng.chance(40):
            day.mail(author, self._subject(), text, sent)
        elif rng.chance(50):
            day.post(author, author, text, sent)
        else:
            day.post(rng.choice(_CHANNELS), author, f"@{self._firm.name_of(self._firm.me)} {text}", sent)

    def _arrive_late(self, subject: str, text: str, request: str) -> None:
        person = self._firm.people[self._asker]
        mail = Arrive(
            f"n{request[1:]}", person.email, person.name, f"Re: {subject}", self._day.signed(self._asker, text), request
        )
        self._day.timeline.after(Select, _LATE, Mailbox, mail, where={"messages": (request,)})

    def _subject(self) -> str:
        """A case, and a mail that will be followed up in this minute, need one of their own."""
        own = self._late or self._about.via == "case"
        wording = self._rng.pick([one for one in phrases.SUBJECTS if not own or "<" in one])
        return filled(wording, lambda _: self._topic)

    def _other(self) -> str:
        """Somebody with no say: from the asker's own firm, if it has another."""
        people = self._firm.people
        beside = [key for key, one in people.items() if one.firm == people[self._asker].firm and key != self._asker]
        return self._rng.choice(beside if beside and not self._inside else self._bystanders)
