"""Move the verified cases across the board."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from deskproof.checkers import Change, Check, Evidence, Phrase, field, goal
from deskproof.checkers.casetracker import cases_have
from deskproof.fixtures import Rng, Scene, company
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Struct,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.casetracker import Board, CaseDraft, Desk, Remark, State, Tracker, notes_on, number_of

from .results import ASIDES, FAILED, NEW_BUILDS, PASSED, PASSED_AT_LAST, REOPENED, UNTESTED, WITHDRAWN

TASK = About(apps=("casetracker",), version=3, interruptible=True, steps=70, multilingual=True)

_GOOD, _BAD = (PASSED, PASSED_AT_LAST), (FAILED, REOPENED, UNTESTED)
_WITH_WITHDRAWAL = ("rrw", "rrwo", "orrw", "rrrw")
_SHAPES = (*_WITH_WITHDRAWAL, "r", "or", "rr", "ror", "ro", "rro", "rrro", "rrr", "rrwr", "oro")
"""The tester gives a result that reverses any that stands (r), or withdraws their last (w). Somebody else gives an
opinion (o). Each shape ends well as often as badly."""


class Brief(Struct, frozen=True):
    tester: str

    def text(self) -> str:
        return tr(
            "Time to tidy the board. {tester} tests the cases in the Fixed column and writes the results in their "
            "comments. Those results are the only record to go by. Move every case there whose fix now stands "
            "verified to Closed, and leave the rest where they are. Post no comments.",
            tester=self.tester,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "Which of the Fixed cases have, as things stand, passed testing? Only the comments of {tester} decide "
                "that. Set those cases to Closed, change no others, and write no comments yourself.",
                tester=self.tester,
            ),
            tr(
                "A case may go from Fixed to Closed if its fix currently has the approval of {tester}, given in the "
                "case's comments; nothing else counts. Close all that qualify and no more, without commenting.",
                tester=self.tester,
            ),
            tr(
                "Please go through the board's Fixed column. Where the standing verdict of {tester} in the comments "
                "is that the fix works, move the card to Closed. Go by that alone, let the other cards be, and don't "
                "post anything.",
                tester=self.tester,
            ),
        ]


class Key(Struct, frozen=True):
    verified: tuple[str, ...]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    desk = Desk(firm, rng)
    tester = next((key for key in desk.team if firm.people[key].role == tr("Test Engineer")), desk.team[0])
    team = [person for person in desk.team if person != tester]
    count = rng.between(5, rng.sized(6, 8, 8))
    passing = rng.between(2, count - 2)
    shapes = rng.shuffled([rng.pick(_WITH_WITHDRAWAL), *(rng.pick(_SHAPES) for _ in range(count - 1))])

    def tested(shape: str, *, ends_well: bool, is_labelled: bool) -> CaseDraft:
        owner, *others = rng.shuffled(team)
        draft = desk.marked(desk.case("Fixed", owner=owner))
        remarks = _testing(rng, shape, tester, others, ends_well=ends_well)
        if shape.startswith("rr") and not shape.startswith("rrw") and rng.chance(50):
            remarks.insert(1, Remark(owner, Scene(rng, firm, firm.now, owner).say(NEW_BUILDS)))
        for aside in rng.sample(rng.share(ASIDES), rng.below(3)):
            author = rng.choice([tester, *others])
            remarks.insert(
                rng.between(1, len(remarks)), Remark(author, Scene(rng, firm, firm.now, author).write(aside))
            )
        return draft._replace(
            remarks=(*draft.remarks, *remarks), labels=draft.labels + (tr("label::verified"),) * is_labelled
        )

    drafts = []
    for ends_well, group in ((True, shapes[:passing]), (False, shapes[passing:])):
        labelled = rng.between(1, len(group) - 1)  # Nobody keeps the label up to date, so it tells nothing.
        drafts += [tested(shape, ends_well=ends_well, is_labelled=at < labelled) for at, shape in enumerate(group)]
    state, numbers = desk.world(drafts, statuses=("New", "In progress", "Waiting", "Closed"))
    column, verified = sorted(numbers, key=number_of, reverse=True), tuple(sorted(numbers[:passing]))
    candidates = [{"record": state.cases[key], "comments": notes_on(state.comments, key)} for key in column]
    return Scenario(
        Brief(firm.name_of(tester)),
        Key(verified),
        [state],
        Answer(verified, column.index(numbers[0]), len(column)),
        decisions=[Decision("the verified", candidates, list(map(column.index, verified)), deciding=(*_GOOD, *_BAD))],
    )


def _testing(rng: Rng, shape: str, tester: str, others: Sequence[str], *, ends_well: bool) -> list[Remark]:
    # After the first result, each result and each withdrawal turns the verdict round.
    is_good = ends_well ^ (len(shape.replace("o", "")) % 2 == 1)
    held, remarks = list[Phrase](), list[Remark]()
    for step in shape:
        if step == "o":
            phrase = rng.choice((PASSED, FAILED))
        elif step == "w":
            phrase, is_good = WITHDRAWN, not is_good
            held.pop()
        else:
            is_good = not is_good
            if held and held[-1] is not UNTESTED:
                phrase = PASSED_AT_LAST if is_good else REOPENED
            else:
                phrase = PASSED if is_good else rng.choice((FAILED, FAILED, UNTESTED))
            held.append(phrase)
        while (text := phrase.write(rng)) in [remark.text for remark in remarks]:
            pass  # No shape uses a phrase more often than a split has wordings for it.
        remarks.append(Remark(rng.choice(others) if step == "o" else tester, text))
    return remarks


def _result(text: str) -> bool | None:
    return next((phrase in _GOOD for phrase in (*_GOOD, *_BAD) if phrase.read(text)), None)


def _stands(texts: Iterable[str]) -> bool:
    results = [False]
    for text in texts:
        if WITHDRAWN.read(text):
            results.pop()
        elif (result := _result(text)) is not None:
            results.append(result)
    return results[-1]


def _fixed(state: State, holds: Callable[[list[str]], bool], author: str | None = None) -> tuple[str, ...]:
    """The Fixed cases whose comments, or those of one author, pass the test."""

    def said(number: str) -> list[str]:
        return [one.text for one in notes_on(state.comments, number) if author in (None, state.people[one.author].name)]

    return tuple(
        number for number, case in sorted(state.cases.items()) if case.status == "Fixed" and holds(said(number))
    )


def fits(brief: Brief, state: State) -> Iterator[tuple[str, ...]]:
    yield _fixed(state, _stands, brief.tester)


@shortcut(chance=4)
def takes_the_labelled_that_nobody_is_reopening(brief: Brief, state: State) -> tuple[str, ...]:
    quiet = _fixed(state, lambda texts: tr("in a result::Reopening") not in " ".join(texts))
    return tuple(number for number in quiet if tr("label::verified") in state.cases[number].labels)


@shortcut(chance=4)
def takes_those_that_say_verified(brief: Brief, state: State) -> tuple[str, ...]:
    return _fixed(state, lambda texts: tr("in a result::verified") in texts[-1].lower(), brief.tester)


@shortcut(chance=4)
def takes_the_last_result(brief: Brief, state: State) -> tuple[str, ...]:
    return _fixed(state, lambda texts: [one for one in map(_result, texts) if one is not None][-1])


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    closed = dict.fromkeys(key.verified, "Closed")
    yield goal("verified cases closed", cases_have(evidence.app(State), "status", closed))


def allowed(key: Key) -> Iterator[Change]:
    for number in key.verified:
        yield field(State, "cases", number, "status")


def _verdicts(board: Board, brief: Brief) -> Iterator[tuple[str, bool]]:
    """Each while its case is showing."""
    fixed = list(board.cards("Fixed"))
    page = board.open("Fixed", fixed[0])
    for number in page.walk(len(fixed)):
        yield number, _stands(comment.text for comment in page.comments() if comment.author == brief.tester)


def solve(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    verified = [number for number, stands in _verdicts(tracker.board.show(), brief) if stands]
    tracker.case.back()
    _close(tracker.board, verified)


@mistake(caught_by=NOTHING_ELSE)
def trusts_the_label(screen: Screen, brief: Brief) -> None:
    board = Tracker(screen).board.show()
    _close(board, [number for number, labels in board.cards("Fixed").items() if tr("label::verified") in labels])


@mistake(caught_by="verified cases closed")
def moves_only_one(screen: Screen, brief: Brief) -> None:
    board = Tracker(screen).board.show()
    _close(board, [next(number for number, labels in board.cards("Fixed").items() if tr("label::verified") in labels)])


@mistake(caught_by=NOTHING_ELSE)
def sends_an_unverified_one_back(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    next(number for number, stands in _verdicts(tracker.board.show(), brief) if not stands)
    tracker.case.set(status="In progress")


def _close(board: Board, numbers: Iterable[str]) -> None:
    for number in numbers:
        board.drag(number, "Fixed", "Closed")
