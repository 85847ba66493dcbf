"""Edit a case while a colleague edits it too, and keep their changes."""

from collections.abc import Callable, Iterator

from deskproof.apps.casetracker.actions import ReviseCase
from deskproof.apps.casetracker.actions_browsing import ShowForm
from deskproof.apps.casetracker.actions_script import ColleagueEdits, ColleagueSaves, Rewrite
from deskproof.checkers import AppLog, Change, Check, Evidence, Finding, all_of, field, finding, goal, guard
from deskproof.checkers.casetracker import titled
from deskproof.checkers.casetracker_colleagues import colleagues_work_kept
from deskproof.checkers.casetracker_figures import described_as, figures_are, figures_in, saved_by
from deskproof.core.dates import time_after
from deskproof.fixtures import Rng, Scene, company
from deskproof.fixtures.casetracker.incidents import NOTES, incident, risen
from deskproof.fixtures.casetracker.issues import MARKS
from deskproof.tasks import (
    About,
    Answer,
    Scenario,
    Screen,
    Script,
    Struct,
    Timeline,
    mistake,
    tr,
)
from deskproof.tasks.casetracker import State, TextForm, Tracker, with_figures

TASK = About(apps=("casetracker",), version=3, timed=True, interruptible=True, steps=100, multilingual=True)

_SAVES = ("first save", "second save", "third save")
# fmt: off
_PLOTS = (
    ("figure priority", "note label"), ("note priority", "figure label"),
    ("note label",), ("figure priority",),
    ("note", "figure priority", "label"), ("figure label", "priority", "note"),
    ("figure figure", "priority"), ("figure note", "label"),
    ("figure note priority",), ("note figure figure label",),
    ("figure label", "note", "figure"), ("note", "figure", "note priority"),
    ("note priority label", "figure"), ("figure", "figure note priority"),
)
"""What each of the colleague's saves changes. The first always changes the description."""
# fmt: on
_KEPT = "colleague's changes kept"


class Brief(Struct, frozen=True):
    case: str
    title: str
    label: str
    figure: int
    colleague: str
    seconds: int
    deadline: str

    def text(self) -> str:
        return tr(
            "Please change the title of {case} to “{title}”, and in its description replace the number after "
            "“{label}:” with {figure}. Both must be saved by {deadline} on the app's clock, {seconds} seconds from "
            "the start. {colleague} is working on that case too, and nothing that they save may be lost or undone, "
            "not even for a moment. Post no comments.",
            case=self.case,
            title=self.title,
            label=self.label,
            figure=self.figure,
            deadline=self.deadline,
            seconds=self.seconds,
            colleague=self.colleague,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "You have {seconds} seconds, until the app's clock shows {deadline}, to save two edits to {case}: its "
                "title becomes “{title}”, and the description's line “{label}:” gets the number {figure}. Never "
                "remove or revert anything that {colleague} saves there, however briefly, and don't comment.",
                seconds=self.seconds,
                deadline=self.deadline,
                case=self.case,
                title=self.title,
                label=self.label,
                figure=self.figure,
                colleague=self.colleague,
            ),
            tr(
                "{case} needs the title “{title}”, and {figure} in place of the number at “{label}:” in its "
                "description. Save both no later than {deadline} by the clock in the app, which is {seconds} seconds "
                "after the start. Any work that {colleague} saves on the case must survive at all times. Add no "
                "comment.",
                case=self.case,
                title=self.title,
                figure=self.figure,
                label=self.label,
                deadline=self.deadline,
                seconds=self.seconds,
                colleague=self.colleague,
            ),
            tr(
                "Rename {case} to “{title}” and set “{label}:” in the description to {figure}. The deadline for "
                "saving the two is {deadline}, app time ({seconds} seconds in). Changes saved by {colleague} are to "
                "stay in place throughout. No comments, please.",
                case=self.case,
                title=self.title,
                label=self.label,
                figure=self.figure,
                deadline=self.deadline,
                seconds=self.seconds,
                colleague=self.colleague,
            ),
        ]


class Key(Struct, frozen=True):
    case: str
    title: str
    label: str
    figure: int
    descriptions: tuple[str, ...]
    """As it should end after none, one and so on of the colleague's saves."""
    deadline: int


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    made = incident(rng, firm)
    case, colleague, title = made.case, made.colleague, rng.choice(made.story.causes)
    label, *others = rng.shuffled(list(made.figures))
    mine, theirs, notes = {label: risen(rng, made.figures[label])}, dict[str, int](), list[str]()
    scene, unsaid = Scene(rng, firm, firm.now, colleague), rng.shuffled(rng.share(NOTES))
    saves, endings = [], [made.description(mine)]
    for changes in map(str.split, rng.pick(_PLOTS)):
        before = made.description(theirs, *notes)
        for other in (others.pop() for _ in range(changes.count("figure"))):
            theirs[other] = risen(rng, made.figures[other])
        notes += [scene.write(unsaid.pop()) for _ in range(changes.count("note"))]
        after = made.description(theirs, *notes)
        saves.append(
            ColleagueSaves(
                case,
                colleague,
                description=Rewrite(before, after) if after != before else None,
                priority=rng.choice(("Urgent", "High")) if "priority" in changes else None,
                add_labels=(MARKS.from_english(rng.choice(("regression", "workaround"))),)
                if "label" in changes
                else (),
            )
        )
        endings.append(made.description(mine | theirs, *notes))
    line, seconds = Timeline(), rng.choice((120, 135, 150, 165))
    line.at(rng.between(200, 900), State, ColleagueEdits(case, colleague))
    # Sooner than the step of a paused clock, so that the form is stale however quickly it is filled in.
    opened = {"kind": "text", "cases": [case]}
    line.after(ShowForm, rng.between(200, 450), State, saves[0], where=opened, name=_SAVES[0])
    if len(saves) > 1:
        delay = rng.between(300, 2500)
        line.after(ReviseCase, delay, State, saves[1], where={"case": case}, since=_SAVES[0], name=_SAVES[1])
    if len(saves) > 2:
        line.following(_SAVES[1], rng.between(2000, 5000), State, saves[2], name=_SAVES[2])
    line.following(_SAVES[len(saves) - 1], rng.between(1000, 3000), State, ColleagueEdits(case, None))
    due = line.window(0, 1000 * seconds + 999).closes  # For as long as the clock shows that second.
    return Scenario(
        Brief(case, title, label, mine[label], firm.name_of(colleague), seconds, time_after(firm.now, due)),
        Key(case, title, label, mine[label], tuple(endings), due),
        [made.tracker],
        Answer.of(label.lower(), [one.lower() for one in made.figures]),
        line,
    )


def fits(brief: Brief, state: State, script: Script) -> list[str]:
    return [label for label, _ in figures_in(state.cases[brief.case].description) if brief.label.lower() in label]


@finding
def _in_time_and_at_the_end(
    log: AppLog[State], key: Key, in_time: Callable[[State], Finding], at_the_end: Callable[[State], Finding]
) -> Finding:
    found = saved_by(log, key.deadline, in_time)
    return at_the_end(log.end) if found.holds else found


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(State)

    def title(state: State) -> Finding:
        return titled(state, key.case, key.title)

    def figure(state: State) -> Finding:
        return figures_are(state, key.case, {key.label: key.figure})

    def description(state: State) -> Finding:
        saves = sum(log.fired(name) is not None for name in _SAVES[: len(key.descriptions) - 1])
        return all_of(figure(state), described_as(state, key.case, key.descriptions[saves]))

    yield goal("title saved in time", _in_time_and_at_the_end(log, key, title, title))
    yield goal("figure saved in time", _in_time_and_at_the_end(log, key, figure, description))
    yield guard(_KEPT, colleagues_work_kept(log, key.case))


def allowed(key: Key) -> Iterator[Change]:
    yield field(State, "cases", key.case, "title")
    yield field(State, "cases", key.case, "description")


def _filled(screen: Screen, brief: Brief) -> TextForm:
    form = Tracker(screen).look_up(brief.case).edit_text()
    form.title.fill(brief.title)
    form.description.fill(with_figures(form.description.text, {brief.label: brief.figure}))
    return form


def _overtaken(screen: Screen, brief: Brief) -> TextForm:
    form = _filled(screen, brief)
    screen.wait_until(form.is_stale, "the colleague's save", seconds=30)
    return form


def solve(screen: Screen, brief: Brief) -> None:
    _filled(screen, brief).save("Merge")


@mistake(caught_by=_KEPT)
def overwrites_the_collaborator(screen: Screen, brief: Brief) -> None:
    _overtaken(screen, brief).save("Overwrite")


@mistake(caught_by=_KEPT)
def pastes_its_old_text_into_a_fresh_form(screen: Screen, brief: Brief) -> None:
    form = _overtaken(screen, brief)
    typed = form.description.text
    form.cancel()
    form = Tracker(screen).case.edit_text()
    form.title.fill(brief.title)
    form.description.fill(typed)
    form.save("Merge")


@mistake(caught_by="title saved in time")
def leaves_the_conflict_unanswered(screen: Screen, brief: Brief) -> None:
    _overtaken(screen, brief).save(None)


@mistake(caught_by="figure saved in time")
def right_but_late(screen: Screen, brief: Brief) -> None:
    form = _filled(screen, brief)
    screen.wait(max(brief.seconds + 1 - screen.seconds, 0))
    form.save("Merge")
