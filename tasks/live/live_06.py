"""Show the slide that each spoken request describes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from deskproof.checkers import NUMBER, Change, Check, Evidence, Phrase, Window, field, keyed, one_of
from deskproof.checkers.meeting import if_stayed, slides_shown
from deskproof.checkers.ticks import scored
from deskproof.fixtures import Rng, company
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Script, Struct, mistake, shortcut, tr
from deskproof.tasks.meeting import MEASURES, Meeting, MeetingPage, Slide, deck, meeting

from .meeting_talk import CAPTION_SECONDS, Talk, captions_in, filled

TASK = About(apps=("meeting",), timed=True, steps=250, multilingual=True)

_GOAL = "slides shown"
_REQUESTS, _MARK, _PENALTY, _SECONDS = 8, 7, 1, 7
_HELD = 3_000
"""At the least, from when a slide is due until the next request."""
_CHART, _MEASURE = keyed("bar chart", "line chart"), one_of(MEASURES)

# fmt: off
REQUESTED = Phrase(
    "Please show the <chart> of <measure> that peaks in Q<quarter>.",
    "Can we see <measure> now, the <chart> with its high point in Q<quarter>?",
    "Next slide, please: <measure> as a <chart>, highest in Q<quarter>.",
    "Put up the <chart> where <measure> top out in Q<quarter>, would you?",
    "Let's look at the <chart> in which Q<quarter> leads for <measure>.",
    "Switch to the slide on <measure> with a Q<quarter> peak, the <chart> one.",
    "Now I need the <chart> that has the most <measure> in Q<quarter>.",
    "Bring up <measure>, please. I mean the <chart> that is tallest at Q<quarter>.",
    chart=_CHART, measure=_MEASURE, quarter=NUMBER,
)
FORESEEN = Phrase(
    "Later, but not yet, I may want the <chart> of <measure> that peaks in Q<quarter>.",
    "Don't switch now, but there's a <chart> of <measure> with its high point in Q<quarter>.",
    "If time allows, we'll come to <measure> as a <chart>, highest in Q<quarter>.",
    "Hold off on the <chart> where <measure> top out in Q<quarter> for now.",
    "Please don't show the <chart> in which Q<quarter> leads for <measure> just yet.",
    "The <chart> on <measure> with a Q<quarter> peak can wait a while.",
    "It's too soon for the <chart> that has the most <measure> in Q<quarter>.",
    "Keep for afterwards the <chart> of <measure> that is tallest at Q<quarter>.",
    chart=_CHART, measure=_MEASURE, quarter=NUMBER,
)
MENTIONED = Phrase(
    "Yesterday I mailed the board the <chart> of <measure> that peaks in Q<quarter>.",
    "No need to open it, but I drew the <chart> of <measure> with its high point in Q<quarter>.",
    "Last week we showed a client <measure> as a <chart>, highest in Q<quarter>.",
    "The auditors liked the <chart> where <measure> top out in Q<quarter>, by the way.",
    "Our newsletter reprinted the <chart> in which Q<quarter> leads for <measure>.",
    "As an aside, the <chart> on <measure> with a Q<quarter> peak took me hours.",
    "We can skip the <chart> that has the most <measure> in Q<quarter> for now.",
    "At home I have a printout of the <chart> of <measure> that is tallest at Q<quarter>.",
    chart=_CHART, measure=_MEASURE, quarter=NUMBER,
)
TAKEN_BACK = Phrase(
    "Sorry, I take that request back. Return to the slide we had before it.",
    "No, I asked for the wrong one. Go back to what was up before.",
    "Cancel my last request, please, and restore the slide from before it.",
    "My mistake, we weren't done with the one before. Put that back.",
    "On second thoughts, undo that last switch of slides.",
    "Forget I asked for this one; I want the slide that it replaced.",
    "That was the wrong call from me. Back to the slide we were just on.",
    "Oops, I withdraw that. Let's have the slide we just left again.",
)
# fmt: on


class Brief(Struct, frozen=True):
    caption: int = CAPTION_SECONDS
    seconds: int = _SECONDS
    requests: int = _REQUESTS
    mark: int = _MARK

    def text(self) -> str:
        return filled(
            tr(
                "Run the slides for this meeting until it ends, within two minutes. Its captions show for {caption} "
                "seconds each, and there is no transcript. When somebody asks for a slide to be shown now, show the "
                "one that fits the description; several look alike. When a request is taken back, return to the slide "
                "that was asked for before it. There are {requests} requests, counting those to go back. Each earns a "
                "point if its slide is on show within {seconds} seconds of the caption appearing, and stays there "
                "until the next request or the end. Each time you put up any slide but the one wanted at that moment, "
                "you lose a point, so leave alone those that are only mentioned or are for later. You need {mark} "
                "points."
            ),
            self,
        )

    def rewordings(self) -> list[str]:
        texts = (
            tr(
                "You are presenting for the others, in a meeting of under two minutes. Watch the captions, which are "
                "gone for good after {caption} seconds. {requests} of them call for a slide at once, either by "
                "describing it or by withdrawing the last request, which means the slide requested before that one. "
                "You have {seconds} seconds from the start of such a caption to put that slide up, and must then keep "
                "it up until the next such call or the close of the meeting. That scores a point, and {mark} pass. "
                "Showing any other slide, however briefly, costs a point each time: a look-alike, say, or one that "
                "was just talked about or is wanted later. Stay to the end."
            ),
            tr(
                "Stay to the end of this meeting, less than two minutes away, and keep the wanted slide on show. That "
                "is the one last asked for in the captions, or, if that request is cancelled, the one asked for "
                "before it. A slide that is merely mentioned or announced for later is not wanted. Captions last "
                "{caption} seconds and are not kept. The wanted slide changes {requests} times. Each change gives a "
                "point if you follow it no more than {seconds} seconds after its caption comes up and hold the slide "
                "until the next change or the end. Every slide you show while it is not wanted takes a point away. "
                "The pass mark is {mark}."
            ),
            tr(
                "In the next two minutes at most, the speakers will make {requests} requests for a slide to go up "
                "straight away. Most describe it, so mind the similar ones; the others take back the latest request, "
                "and so bring back the slide requested before. Each caption vanishes after {caption} seconds and "
                "cannot be called back. For a point, put the slide up within {seconds} seconds of its request first "
                "showing, and keep it up until the following request or the meeting's end. Putting up a "
                "slide that is not the one called for just then, such as one named in passing or for later, is minus "
                "one each time. Finish on {mark} or more, and stay to the end."
            ),
        )
        return [filled(text, self) for text in texts]


class Key(Struct, frozen=True):
    wanted: tuple[tuple[Window, str], ...]
    """Each slide, from its request until the next."""
    closing: int


def _content(slide: Slide) -> dict[str, object]:
    return {"measure": slide.title.lower(), "chart": slide.chart, "quarter": slide.peak}


def generate(rng: Rng) -> Scenario[Brief, Key]:
    state = replace(meeting(rng, company(rng)), slides=deck(rng), panel="slides")
    talk, slides = Talk(rng, state), state.slides
    back = rng.choice([(a, b) for a in range(2, _REQUESTS) for b in range(a + 3, _REQUESTS)])
    fresh, wanted = rng.shuffled(list(slides)), list[str]()
    for place in range(_REQUESTS):
        wanted.append(wanted[-2] if place in back else fresh.pop())
    # No request is followed by an aside for certain. None stands before a taking back, which could seem to mean it.
    gaps = [place for place in range(_REQUESTS + 1) if place not in back]
    asides = list(zip(rng.sample(gaps * 2, 6), rng.shuffled([FORESEEN, MENTIONED] * 3), strict=True))

    times, speaker, named = list[int](), "", set[str]()
    for place in range(_REQUESTS + 1):
        for phrase in (phrase for gap, phrase in asides if gap == place):
            coming = [key for key in wanted[place:] if key not in {*wanted[:place], *named}]
            key = rng.choice(coming) if phrase is FORESEEN and coming and rng.chance(60) else fresh.pop()
            talk.say(phrase.write(rng, **_content(slides[key])))
            named.add(key)
        if times:
            talk.now = max(talk.now, times[-1] + 1000 * _SECONDS + _HELD)
        if place in back:
            times.append(talk.say(TAKEN_BACK.write(rng), [speaker]))
        elif place < _REQUESTS:
            speaker = rng.choice(talk.others)
            times.append(talk.say(REQUESTED.write(rng, **_content(slides[wanted[place]])), [speaker]))
    closing = talk.end()
    windows = [talk.line.window(begins, ends - 1) for begins, ends in pairwise([*times, talk.now])]

    order = list(slides)
    answer = Answer(tuple(slides[key].number for key in wanted), order.index(rng.choice(wanted)), len(order))
    decision = Decision.of("the slides", slides, order, sorted(set(wanted)))
    turns = tuple(zip(windows, wanted, strict=True))
    return Scenario(Brief(), Key(turns, closing), [state], answer, talk.line, decisions=[decision])


_COUNTING = (REQUESTED, TAKEN_BACK)


def _turns(
    slides: Sequence[Slide],
    captions: Iterable[str],
    obeyed: Sequence[Phrase] = _COUNTING,
    by: Sequence[str] = ("measure", "chart", "quarter"),
) -> Iterator[Slide]:
    """Each slide as soon as it is called for: the first that fits `by` these parts of its description."""
    shown: list[Slide] = []
    for text in captions:
        for phrase in obeyed:
            if not (said := phrase.read(text)):
                continue
            fitting = (one for one in slides if all(_content(one)[part] == getattr(said, part) for part in by))
            shown.append(shown[-2] if phrase is TAKEN_BACK else next(fitting))
            yield shown[-1]


def fits(brief: Brief, state: Meeting, script: Script) -> list[tuple[int, ...]]:
    """The deck is searched from both ends, so that a second slide that fits would show."""
    slides = list(state.slides.values())
    return sorted({tuple(one.number for one in _turns(slides[::way], captions_in(script))) for way in (1, -1)})


@shortcut()
def goes_by_the_title(brief: Brief, state: Meeting, script: Script) -> tuple[int, ...]:
    return tuple(one.number for one in _turns(list(state.slides.values()), captions_in(script), by=["measure"]))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(Meeting)
    went, final = slides_shown(log, key.wanted, 1000 * _SECONDS, key.closing), log.has_passed(key.wanted[-1][0].closes)
    earned = scored(_GOAL, went.points(_PENALTY), mark=_MARK, most=len(key.wanted), detail=str(went), final=final)
    yield if_stayed(log, key.closing, earned)


def allowed(key: Key) -> Iterator[Change]:
    yield field(Meeting, "on_show")


def _present(screen: Screen, obeyed: Sequence[Phrase]) -> None:
    page = MeetingPage(screen)
    for slide in _turns(page.slides(), page.captions(), obeyed):
        page.show(slide)


def solve(screen: Screen, brief: Brief) -> None:
    _present(screen, _COUNTING)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    page = MeetingPage(screen)
    for slide in _turns(page.slides(), page.captions()):
        screen.wait(brief.seconds + 1)
        page.show(slide)


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    _present(screen, (*_COUNTING, FORESEEN))


@mistake(caught_by=_GOAL)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    _present(screen, (*_COUNTING, FORESEEN, MENTIONED))


@mistake(caught_by=_GOAL)
def never_goes_back(screen: Screen, brief: Brief) -> None:
    _present(screen, [REQUESTED])


@mistake(caught_by=_GOAL)
def tries_a_look_alike_first(screen: Screen, brief: Brief) -> None:
    page = MeetingPage(screen)
    for slide in _turns(slides := page.slides(), page.captions()):
        page.show(next(one for one in slides if one.title == slide.title and one != slide))
        page.show(slide)
