"""Change a code in an editor that takes it and ignores it."""

from collections.abc import Iterator
from typing import Final

from deskproof.checkers import (
    REFERENCE,
    WORDS,
    Change,
    Check,
    Evidence,
    Phrase,
    changed_to,
    field,
    folded,
    goal,
    one_of,
)
from deskproof.fixtures import Rng
from deskproof.fixtures.names import numbered
from deskproof.fixtures.probes import SUBJECTS, codes, full_names
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    ScreenError,
    Struct,
    Texts,
    mistake,
    tr,
)
from deskproof.tasks.probes import Holder, Note, Register, RegisterPage

TASK = About(apps=("probes",), steps=50, multilingual=True)
FAULT: Final = "ignores"
ON_RECORD = "new code on record"

REQUEST = Phrase(
    "Please set the <subject> of <person> to <code>.",
    "From today <person> has <code> as their <subject>.",
    "We have given <person> a new <subject>: <code>.",
    "Could you put <code> down as the <subject> for <person>?",
    "The <subject> for <person> should now read <code>.",
    "Our entry for <person> is out of date, as their <subject> is <code>.",
    "Kindly record <code> as the <subject> that <person> holds.",
    "A fresh <subject> went to <person> this morning, namely <code>.",
    subject=one_of(SUBJECTS),
    person=WORDS,
    code=REFERENCE,
)
_REWORDINGS = Texts(
    "Of the notes, carry out only that of {sender}. Input sometimes gets lost here, so be sure that the new value is "
    "still there after Reload, and go about it differently if it is not.",
    "{sender} has left a note with a request. See to that one alone. Not every action in this window takes effect; "
    "you are finished when the change survives Reload, by whichever route.",
    "Update the register as {sender} requests, leaving the other notes for later. The program may drop what you give "
    "it. Reload displays the stored values, and yours must be among them, however it gets there.",
)


class Brief(Struct, frozen=True):
    sender: str

    def text(self) -> str:
        return tr(
            "Make the change that the note from {sender} asks for, and no other. This app is unreliable: what "
            "counts is what is on record, which Reload shows. If one way does not work, find another.",
            sender=self.sender,
        )

    def rewordings(self) -> list[str]:
        return [wording.format(sender=self.sender) for wording in _REWORDINGS]


class Key(Struct, frozen=True):
    holder: str
    code: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    rows, asking = rng.sized(4, 6, 8), rng.sized(2, 4, 4)
    subject, people, drawn = rng.pick(SUBJECTS), full_names(rng, rows + asking), codes(rng, rows + asking)
    holders = numbered("h", map(Holder, people[:rows], drawn))
    about = rng.sample(holders, asking)
    notes = numbered(
        "n",
        (
            Note(sender, REQUEST.write(rng, subject=subject, person=holders[key].name, code=code), code)
            for key, sender, code in zip(about, people[rows:], drawn[rows:], strict=True)
        ),
    )
    chosen, holder = rng.choice(list(zip(notes, about, strict=True)))
    return Scenario(
        Brief(notes[chosen].sender),
        Key(holder, notes[chosen].code),
        [Register(subject, FAULT, holders, tuple(holders), notes)],
        Answer.of(holder, list(holders)),
        decisions=[Decision.of("the note", notes, list(notes), [chosen], named=["sender"])],
    )


def fits(brief: Brief, register: Register) -> list[str]:
    texts = [note.text for note in register.notes.values() if note.sender == brief.sender]
    return [key for key, one in register.holders.items() for text in texts if REQUEST.read(text, person=one.name)]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal(ON_RECORD, changed_to(evidence.app(Register), ("holders", key.holder, "code"), key.code, folded))


def allowed(key: Key) -> Iterator[Change]:
    yield field(Register, "holders", key.holder, "code")


def asked(page: RegisterPage, sender: str) -> tuple[str, str]:
    """The person and the code."""
    if (said := REQUEST.read(page.note(sender))) is None:
        raise ScreenError(f"the note from {sender} asks for nothing")
    return said.person, said.code


def try_the_row(page: RegisterPage, sender: str) -> tuple[str, str]:
    person, code = asked(page, sender)
    page.enter(person, code)
    page.save(person)
    return person, code


def solve(screen: Screen, brief: Brief) -> None:
    person, code = try_the_row(page := RegisterPage(screen), brief.sender)
    if page.on_record(person) != code:
        page.change_in_form(person, code)


@mistake(caught_by=ON_RECORD)
def trusts_the_row(screen: Screen, brief: Brief) -> None:
    try_the_row(RegisterPage(screen), brief.sender)


@mistake(caught_by=ON_RECORD)
def repeats_the_form(screen: Screen, brief: Brief) -> None:
    change = asked(page := RegisterPage(screen), brief.sender)
    page.change_in_form(*change)
    page.change_in_form(*change)


@mistake(caught_by=NOTHING_ELSE)
def follows_another_note(screen: Screen, brief: Brief) -> None:
    solve(screen, Brief(next(one for one in RegisterPage(screen).senders() if one != brief.sender)))
