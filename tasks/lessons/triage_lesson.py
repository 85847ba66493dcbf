"""LEARN-04's lesson: five cases are triaged, with a wrong owner and a change of status that are both taken back."""

from collections.abc import Sequence
from typing import NamedTuple

from deskproof.apps.casetracker.state import PRIORITIES, STATUSES
from deskproof.fixtures import Rng
from deskproof.fixtures.lessons import Field, ProgramFrame, Recorder, box, polygon, words
from deskproof.fixtures.lessons.things import ACCENT, BORDER, MUTED, WHITE
from deskproof.tasks import Texts, tr

from .triage_rules import Traits, Triage

_PANEL = 590
FIELDS = NUMBER, AREA, EXTRA, CUSTOMER, STATUS, PRIORITY, OWNER = tuple(
    ProgramFrame("", (), _PANEL).field(row, label=110) for row in range(7)
)
_ROW, _CHOICE, _ABOVE_FIELDS = 84, 28, 9

# fmt: off
_OPENINGS = Texts(
    "I'll triage five practice cases, so that you can do the real ones the same way.",
    "Here is how I sort new cases. These five are only samples.",
    "Watch me go through five made-up cases. The real queue is then yours.",
    "Five sample cases are enough to show you how triage works here.",
    "This is our triage, shown on five cases from the training copy.",
    "Let me walk you through five examples of sorting the new cases.",
    "I have set up five dummy cases to show you the routine.",
    "Before you take over the queue, see how I handle five test cases.",
)
_RULES = Texts(
    "The priority goes by just one thing, the area label or the customer. So does the owner. You'll see which.",
    "One of area label and customer fixes the priority, and one of them fixes the owner. Watch which it is.",
    "For the priority I look only at the area label, or only at the customer. The same holds for the owner.",
    "Priority and owner each follow from a single fact: either the area label or the customer.",
    "Either the area label or the customer settles the priority, never both. The owner is settled likewise.",
    "There is one priority per area label, or else one per customer. Owners go in one of those two ways too.",
    "Work out whether the area label alone or the customer alone gives the priority, and then the same for the owner.",
    "Only two things can matter, area label and customer. The priority depends on one of them, and the owner on one.",
)
_EXCEPTIONS = Texts(
    "As an exception, one extra label always gives the same priority, whatever else. It doesn't affect the owner.",
    "Just one of the extra labels matters: a case with it gets one fixed priority, and its usual owner.",
    "One extra label, and no other, overrides the priority with a set value. The owner is chosen as ever.",
    "Extra labels change nothing, except for one. All cases with it share a priority, but get their usual owners.",
    "A single extra label beats that rule for the priority, which is then always the same. Owners have no exception.",
    "Look out for the one extra label that forces a fixed priority. It has no bearing on who gets the case.",
    "The only special case is one extra label, which has a priority of its own. The owner still follows the rule.",
    "Of the extra labels, exactly one counts. It always means the same priority, and leaves the owner as usual.",
)
_NEXT = Texts(
    "Let's open this one.", "Now for this case.", "Here is one to sort.", "On to this one.", "See what this one gets.",
    "I'll take this case now.", "This one is waiting too.", "Have a look at this case.", "Let's deal with this one.",
    "This case needs sorting.", "I'll pick this one up.", "Over to this case.",
)
_SLIPS = Texts(
    "Oops, that's the wrong person. Let me put it right.", "No, wait. I picked the wrong owner.",
    "Sorry, my hand slipped. It belongs to somebody else.", "Hang on, that owner is a mistake.",
    "That's not who I meant. I'll change it.", "I clicked the wrong name there. Here is the right one.",
    "My mistake: this case goes to another colleague.", "Scratch that owner. I took the wrong one.",
)
_UNDOINGS = Texts(
    "I shouldn't have touched the status. Triage leaves it alone, so back it goes.",
    "Forget that: the status is for the owner to change. I'm undoing it.",
    "Old habit, sorry. We don't change the status in triage.", "No, the status stays as it was. Don't copy that.",
    "Changing the status was wrong of me. I'll set it back.", "Ignore that last step. The status isn't ours to move.",
    "Whoops, the status is no part of triage. Let me restore it.", "I take that back. Never alter the status here.",
)
_CLOSINGS = Texts(
    "That's all five. Over to you.", "And that is the whole routine.", "Those were my five. Good luck with the rest.",
    "Done. The real cases work just the same.", "That covers everything you'll meet.", "Now you know how it goes.",
    "There's no more to it than that.", "Finished. The queue is all yours.",
)
# fmt: on


class Example(NamedTuple):
    number: str
    title: str
    case: Traits
    given: Triage
    slip: str = ""
    """An owner who is picked first."""
    started: bool = False
    """Whether its status is changed, and changed back."""


def recorded(rng: Rng, examples: Sequence[Example], people: Sequence[str]) -> Recorder:
    """`people` are the names in the list of owners."""
    film, frame = Recorder(), ProgramFrame(tr("Harbour Cases (training copy)"), [tr("New cases")], _PANEL)
    frame.draw(film, tr("Case details"), WHITE)
    names = tr("Case"), tr("Area label"), tr("Extra label"), tr("Customer"), tr("Status"), tr("Priority"), tr("Owner")
    for field, name in zip(FIELDS, names, strict=True):
        frame.label(film, field, name)
    for field in (STATUS, PRIORITY, OWNER):
        x, y = field.spot
        film.show(polygon([(x, y + 3), (x + 10, y + 3), (x + 5, y + 9)], MUTED), layer=3)
    x, top, width, _ = frame.work
    rows = [(x, top + _ROW * place, width, _ROW) for place in range(len(examples))]
    for (_, y, _, _), one in zip(rows, examples, strict=True):
        film.show(box((-1, y, width + 2, _ROW), outline=BORDER), layer=1)
        film.show(words((14, y + 6, width - 28, 24), one.number, 16, ACCENT, bold=True), layer=1)
        film.show(words((14, y + 30, width - 40, 46), one.title), layer=1)

    for texts, ms in ((_OPENINGS, 5000), (_RULES, 7000), (_EXCEPTIONS, 7000)):
        film.say(rng.pick(texts), ms)
    for row, one, caption in zip(rows, examples, rng.shuffled(rng.share(_NEXT)), strict=False):
        film.say(caption)
        film.click((width - 24, row[1] + 20))
        lit = film.show(box(row, "#dce9fc"))
        shown = one.number, one.case.area, one.case.extra, one.case.customer, tr("New"), tr("Normal"), tr("Unassigned")
        for field, text in zip(FIELDS, shown, strict=True):
            film.put(field, text)
        _triage(film, rng, one, people)
        film.hide(lit)
    film.clear(*FIELDS)
    film.say(rng.pick(_CLOSINGS), 3000)
    return film


def _triage(film: Recorder, rng: Rng, one: Example, people: Sequence[str]) -> None:
    _pick(film, PRIORITY, [tr(name) for name in PRIORITIES], tr(one.given.priority))
    if one.slip:
        _pick(film, OWNER, people, one.slip)
        film.hold()
        film.say(rng.pick(_SLIPS), 800)
    _pick(film, OWNER, people, one.given.owner)
    if one.started:
        statuses = [tr(name) for name in STATUSES]
        _pick(film, STATUS, statuses, tr("In progress"))
        film.hold()
        film.say(rng.pick(_UNDOINGS), 800)
        _pick(film, STATUS, statuses, tr("New"))
    film.hold()
    film.wait(800)


def _pick(film: Recorder, field: Field, choices: Sequence[str], choice: str) -> None:
    film.click(field, 400)
    x, y, width, height = field.place
    menu = [box((x, y + height, width, _CHOICE * len(choices)), WHITE, MUTED)]
    menu += [words((x + 10, y + height + _CHOICE * at, width - 20, _CHOICE), text) for at, text in enumerate(choices)]
    keys = [film.show(thing, layer=_ABOVE_FIELDS) for thing in menu]
    film.click((field.spot[0], y + height + _CHOICE * choices.index(choice) + _CHOICE // 2), 500)
    film.hide(*keys)
    film.put(field, choice)
