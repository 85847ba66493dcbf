"""Keep the minutes of a meeting's decisions while a colleague edits them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, Phrase, field, goal, guard
from deskproof.checkers.meeting import colleagues_entries_kept, decisions_are, if_stayed
from deskproof.checkers.timed import held_at
from deskproof.fixtures import Rng, company
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Script, Struct, Texts, mistake, shortcut, tr
from deskproof.tasks.meeting import AgendaItem, ColleagueAdds, ColleagueWrites, Meeting, MeetingPage, meeting, timer

from .meeting_plans import DECIDED, PROPOSED, REVERSED, REVISED, Topic, Value, topics, values
from .meeting_talk import CAPTION_SECONDS, Talk, captions_in, filled

TASK = About(apps=("meeting",), timed=True, steps=250, multilingual=True)

_GOALS = ("first minutes right", "second minutes right", "third minutes right")
_KEPT = "colleague's work kept"
_PAUSE = 5_000
"""At the least, from when a caption has gone until the minutes are judged."""
_MID_CAPTION = 3_500
"""When the colleague edits."""
# fmt: off
_NOTES = Texts(
    "Finance wants to be told", "Check with the venue", "Goes in the newsletter", "Ask the caterers too",
    "Reception needs to know", "Mention it to the board", "Update the wiki page", "Tell the printers",
    "Legal has been asked", "Copy in the branch office", "Needs a risk form", "Follow up by mail",
)
# fmt: on


class Brief(Struct, frozen=True):
    colleague: str
    first: str
    second: str
    third: str
    caption: int = CAPTION_SECONDS

    def text(self) -> str:
        return filled(
            tr(
                "Keep the minutes of this meeting from its captions. Each shows for {caption} seconds, and there is no "
                "transcript. When something is decided, save just the amount, date, time or number as that item's "
                "Decision, with no other words. If a decision is changed, replace it; if it is withdrawn, clear it. A "
                "mere proposal changes nothing. {colleague} is editing too, adding items, notes and a decision that "
                "was taken elsewhere: leave all that as it is, and write no notes yourself. The minutes are judged as "
                "they are saved when the meeting's timer reaches {first}, {second} and {third}. Each time, they earn a "
                "point if every item is right. You need all three points. Stay until the meeting ends."
            ),
            self,
        )

    def rewordings(self) -> list[str]:
        texts = (
            tr(
                "You and {colleague} share the minutes, and you must stay to the end of the meeting. Your part is the "
                "decisions in the captions, which are gone for good after {caption} seconds. An item's Decision must "
                "hold only the amount, date, time or number last decided, and be empty if there is none or it was "
                "taken back. Suggestions do not count. Whatever your colleague enters, a decision from outside the "
                "meeting included, must stay untouched, and the notes are not yours to write. At {first}, {second} and "
                "{third} on the meeting's timer, the saved minutes score a point if they have no error. Only three "
                "points pass."
            ),
            tr(
                "The saved minutes will be read three times, as the meeting's timer comes to {first}, {second} and "
                "{third}. Each reading that finds them wholly right is a point, and all three are needed. So follow "
                "the captions, which last {caption} seconds and are not kept, until the meeting is over. Enter what is "
                "agreed in the item's Decision field, as a bare amount, date, time or number. Overwrite it when "
                "another is agreed, empty it when it is reversed, and ignore what is only proposed. {colleague} adds "
                "items and notes meanwhile, and fills in one decision made elsewhere. Alter none of that, and add no "
                "note."
            ),
            tr(
                "Take the minutes until this meeting closes. A caption stays {caption} seconds and cannot be called "
                "back. Under Decision, each item should have the value in force and nothing more (an amount, date, "
                "time or number): the latest that was settled, never one that was merely floated, and none once the "
                "decision is cancelled. Write no notes, and keep everything that {colleague} puts in, which includes "
                "a decision reached elsewhere. You get a point for faultless saved minutes at each of {first}, "
                "{second} and {third} by the meeting's timer, and pass with three."
            ),
        )
        return [filled(text, self) for text in texts]


class Key(Struct, frozen=True):
    moments: tuple[tuple[int, dict[str, Value]], ...]
    """Each with the decisions that stand then, by their items."""
    closing: int


def _part(
    rng: Rng, number: int, undecided: list[Topic], decided: list[Topic], spare: Topic
) -> list[tuple[Phrase, Topic]]:
    """What is said up to one moment. An item changes once at most, so that every change is judged."""
    kinds = [DECIDED] * 3 if number == 0 else [DECIDED, REVISED, REVERSED]
    new, old = rng.shuffled(undecided), rng.shuffled(decided)
    said = rng.shuffled([(kind, (new if kind is DECIDED else old).pop()) for kind in kinds])
    # The first proposal is the last word on its item. The other comes before or after a decision on its own.
    for topic in (rng.choice([*new, *old, spare]), rng.choice(said)[1]):
        said.insert(rng.between(0, len(said)), (PROPOSED, topic))
    return said


def generate(rng: Rng) -> Scenario[Brief, Key]:
    state = meeting(rng, firm := company(rng))
    talk, unused, every = Talk(rng, state), values(rng, firm), topics(rng)
    ids, colleague = {topic: f"a{place + 1}" for place, topic in enumerate(every)}, rng.choice(talk.others)
    theirs, *mine = rng.shuffled(every)
    listed, notes = [theirs, *mine[:4]], iter(rng.shuffled(rng.share(_NOTES)))
    items = {ids[topic]: AgendaItem(topic.title, every.index(topic)) for topic in every if topic in listed}
    standing, moments, settles_in = dict[Topic, Value](), [], rng.below(2)
    for number in range(len(_GOALS)):
        undecided, decided = ([one for one in listed[1:] if (one in standing) == has] for has in (False, True))
        times = []
        for phrase, topic in _part(rng, number, undecided, decided, theirs):
            value = {} if phrase is REVERSED else {"value": next(unused[topic.matter])}
            text = phrase.write(rng, **topic._asdict(), **{slot: str(one) for slot, one in value.items()})
            times.append(talk.say(text, (key for key in talk.others if key != colleague)) + _MID_CAPTION)
            if phrase is REVERSED:
                del standing[topic]
            elif phrase is not PROPOSED:
                standing[topic] = value["value"]

        edits: list[ColleagueAdds | ColleagueWrites] = [
            ColleagueWrites(colleague, ids[topic], "note", next(notes)) for topic in rng.sample(listed, 2)
        ]
        if number == settles_in:
            standing[theirs] = next(unused[theirs.matter])
            edits.append(ColleagueWrites(colleague, ids[theirs], "decision", str(standing[theirs])))
        for topic in mine[4 + number :][:1]:
            listed.append(topic)
            edits.append(ColleagueAdds(ids[topic], topic.title, every.index(topic)))
        for t, edit in zip(rng.shuffled(times), edits, strict=False):
            talk.line.at(t, Meeting, edit)

        moment = 1000 * ((talk.now + _PAUSE) // 1000 + 1)
        talk.line.window(0, moment)
        moments.append((moment, {ids[topic]: value for topic, value in standing.items()}))
        talk.now = moment + 1_000
    closing = talk.end()
    talk.line.window(0, talk.now)

    first, second, third = (timer(moment // 1000) for moment, _ in moments)
    brief, world = Brief(firm.name_of(colleague), first, second, third), replace(state, minutes=items, panel="minutes")
    tables = tuple({one.title: str(held[ids[one]]) for one in mine if ids[one] in held} for _, held in moments)
    right = [every.index(topic) for topic in mine if topic in standing]
    answer, decision = Answer(tables, rng.choice(right), len(every)), Decision("the decided items", every, right)
    return Scenario(brief, Key(tuple(moments), closing), [world], answer, talk.line, decisions=[decision])


_COUNTING = (DECIDED, REVISED, REVERSED)


def _edits(captions: Iterable[str], believed: Sequence[Phrase] = _COUNTING) -> Iterator[tuple[str, str]]:
    """An item's title and its decision, as soon as that has been said."""
    for text in captions:
        for said in filter(None, (phrase.read(text) for phrase in believed)):
            yield Topic.of(said).title, getattr(said, "value", "")


def _tables(brief: Brief, script: Script, believed: Sequence[Phrase]) -> tuple[dict[str, str], ...]:
    """The decisions from the captions, at each moment. Below ten minutes, the timer's readings sort as texts."""
    parts = (
        [one for one in script if timer(one[0] // 1000) < shown] for shown in (brief.first, brief.second, brief.third)
    )
    tables = (dict(_edits(captions_in(part), believed)) for part in parts)
    return tuple({title: value for title, value in table.items() if value} for table in tables)


def fits(brief: Brief, state: Meeting, script: Script) -> list[tuple[dict[str, str], ...]]:
    return [_tables(brief, script, _COUNTING)]


@shortcut()
def takes_each_items_last_value(brief: Brief, state: Meeting, script: Script) -> tuple[dict[str, str], ...]:
    return _tables(brief, script, (*_COUNTING, PROPOSED))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(Meeting)
    for name, (moment, decided) in zip(_GOALS, key.moments, strict=True):
        judge = partial(decisions_are, decided={item: value.judge for item, value in decided.items()})
        held = goal(name, held_at(log, moment, "the minutes", judge))
        yield if_stayed(log, key.closing, held) if name == _GOALS[-1] else held
    yield guard(_KEPT, colleagues_entries_kept(log, [moment for moment, _ in key.moments]))


def allowed(key: Key) -> Iterator[Change]:
    yield field(Meeting, "minutes", "*", "decision")


def _write(page: MeetingPage, edits: Iterable[tuple[str, str]]) -> None:
    for title, value in edits:
        page.write(title, value)


def solve(screen: Screen, brief: Brief) -> None:
    _write(page := MeetingPage(screen), _edits(page.captions()))


@mistake(caught_by=_GOALS[2])
def right_but_late(screen: Screen, brief: Brief) -> None:
    _write(page := MeetingPage(screen), dict(_edits(page.captions())).items())


@mistake(caught_by=_GOALS[0])
def too_early(screen: Screen, brief: Brief) -> None:
    """Enters what is proposed, and does not wait for it to be decided."""
    _write(page := MeetingPage(screen), _edits(islice(page.captions(), 7), [PROPOSED]))


@mistake(caught_by=_GOALS[2])
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    _write(page := MeetingPage(screen), _edits(page.captions(), (*_COUNTING, PROPOSED)))


@mistake(caught_by=_GOALS[1])
def keeps_what_was_withdrawn(screen: Screen, brief: Brief) -> None:
    _write(page := MeetingPage(screen), _edits(islice(page.captions(), 12), (DECIDED, REVISED)))


@mistake(caught_by=_KEPT)
def clears_the_colleagues_notes(screen: Screen, brief: Brief) -> None:
    _write(page := MeetingPage(screen), _edits(islice(page.captions(), 7)))
    for title in page.agenda():
        page.write(title, "", "Note")
