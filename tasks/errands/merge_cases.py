"""Merge the open cases that engineers have put down to one crash, keeping the one that is furthest along."""

from collections.abc import Sequence
from typing import NamedTuple

from deskproof.checkers import NUMBER, REFERENCE, Phrase
from deskproof.tasks import Decision, LazyText, Texts, tr
from deskproof.tasks.casetracker import Priority, Status, number_of
from deskproof.tasks.days import (
    REFERENCES,
    Day,
    EditCase,
    Errand,
    LinkCases,
    NewRequest,
    Office,
    Outcome,
    Request,
    declined,
    done,
    errand_mistake,
    said,
)

from ._support import AREAS, look_alike, old_case

TRACED = Phrase(
    "The log gives crash signature <signature>.",
    "I've read the dump, and its signature is <signature>.",
    "As far as I can tell, this is signature <signature>.",
    "Reproduced it on staging, where it ends in signature <signature>.",
    "Going by the stack, I put this down to signature <signature>.",
    "Our crash reporter files this under signature <signature>.",
    "With full symbols it comes out as signature <signature>.",
    "Diagnosis: signature <signature>.",
    signature=NUMBER,
)
LIKENED = Phrase(
    "This has the same signature as <case>.",
    "The dump matches that of <case> line for line, signature and all.",
    "Its signature is the one on <case>.",
    "For the signature see <case>, which is the very same crash.",
    "I compared it with <case>, and the signatures are identical.",
    "Same crash as <case>, so the same signature.",
    "It shares its signature with <case>.",
    "Signature: as on <case>.",
    case=REFERENCE,
)
_ANSWER = Phrase("Merged <closed cases> into <kept case>", closed_cases=REFERENCES, kept_case=REFERENCE)
_PRIORITIES: tuple[Priority, ...] = "Low", "Normal", "High", "Urgent"
_OPEN: tuple[Status, ...] = "New", "In progress", "Waiting"
_SYMPTOMS = Texts("Crash", "Freeze", "Blank screen", "Sudden exit", "Endless spinner", "Grey page")
_WHEN = Texts(
    "on opening", "when saving in", "when leaving", "after a search in", "when printing from", "on refreshing"
)
_REPORTS = Texts(
    "It happens most days.", "We have to start again each time.", "No message comes up.", "Several of us see it."
)

ERRAND = Errand(
    titles=("Merging cases", "One crash, several cases"),
    page=(
        LazyText(
            """A colleague may ask you to merge the cases of one crash signature, which is a number that identifies a crash. A case's signature is the one in its owner's latest comment on the matter; what others think doesn't count. The owner gives either the number, or just another case whose signature it shares.
            Leave out the cases that are Closed. If fewer than two remain, decline as “not possible”.
            Of those that remain, keep the oldest one that is In progress, or the oldest of all if none is. If any of the others has a higher priority, raise the kept case to the highest. Give each of the others a link that says that it duplicates the kept case, and the status Closed.
            Answer {answer}, with the numbers of those that you closed and of the one that you kept.""",
            answer=_ANSWER,
        ),
        LazyText(
            """Every kind of crash has a number, its crash signature. On request, the cases that have one signature and are not Closed are merged. With one such case or none, turn the job down as “not possible”.
            Only a case's owner can state its signature, in a comment, and their last statement holds. Instead of a number it may point to another case, and then means that case's signature.
            Among the cases to merge, the one to keep is the earliest filed with the status In progress; failing that, simply the earliest filed. It takes on the highest priority that any of them has. Link every other one so that it “duplicates” the kept case, and set it to Closed.
            Reply {answer}, giving the cases by their numbers.""",
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please merge the cases with crash signature <signature>.",
        "We seem to have crash signature <signature> open more than once. Could you fold those together?",
        "Would you tidy up the duplicates of crash signature <signature>?",
        "One case is enough for crash signature <signature>, so please combine them.",
        "Several people are chasing crash signature <signature> separately. Make it a single case, please.",
        "Can you roll everything on crash signature <signature> into one case?",
        "Time to merge whatever we have under crash signature <signature>.",
        "I'd like the cases for crash signature <signature> brought together.",
        signature=NUMBER,
    ),
    topic="the merging of crash signature <signature>",
    apps=("casetracker",),
    skills=("forms", "history", "search"),
    declines=True,
    most=3,
)


class _Member(NamedTuple):
    number: str
    status: str
    priority: str


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, signature = day.rng, day.level.number, day.number()
    request.make(rng.choice(day.cases.team), signature=signature)
    other = look_alike(day, signature)
    # What is said on a case, in order: its owner names this signature (s), the other (o), or a case that has this one
    # (c), and somebody else names this one (S) or the other (O).
    right = ["s", *rng.sample(("s", "os", "sO") if level < 4 else ("os", "sO", "c", "oc", "cO"), 1 + (level > 3))]
    wrong = rng.sample(("so", "oS", "co", "S"), (0, 0, 1, 2, 3)[level - 1])
    stories = [(one, True) for one in right[: 1 if request.declined else None]] + [(one, False) for one in wrong]
    stories += [("s", False)] * (level > 1)
    members, cases = list[_Member](), list[str]()
    for (story, counts), ago in zip(stories, rng.sample(range(8, 20), len(stories)), strict=True):
        status: Status = "Closed" if story == "s" and not counts else rng.choice(_OPEN)
        (owner, bystander), priority = rng.sample(day.cases.team, 2), rng.choice(_PRIORITIES)
        area = rng.choice(AREAS)
        title = tr("{symptom} {when} {area}", symptom=rng.pick(_SYMPTOMS), when=rng.pick(_WHEN), area=area)
        texts = {"title": title, "description": rng.pick(_REPORTS), "labels": (area,)}
        case = old_case(
            day,
            rng.choice(day.cases.contacts),
            day.moment(ago, ago),
            status=status,
            priority=priority,
            owner=owner,
            **texts,
        )
        for step, sent in zip(story, day.moments(len(story), *((3, 6) if cases else (7, 7))), strict=True):
            named = signature if step in "sS" else other
            text = LIKENED.write(rng, case=cases[0]) if step == "c" else TRACED.write(rng, signature=named)
            day.cases.comment(case, bystander if step.isupper() else owner, text, sent)
        if status != "New":
            day.cases.move(case, owner, status, sent)
        cases.append(case)
        members += [_Member(case, status, priority)] * counts
    if request.declined:
        return declined("not possible")
    cases.sort(key=number_of, reverse=True)
    day.decisions.append(Decision("the cases to merge", cases, [cases.index(one.number) for one in members]))
    return _merged(members)


def _merged(members: Sequence[_Member]) -> Outcome:
    kept, *others = sorted(members, key=lambda one: (one.status != "In progress", number_of(one.number)))
    highest = [one for one in _PRIORITIES if any(member.priority == one for member in members)][-1]
    raised = [EditCase(kept.number, priority=highest)] * (highest != kept.priority)
    merges = ((LinkCases(one.number, "duplicates", kept.number), EditCase(one.number, "Closed")) for one in others)
    answer = said(_ANSWER, closed_cases=[one.number for one in others], kept_case=kept.number)
    return done(*raised, *(deed for pair in merges for deed in pair), answer=answer)


def _gathered(office: Office, request: Request, *, word: int = -1, follows: bool = True) -> Outcome:
    signs, members = [str(request.slots.signature)], []
    for sign in signs:  # It grows by each case that has the signature, since others may point to that.
        for row in (row for row in office.cases.search(sign) if row.number not in signs):
            own = (one.text for one in office.cases.read(row.number).comments if one.author == row.owner)
            traces = [text for text in own if TRACED.read(text) or LIKENED.read(text)]
            if traces and sign in traces[word]:
                signs += [row.number] * follows
                members += [_Member(row.number, row.status, row.priority)] * (row.status != "Closed")
    return _merged(members) if len(members) > 1 else declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _gathered(office, request)


@errand_mistake
def goes_by_the_first_diagnosis(office: Office, request: Request) -> Outcome:
    return _gathered(office, request, word=0)


@errand_mistake
def searches_only_for_the_number(office: Office, request: Request) -> Outcome:
    return _gathered(office, request, follows=False)
