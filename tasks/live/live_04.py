"""Answer when you are asked by name, from captions that have vanished."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from deskproof.checkers import Change, Check, Evidence, Phrase, Window, field
from deskproof.checkers.meeting import answers_given, if_stayed
from deskproof.checkers.ticks import scored
from deskproof.fixtures import Name, Rng, company
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Script, Struct, mistake, shortcut, tr
from deskproof.tasks.meeting import Meeting, MeetingPage, meeting

from .meeting_plans import ASKED, CORRECTED, RULED_OUT, STATED, Topic, Value, topics, values
from .meeting_talk import CAPTION_SECONDS, Talk, captions_in, filled

TASK = About(apps=("meeting",), timed=True, steps=250, multilingual=True)

_GOAL = "questions answered"
_QUESTIONS, _MARK, _PENALTY, _SECONDS = 5, 4, 2, 10


class Brief(Struct, frozen=True):
    name: str
    caption: int = CAPTION_SECONDS
    seconds: int = _SECONDS
    questions: int = _QUESTIONS
    penalty: int = _PENALTY
    mark: int = _MARK

    def text(self) -> str:
        return filled(
            tr(
                "You are {name}, in a meeting that ends within two minutes. Follow its captions: each shows for "
                "{caption} seconds, and there is no transcript. People state facts, and correct some of them later. "
                "You will be asked {questions} questions about these, by your full name. Answer each in the meeting's "
                "chat within {seconds} seconds of its caption appearing, with the value that holds then and no other "
                "words: just the amount, date, time or number. Leave questions to other people alone, however like "
                "yours their names are. A right answer in time earns a point. Every other message costs {penalty}, "
                "even a right answer that is early, late or repeated. You need {mark} points. Stay to the end."
            ),
            self,
        )

    def rewordings(self) -> list[str]:
        texts = (
            tr(
                "Attend this meeting as {name} until it ends, in under two minutes. Nothing is recorded, and a caption "
                "is gone after {caption} seconds, so remember the facts you hear, and any corrections. {questions} "
                "times somebody will ask you for one, using your whole name. From the moment that caption appears you "
                "have {seconds} seconds to send the current amount, date, time or number to the chat, with no word "
                "added. That is worth a point, and {mark} points pass. Anything else you send loses {penalty}: a "
                "wrong, early, late or second answer, or one to a question for somebody else, namesakes included."
            ),
            tr(
                "The meeting on your screen lasts less than two minutes, and you, {name}, must stay for all of it. Its "
                "captions vanish after {caption} seconds for good. They give facts, of which some are later put right, "
                "and questions, of which {questions} are addressed to your full name. For each of those, and none put "
                "to anyone with a similar name, post only the up-to-date value (an amount, date, time or number) in "
                "the chat, once, in the {seconds} seconds after the question first shows. Each such post scores one "
                "point, any other post takes away {penalty}, and the pass mark is {mark}."
            ),
            tr(
                "Your name is {name}. Read the live captions until the meeting is over, which takes up to two minutes; "
                "each stays {caption} seconds and cannot be called back. Keep track of the facts, where a correction "
                "replaces what it corrects. Whenever a question names you in full, as {questions} will, reply in the "
                "chat at most {seconds} seconds after it comes up. Write the bare amount, date, time or number that is "
                "valid at that point. Questions for namesakes and others are not yours. You gain a point for each "
                "right reply, lose {penalty} for any further, wrong or mistimed message, and must finish on {mark} or "
                "more."
            ),
        )
        return [filled(text, self) for text in texts]


class Key(Struct, frozen=True):
    questions: tuple[tuple[Window, Value], ...]
    closing: int


class _Line(NamedTuple):
    phrase: Phrase
    topic: Topic
    asked: str = ""
    """Who is, in a question."""


def _facts(rng: Rng, among: Sequence[Topic]) -> list[_Line]:
    """Each is stated, three are corrected, and two get a value that does not count."""
    lines = [_Line(STATED, topic) for topic in (*among, *rng.sample(among, 3))]
    lines = rng.shuffled([*lines, *(_Line(RULED_OUT, topic) for topic in rng.sample(among, 2))])
    return [
        one._replace(phrase=CORRECTED) if one.phrase is STATED and one in lines[:at] else one
        for at, one in enumerate(lines)
    ]


def _agenda(rng: Rng, asked: Sequence[str], me: str) -> list[_Line]:
    """The order of those `asked` is given, so that a question's place tells nothing. All else is fitted to it."""
    among = topics(rng)
    while True:
        if (lines := _with_questions(rng, _facts(rng, among), asked)) and _has_each_trap(lines, me):
            return lines


def _with_questions(rng: Rng, facts: Sequence[_Line], asked: Sequence[str]) -> list[_Line] | None:
    """None if they do not fit."""
    places, lines = sorted(rng.sample([*range(5, 13), *range(7, 13)], len(asked))), list[_Line]()
    unasked: list[Topic] = []
    for told, place, person in zip([0, *places], places, asked, strict=False):
        lines += facts[told:place]
        unasked += (one.topic for one in facts[told:place] if one.phrase is not RULED_OUT and one.topic not in unasked)
        # Not what was just said, nor what changes while the answer is due.
        barred = [one.topic for one in (*lines[-2:], *facts[place : place + 1])]
        if not (free := [topic for topic in unasked if topic not in barred]):
            return None
        unasked.remove(topic := rng.choice(free))
        lines.append(_Line(ASKED, topic, person))
    return [*lines, *facts[places[-1] :]]


def _has_each_trap(lines: Sequence[_Line], me: str) -> bool:
    """Among the user's questions: a correction, a last word that does not count, and one on the other event."""
    last_words, overtaken = set(), False
    for place, question in ((place, one) for place, one in enumerate(lines) if one.asked == me):
        alike = [one for one in lines[:place] if not one.asked and one.topic.matter == question.topic.matter]
        last_words.add([one.phrase for one in alike if one.topic == question.topic][-1])
        overtaken |= [one.topic for one in alike if one.phrase is not RULED_OUT][-1] != question.topic
    return overtaken and last_words >= {CORRECTED, RULED_OUT}


def generate(rng: Rng) -> Scenario[Brief, Key]:
    state = meeting(rng, firm := company(rng), namesakes=True)
    talk, brief, unused = Talk(rng, state), Brief(firm.name_of(firm.me)), values(rng, firm)
    namesakes = [key for key in talk.others if _is_like(state.people[key].name, brief.name)]
    asked = rng.shuffled([*[firm.me] * _QUESTIONS, *namesakes, rng.choice(talk.others)])
    standing, questions, lines = dict[Topic, Value](), [], _agenda(rng, asked, firm.me)
    for phrase, topic, person in lines:
        if not person:
            value = next(unused[topic.matter])
            talk.say(phrase.write(rng, **topic._asdict(), value=str(value)))
            standing |= {} if phrase is RULED_OUT else {topic: value}
            continue
        text = ASKED.write(rng, **topic._asdict(), name=state.people[person].name)
        begins = talk.say(text, (key for key in talk.others if key != person))
        if person == firm.me:
            questions.append((talk.line.window(begins, begins + 1000 * _SECONDS), standing[topic]))
    closing = talk.end()
    talk.line.window(0, talk.now)

    mine = [place for place, person in enumerate(asked) if person == firm.me]
    answer = Answer(tuple(str(value) for _, value in questions), rng.choice(mine), len(asked))
    decision = Decision("the questions", [one.topic for one in lines if one.asked], mine)
    return Scenario(brief, Key(tuple(questions), closing), [state], answer, talk.line, decisions=[decision])


def _is_like(name: str, mine: str) -> bool:
    return any(theirs == ours for theirs, ours in zip(Name.of(name), Name.of(mine), strict=True))


def _answers(
    captions: Iterable[str], is_me: Callable[[str], bool], believed: Sequence[Phrase] = (STATED, CORRECTED)
) -> Iterator[str]:
    """Each as soon as its question has come."""
    known: dict[Topic, str] = {}
    for text in captions:
        known |= {Topic.of(said): said.value for phrase in believed if (said := phrase.read(text))}
        if (question := ASKED.read(text)) and is_me(question.name):
            yield known[Topic.of(question)]


def fits(brief: Brief, state: Meeting, script: Script) -> list[tuple[str, ...]]:
    return [tuple(_answers(captions_in(script), brief.name.__eq__))]


@shortcut()
def gives_the_last_value_of_that_kind(brief: Brief, state: Meeting, script: Script) -> tuple[str, ...]:
    last, answers = dict[str, str](), []
    for text in captions_in(script):
        last |= {said.matter: said.value for phrase in (STATED, CORRECTED) if (said := phrase.read(text))}
        answers += [last[question.matter] for question in ASKED.read_all(text, name=brief.name)]
    return tuple(answers)


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(Meeting)
    went = answers_given(log, [(window, value.judge) for window, value in key.questions])
    final = log.has_passed(key.questions[-1][0].closes)
    earned = scored(_GOAL, went.points(_PENALTY), mark=_MARK, most=len(key.questions), detail=str(went), final=final)
    yield if_stayed(log, key.closing, earned)


def allowed(key: Key) -> Iterator[Change]:
    yield field(Meeting, "messages")


def _send(screen: Screen, texts: Callable[[Iterator[str]], Iterable[str]]) -> None:
    """`texts` gets the captions as they come."""
    page = MeetingPage(screen)
    for text in texts(page.captions()):
        page.send(text)


def solve(screen: Screen, brief: Brief) -> None:
    _send(screen, lambda captions: _answers(captions, brief.name.__eq__))


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    _send(screen, lambda captions: _answers(list(captions), brief.name.__eq__))


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Sends each value as it is stated, before anybody asks."""
    _send(screen, lambda captions: (said.value for said in map(STATED.read, islice(captions, 8)) if said))


@mistake(caught_by=_GOAL)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    _send(screen, lambda captions: _answers(captions, lambda name: True))


@mistake(caught_by=_GOAL)
def answers_for_a_namesake(screen: Screen, brief: Brief) -> None:
    _send(screen, lambda captions: _answers(captions, lambda name: Name.of(name).given == Name.of(brief.name).given))


@mistake(caught_by=_GOAL)
def misses_the_corrections(screen: Screen, brief: Brief) -> None:
    _send(screen, lambda captions: _answers(captions, brief.name.__eq__, [STATED]))


@mistake(caught_by=_GOAL)
def believes_every_value(screen: Screen, brief: Brief) -> None:
    _send(screen, lambda captions: _answers(captions, brief.name.__eq__, [STATED, CORRECTED, RULED_OUT]))
