"""What is written in chat about when to meet. The agent types a topic again, so the English ones are ASCII."""

from deskproof.checkers import DAY, NUMBER, TIME, WORDS, Phrase, one_of
from deskproof.checkers.slots import Slot
from deskproof.fixtures import Story
from deskproof.tasks import Texts, tr, tr_pattern

When = tuple[str, int]
"""A day, and the minutes since its midnight."""


def _written(when: When) -> str:
    return tr("when::{day} at {time}", day=DAY.write(when[0]), time=TIME.write(when[1]))


def _when_in(text: str) -> When:
    found = tr_pattern("when::{day} at {time}", time=TIME.expression()).match(text)
    assert found
    return DAY.read(found["day"]), TIME.read(found["time"])


_WHEN = Slot[When](
    _written,
    lambda text, when: text == _written(when).casefold(),
    lambda: tr("when::{day} at {time}", day=DAY.expression(), time=TIME.expression()),
    _when_in,
    (DAY.example, TIME.example),
)

# fmt: off
TOPICS = Texts(
    "rollback plan", "cutover schedule", "migration checklist", "risk register", "pilot feedback", "training outline",
    "support rota", "survey answers", "vendor shortlist", "audit findings", "staffing forecast", "escalation paths",
    "archiving policy", "translation backlog", "warranty wording", "capacity estimates",
    context="meeting topic",
)
SAME_MEETING = Texts("our meeting", "our session", "this meeting", "this get-together", context="meeting")
OPENS = Phrase(
    "We ought to go through the <topic> together, for <minutes> minutes. I'll set the time.",
    "The <topic> won't get settled over chat, so I'm calling a meeting of <minutes> minutes.",
    "Who wants in on <minutes> minutes about the <topic>? Date to follow from me.",
    "I would like to convene a review of the <topic>, lasting <minutes> minutes.",
    "Time we sat down with the <topic>. It will take <minutes> minutes, and I'll say when.",
    "Let's get round a table for <minutes> minutes and sort out the <topic>.",
    "Meeting wanted: <topic>, <minutes> minutes. Reply here if it concerns you.",
    "I'm arranging <minutes> minutes for us to talk over the <topic>; watch this space.",
    topic=one_of(TOPICS), minutes=NUMBER,
)
JOINS = Texts(
    "Count me in.", "I'd like to be there.", "Good idea, I have {a few|some} questions.", "Yes please, it's overdue.",
    "I'll come, and bring {my notes|the figures}.", "Put me on the list{|, please}.",
    "Happy to join, as it touches my work.", "I have {opinions|a lot to say} on this, so include me.",
    "About time! I'm in.", "Glad that somebody is picking this up. I'll attend.",
)
# The wordings that name a time are of much the same length, whether or not it holds.
TIMING = Story(
    "when",
    states=Phrase(
        "After some thought I've settled on <when> for <meeting>.",
        "That's decided, then: we will hold <meeting> on <when>.",
        "Diaries out, everybody: <meeting> is going to be on <when>.",
        "Right, <when> it is for <meeting>, so make a note.",
        "Please keep <when> free, as that is when we have <meeting>.",
        "The slot that I have chosen for <meeting> is <when>.",
        "I look forward to seeing you on <when> for <meeting>.",
        "Having compared calendars, I'm fixing <meeting> for <when>.",
        meeting=WORDS, when=_WHEN,
    ),
    corrects=Phrase(
        "Something has come up, so I'm moving <meeting> to <when>.",
        "Change of plan: <meeting> now takes place on <when>.",
        "Scratch that, we'll do <meeting> on <when> instead.",
        "I was looking at the wrong week. For <meeting>, read <when>.",
        "With my apologies, <meeting> is rescheduled for <when>.",
        "I had double-booked myself, which puts <meeting> on <when>.",
        "Here is a new time for <meeting>, replacing the old: <when>.",
        "Cross out what I gave for <meeting>, and write <when>.",
        meeting=WORDS, when=_WHEN,
    ),
    withdraws=Phrase(
        "Ignore my latest move of <meeting>: the time that it replaced holds after all.",
        "I take back my last change to <meeting>, so we return to the slot that it replaced.",
        "False alarm, please undo my last rescheduling of <meeting>.",
        "My clash has gone away, and <meeting> goes back to where it was before I last moved it.",
        "Forget that I shifted <meeting> that last time; it's back to what it was just before.",
        "I withdraw my newest time for <meeting>, in favour of the one that it overrode.",
        "My most recent change to <meeting> was a mistake. Go by the time that it superseded.",
        "The last switch that I made to <meeting> is off, and what it displaced is on again.",
        meeting=WORDS,
    ),
    mentions=Phrase(
        "Unrelated to <meeting>: I'm at the dentist on <when>.",
        "I see the auditors on <when>, so no good for <meeting>.",
        "Apart from <meeting>, I have a customer call on <when>.",
        "Don't confuse <meeting> with my talk on <when>.",
        "A pity that <when> is taken, and so out for <meeting>.",
        "I did think of <when> for <meeting>, but ruled it out.",
        "My interview panel on <when> has no bearing on <meeting>.",
        "Separately from <meeting>, I have visitors on <when>.",
        meeting=WORDS, when=_WHEN,
    ),
    remarks=Phrase(
        "I'll bring {printouts|biscuits} to <meeting>.",
        "Somebody should take notes at <meeting>.",
        "No slides for <meeting>, I hope.",
        "I'm collecting questions for <meeting>, so send me yours.",
        "It would help to read the background before <meeting>.",
        "Let's leave <meeting> with a list of who does what.",
        "Could we keep <meeting> to the one subject?",
        "I have started a page of points for <meeting>.",
        meeting=WORDS,
    ),
    meddles=Phrase(
        "Could we have <meeting> on <when> instead?",
        "For me, <when> would be a better time for <meeting>.",
        "I vote for moving <meeting> to <when>.",
        "How about <when> for <meeting>? Not my call, of course.",
        "I've pencilled in <when> for <meeting>, though nobody asked me to.",
        "If it were up to me, <meeting> would be on <when>.",
        "Let's make it <when> for <meeting>, I say.",
        "My suggestion for <meeting> is <when>.",
        meeting=WORDS, when=_WHEN,
    ),
)
# fmt: on
