"""What is said in chat about the figures of an incident."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from deskproof.checkers import NUMBER, REFERENCE, WORDS, Phrase, one_of
from deskproof.fixtures import Rng
from deskproof.fixtures.casetracker.incidents import LABELS
from deskproof.tasks import LazyText, Texts

_LABEL = one_of(LABELS)
_AND = LazyText("between figures:: and ")

# fmt: off
ASKED = Texts(
    "Who is keeping count for <case>?", "Does anybody have numbers on <case> yet?",
    "<Other> wants to know how big <case> is. {Anyone|Who can say}?", "How bad is <case> {by now|this <daypart>}?",
    "<Customer> are asking about <case>. Do we know the scale?", "I can't tell how far <case> has spread. Can you?",
    "The figures in <case> look {stale|old} to me.", "Is somebody measuring the damage from <case>?",
)
CHATTER = Texts(
    "{Thanks|Thank you} for keeping us posted.", "Shout if you need another pair of {hands|eyes}.",
    "<Customer> have just {rung|written} about this.", "I'll pass all this on to <other>.",
    "Could we go over it in <room> on <weekday>?", "What a {start to the day|<daypart>}.",
    "I've put <project> aside until this is over.", "The <workers> at <customer> have noticed, sadly.",
    "Has anybody told <other>?", "{Following|Reading} along from another meeting.",
)
TAKEN_ON = Phrase(
    "I am counting for <case>. Figures to follow here.",
    "Leave the numbers for <case> to me, and watch this channel.",
    "I have the logs for <case> open, and will report as I go.",
    "On it. Whatever I post next is about <case>.",
    "<Case> is mine. Tallies coming shortly.",
    "I shall be posting the totals for <case> below.",
    "Give me a moment, I'm adding up <case> now.",
    "Running the queries for <case> as we speak.",
    case=REFERENCE,
)
FIGURE = Phrase(
    "<label> at <count>", "<count> <label>",
    "<count> for <label>", "<label> standing at <count>",
    "<count> <label> in all", "a total of <count> <label>",
    "<label> totalling <count>", "<label> = <count>",
    label=_LABEL, count=NUMBER,
)
CONFIRMED = Phrase(
    "Confirmed {just now|a moment ago}, straight from the logs: <figures>.",
    "I can now confirm <figures>, as of this minute.",
    "No more guessing, I have verified it: <figures>.",
    "<Figures>. That is checked and certain, so it can go in the case.",
    "The count is done and double-checked, and it gives <figures>.",
    "Here is a firm one, verified against the database: <figures>.",
    "<Figures>, and yes, that's definite. Please record it.",
    "It took a while, but this much is now beyond doubt: <figures>.",
    "For the record, and fully checked: we have <figures>.",
    "Was unsure, am sure now. Put down <figures>.",
    figures=WORDS,
)
CORRECTED = Phrase(
    "A correction, and this one is confirmed: <figures>.",
    "I must correct what I confirmed. The verified result is <figures>.",
    "Sorry, I miscounted. Checked twice, the correction is <figures>.",
    "Correction after a full recount, and definite: <figures>.",
    "My query had a bug, so here is a verified correction: <figures>.",
    "Oops, wrong column. The correction, properly checked: <figures>.",
    "Please correct the case, since I am now certain of <figures>.",
    "I hereby correct my earlier result, and confirm <figures>.",
    figures=WORDS,
)
WITHDRAWN = Phrase(
    "Confirmed: my correction to “<label>” was wrong, and the number it replaced holds.",
    "I withdraw my correction of “<label>”. The number that it replaced is verified.",
    "Undo my correction for “<label>”: what it replaced was right, for certain.",
    "Checked again, and “<label>” needed no correction. Put back what it replaced.",
    "I take back my correction to “<label>”. What it overwrote is definitely right.",
    "That correction of “<label>” was a false alarm. I confirm the count it overrode.",
    "Having verified “<label>”, I cancel my correction. Restore what it replaced.",
    "Scrap the correction on “<label>”; the one it superseded is right, no doubt.",
    label=_LABEL,
)
EARLY = Phrase(
    "Not confirmed yet, but {it looks like|I seem to have} <figures>.",
    "I have yet to confirm this, but the dashboard hints at <figures>.",
    "A rough count, which I still have to verify, gives <figures>.",
    "<Figures>. That is unchecked, so don't rely on it for now.",
    "<Figures>, if my first pass is right. It may well not be.",
    "Going by a small sample only, we might have <figures>.",
    "Provisionally, and pending a proper look at the logs: <figures>.",
    "Half the servers have yet to answer, so just a guess: <figures>.",
    figures=WORDS,
)
FORECAST = Phrase(
    "My guess for the end of the day, for what it's worth, is <figures>.",
    "If this goes on until lunch, we could be looking at <figures>.",
    "I dread having to confirm <figures> by tonight. We'll see.",
    "Worst case, should the fix not hold, I'd expect <figures>.",
    "At this rate, tomorrow may well bring <figures>.",
    "Pure speculation, but I bet we finish the week with <figures>.",
    "For planning only, let us suppose that it ends with <figures>.",
    "It would not surprise me to see <figures> later on.",
    figures=WORDS,
)
PAST = Phrase(
    "For comparison, last year's incident had <figures>, confirmed.",
    "The previous outage, not this one, ended with a verified result: <figures>.",
    "Our drill last month, which was make-believe, used <figures>.",
    "Just for scale: the old system once reached <figures>.",
    "I looked up the last time this happened. Back then it was <figures>.",
    "A rival had the same trouble last winter, and confirmed <figures>.",
    "On the test system, nothing to do with this case, I got <figures>.",
    "The worst day we had before this one closed with <figures>.",
    figures=WORDS,
)
# fmt: on
FIRM = (CONFIRMED, CORRECTED, WITHDRAWN)
LOOSE = (EARLY, FORECAST, PAST)


def worded(rng: Rng, phrase: Phrase, figures: Mapping[str, int]) -> str:
    if phrase is WITHDRAWN:
        return phrase.write(rng, label=next(iter(figures)).lower())
    # Forks of one name draw alike, so two figures in a sentence are worded in the same way.
    parts = (FIGURE.write(rng.fork(str(figures)), label=label.lower(), count=count) for label, count in figures.items())
    return phrase.write(rng, figures=str(_AND).join(parts))


def changes(texts: Iterable[str], phrases: Sequence[Phrase]) -> Iterator[dict[str, int]]:
    """For each text that has one of the phrases, the figures that it gives. A withdrawal gives the one from before."""
    given: dict[str, list[int]] = {}
    for text in texts:
        said = next((said for phrase in phrases if (said := phrase.read(text))), None)
        if said and WITHDRAWN.read(text):
            yield {said.label: given[said.label][-2]}
        elif said:
            parts = said.figures.lower().split(str(_AND))
            figures = {one.label: one.count for one in map(FIGURE.read, parts) if one}
            for label, count in figures.items():
                given.setdefault(label, []).append(count)
            yield figures
