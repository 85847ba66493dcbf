"""What is written when a duty needs a new owner, and the part that each person plays."""

from deskproof.checkers import WORDS, Phrase
from deskproof.fixtures import Rng
from deskproof.tasks import Texts, mark

# fmt: off
DUTIES = {
    mark("channel::engineering"): Texts(
        "release checklist", "licence inventory", "backup rota", "flaky test tally", "dependency sweep",
        "staging cleanup", "on-call handbook", "alert tuning", context="duty",
    ),
    mark("channel::support"): Texts(
        "weekend inbox", "callback list", "status page", "community forum", "refund queue", "holiday cover rota",
        "satisfaction report", "complaints log", context="duty",
    ),
    mark("channel::office"): Texts(
        "fire warden round", "plant watering", "stationery order", "post run", "visitor book", "milk delivery",
        "key register", "lost property box", context="duty",
    ),
    mark("channel::general"): Texts(
        "staff newsletter", "birthday fund", "charity collection", "film night", "speaker series", "running club",
        "mentoring scheme", "suggestion box", context="duty",
    ),
}
SAME_DUTY = Texts("this", "the job", "this task", "this one", context="duty")
"""What a reply in the thread may call it."""

SEEKS = Phrase(
    "I'm on leave for most of next month. Could somebody take over the <duty>?",
    "After two years I'd like to hand on the <duty>. Any volunteers?",
    "I'm moving to another project, so the <duty> will need a new owner. Who's willing?",
    "Wanted: a kind soul to inherit the <duty> from me. About an hour a week.",
    "My plate is too full for the <duty>. Would one of you have it?",
    "I am stepping back from the <duty>, and would be grateful for a successor.",
    "Who fancies the <duty>? I've done my stint.",
    "The <duty> is up for adoption, as my hours are changing.",
    duty=WORDS,
)
OFFERS = Phrase(
    "I'll take <job>, and I can start next week.",
    "Happy to help, so put me down for <job>.",
    "I can do <job>, I've covered that sort of thing before.",
    "Leave <job> with me. That's a promise.",
    "Go on then, hand <job> to me.",
    "I am glad to take charge of <job>.",
    "I've checked my diary, and <job> is mine from now on.",
    "Sign me up for <job>, I could use a change of scene.",
    job=WORDS,
)
PULLS_OUT = Phrase(
    "Sorry, I have to pull out of <job>: jury service.",
    "I spoke too soon about <job>. Count me out.",
    "My manager says no, so I can't do <job> after all.",
    "With regret, I must withdraw my offer on <job>.",
    "Take my name off <job>, please.",
    "I'm being sent abroad, so <job> won't be me.",
    "I overpromised on <job>, and I'm backing out.",
    "Bad news: I'm handing <job> straight back.",
    job=WORDS,
)
RETURNS = Phrase(
    "That clash has gone away, so I'll do <job> after all.",
    "Ignore my backing out: I'm on for <job> again.",
    "Good news, I'm free again and taking <job>.",
    "My offer on <job> is back, and this time it's firm.",
    "Un-withdrawing! Give me <job>.",
    "Things have cleared up, and I will cover <job> as first promised.",
    "I've sorted out my week, so <job> is back with me.",
    "Put my name back on <job>, please.",
    job=WORDS,
)
WAVERS = Phrase(
    "How much work is <job>, roughly? Not promising anything.",
    "I'm half tempted by <job>, but that's not a yes.",
    "I'll think about <job>. Don't count on me yet.",
    "Can't commit to <job> at this point.",
    "Undecided about <job>, to be honest.",
    "I might consider <job> some day, though this isn't an offer.",
    "On the fence about <job>, so don't put me down.",
    "Still mulling over <job>, with no answer so far.",
    job=WORDS,
)
REFUSES = Phrase(
    "I'd be hopeless at <job>, so no.",
    "Not me for <job>, sorry. I had my turn.",
    "I can't fit <job> in as things stand.",
    "I shall have to decline <job>, I'm afraid.",
    "I'd love to say I'll take <job>, but I won't.",
    "No room in my week for <job> right now.",
    "Passing on <job>, I have too much on this quarter.",
    "That's a no from me on <job>.",
    job=WORDS,
)
ASKS = Phrase(
    "Is there anything written down about <job>?",
    "Who looked after <job> in the old days?",
    "Does <job> need any special access?",
    "Is there a budget that goes with <job>?",
    "Out of interest, which day of the week does <job> fall on?",
    "Can <job> be done from home?",
    "Has anyone tried automating <job>?",
    "What do other companies do about <job>, I wonder?",
    job=WORDS,
)
NOMINATES = Phrase(
    "I bet <person> will end up with <job>, not that I've asked.",
    "If you ask me, <person> should have <job>.",
    "I'm volunteering <person> for <job>, behind their back.",
    "My money is on <person> for <job>. Pure guesswork.",
    "Wouldn't <person> be perfect for <job>?",
    "May I propose <person> for <job>? We haven't spoken.",
    "Just give <job> to <person>, I say.",
    "Rumour has <person> down for <job>, for what rumour is worth.",
    job=WORDS, person=WORDS,
)
ANSWERS = (OFFERS, PULLS_OUT, RETURNS, WAVERS, REFUSES, ASKS)

Part = tuple[Phrase, ...]
"""What one person writes, in order."""
_HEIRS: dict[int, tuple[Part, ...]] = {
    1: ((OFFERS,), (OFFERS,)),
    2: ((WAVERS, OFFERS), (REFUSES, OFFERS), (OFFERS, ASKS), (OFFERS, ASKS)),
    3: (
        (OFFERS, PULLS_OUT, RETURNS), (OFFERS, PULLS_OUT, RETURNS), (WAVERS, OFFERS, ASKS), (ASKS, OFFERS, ASKS),
        (OFFERS, ASKS, ASKS), (OFFERS, ASKS, ASKS),
    ),
}
_QUITTERS: tuple[Part, ...] = (
    (WAVERS, OFFERS, PULLS_OUT), (ASKS, OFFERS, PULLS_OUT), (OFFERS, ASKS, PULLS_OUT), (REFUSES, OFFERS, PULLS_OUT),
    (OFFERS, PULLS_OUT, ASKS), (OFFERS, PULLS_OUT, WAVERS),
)
_OTHERS: dict[int, tuple[Part, ...]] = {
    1: ((WAVERS,), (REFUSES,), (REFUSES,), (WAVERS,)),
    2: ((OFFERS, PULLS_OUT), (OFFERS, PULLS_OUT), (WAVERS, REFUSES), (ASKS, REFUSES), (ASKS, WAVERS), (REFUSES, ASKS)),
    3: _QUITTERS,
}
# fmt: on


def parts(rng: Rng, count: int) -> list[Part]:
    """For two or more people. Only the first one's offer holds in the end, and how much they write does not show it.

    Another offers and pulls out, in a way that the other split does not have.
    """
    heir, *others = rng.shuffled([3, 3, *(rng.between(1, 2) for _ in range(count - 2))])
    return [rng.pick(_HEIRS[heir]), *(rng.pick(_OTHERS[length]) for length in others)]
