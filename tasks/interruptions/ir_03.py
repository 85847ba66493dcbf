"""Edit two notes, where the prompt on leaving is the only way to save."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, changed_to, field, goal, tidied
from deskproof.fixtures import Rng
from deskproof.fixtures.irtestapp import note_text, notes
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Struct,
    mistake,
    tr,
)
from deskproof.tasks.irtestapp import NotesPage, NotesState

TASK = About(apps=("irtestapp",), version=2, steps=50, multilingual=True)


class Edit(Struct, frozen=True):
    note: str
    text: str


class Brief(Struct, frozen=True):
    first: Edit
    second: Edit

    def text(self) -> str:
        return self._above_the_edits(
            tr(
                "Two notes are out of date. Replace the whole text of each with exactly the words between the "
                "quotation marks, and make sure that both are saved. Leave the other notes as they are."
            )
        )

    def rewordings(self) -> list[str]:
        requests = (
            tr(
                "Each line below gives a note's title and then its new text. Both notes must end up saved, holding "
                "just that text, letter for letter and without the quotation marks. No other note is to change."
            ),
            tr(
                "Rewrite these two notes, and no others. Delete all that each one says, type precisely what is quoted "
                "after its title, leaving out the quotation marks, and see that it gets saved."
            ),
            tr(
                "Please overwrite and save the two notes named here, keeping the rest as they are. Nothing of the old "
                "text stays: the new one is exactly what stands inside the quotation marks after the colon."
            ),
        )
        return [self._above_the_edits(request) for request in requests]

    def _above_the_edits(self, request: str) -> str:
        edits = "\n".join(
            tr("- “{note}”: “{text}”", note=edit.note, text=edit.text) for edit in (self.first, self.second)
        )
        return f"{request}\n\n{edits}"


class Key(Struct, frozen=True):
    first: Edit
    second: Edit


def generate(rng: Rng) -> Scenario[Brief, Key]:
    table = notes(rng, rng.sized(3, 6, 14))
    targets = rng.sample(table, 2)
    edits = [Edit(key, note_text(rng, table[key].title, unlike=table[key].text)) for key in targets]
    page = NotesState(table, open=rng.choice(list(table)))
    shown = {key: {"record": note, "open": key == page.open} for key, note in table.items()}
    return Scenario(
        Brief(*(Edit(table[edit.note].title, edit.text) for edit in edits)),
        Key(*edits),
        [page],
        Answer(tuple(targets), list(table).index(targets[0]), len(table)),
        decisions=[Decision.of("the notes", shown, list(table), targets)],
    )


def fits(brief: Brief, page: NotesState) -> list[tuple[str, str]]:
    first, second = (
        [key for key, note in page.notes.items() if note.title == e.note] for e in (brief.first, brief.second)
    )
    return [(one, other) for one in first for other in second]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(NotesState)
    for name, edit in (("first note saved", key.first), ("second note saved", key.second)):
        yield goal(name, changed_to(app, ("notes", edit.note, "text"), edit.text, tidied))


def allowed(key: Key) -> Iterator[Change]:
    for edit in (key.first, key.second):
        yield field(NotesState, "notes", edit.note, "text")


def _edit(screen: Screen, edit: Edit, answer: str = "Save") -> None:
    page = NotesPage(screen)
    page.rewrite(edit.note, edit.text)
    page.leave(edit.note, answer)


def solve(screen: Screen, brief: Brief) -> None:
    _edit(screen, brief.first)
    _edit(screen, brief.second)


@mistake(caught_by="first note saved")
def discards(screen: Screen, brief: Brief) -> None:
    _edit(screen, brief.first, "Discard")
    _edit(screen, brief.second)


@mistake(caught_by="second note saved")
def leaves_the_second_unsaved(screen: Screen, brief: Brief) -> None:
    _edit(screen, brief.first)
    NotesPage(screen).rewrite(brief.second.note, brief.second.text)


@mistake(caught_by=NOTHING_ELSE)
def edits_the_wrong_note(screen: Screen, brief: Brief) -> None:
    wrong = next(title for title in NotesPage(screen).titles() if title not in (brief.first.note, brief.second.note))
    solve(screen, Brief(brief.first, Edit(wrong, brief.second.text)))
