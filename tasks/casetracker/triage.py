"""What is written in a policy for triage, and in the comments below it."""

from deskproof.checkers import WORDS, Phrase, keyed, one_of
from deskproof.fixtures import Story
from deskproof.fixtures.casetracker.issues import AREAS
from deskproof.tasks import Texts
from deskproof.tasks.casetracker import Priority

PRIORITIES: tuple[Priority, ...] = ("Urgent", "High", "Normal", "Low")
_LABEL, _PRIORITY = one_of(AREAS), keyed(*PRIORITIES)

# fmt: off
TITLES = Texts(
    "Triage policy", "Who gets which case", "How we triage", "Sorting the new cases", "Rules for triage",
    "Routing guide for support",
)
PREFACES = Texts(
    "Every new case gets a priority and an owner{| before anybody works on it}.",
    "This is how we {share out|divide} what customers send to <us>.",
    "{Go|Work} through the new cases like this.",
    "Whoever is on the desk {should apply|applies} the following.",
    "I wrote this down after our {meeting|talk} in <room>.",
    "To save asking me {each|every} time, here is the scheme.",
)
ENDINGS = Texts(
    "For any other label, {ask me|come and find me}.",
    "Labels that aren't listed {can wait for me|are for me to decide}.",
    "The status stays New until the owner {starts work|makes a start}.",
    "Owners move the status on themselves, so {leave it be|don't touch it}.",
    "There's no need to tell the customer {at this stage|yet}.",
    "We look at this scheme again every <few> months.",
)
EXCEPTION = Phrase(
    "While their contract is being renewed, anything reported by someone at <firm> is <priority> and goes to <owner>, "
    "whatever its label.",
    "No rule for a label applies to <firm>: their cases are all <priority>, and <owner> has them.",
    "<Owner> looks after <firm> personally, so give them every case from there as <priority>, regardless of label.",
    "If the reporter works for <firm>, never mind the label: it's <priority>, for <owner>.",
    "Cases from <firm> bypass the labels altogether. Make them <priority> and hand them to <owner>.",
    "Under our agreement with <firm>, all that they raise shall be <priority> and owned by <owner>, however labelled.",
    "Overriding any label: from <firm> means <priority>, with <owner>.",
    "We promised <firm> a single contact, so their cases go to <owner> as <priority>, whatever the label.",
    firm=WORDS, priority=_PRIORITY, owner=WORDS,
)
RULE = Story(
    "owner",
    states=Phrase(
        "Label <label>: <priority>, to <owner>.",
        "Anything that comes in tagged <label> is <priority>, and <owner> takes it on.",
        "Cases that carry the label <label> go straight to <owner>, and count as <priority>.",
        "For <label>, set <priority> and assign <owner>.",
        "<Owner> owns whatever is marked <label>, and its priority is <priority>.",
        "Where the label is <label>, the priority shall be <priority> and the owner <owner>.",
        "Got one under <label>? That makes it <priority>, and a job for <owner>.",
        "The <label> queue belongs to <owner>, and all in it is <priority>.",
        label=_LABEL, priority=_PRIORITY, owner=WORDS,
    ),
    corrects=Phrase(
        "A change for <label>: now <priority>, to <owner>.",
        "In place of what was set for <label>, use <priority> and <owner>.",
        "The workload has shifted, so <label> cases become <priority>, with <owner>.",
        "New plan for <label>: <owner> gets them, as <priority>.",
        "Scratch the line on <label>. Make it <priority>, for <owner>.",
        "The entry for <label> is hereby amended to <priority>, owned by <owner>.",
        "I'm moving <label> over to <owner>, and its priority is to be <priority>.",
        "With immediate effect, <label> cases are <priority> and belong to <owner>.",
        label=_LABEL, priority=_PRIORITY, owner=WORDS,
    ),
    withdraws=Phrase(
        "Ignore my latest change for <label>: what held just before it holds again.",
        "I take back my last amendment on <label>, so we return to the rule that it replaced.",
        "My most recent switch for <label> is off, and the arrangement before it is back.",
        "False alarm on <label>: undo the last change that I made there.",
        "I was too hasty with my last word on who gets <label>. Go by the rule as it was just before.",
        "My newest revision for <label> is revoked, and its predecessor restored.",
        "Forget that I altered <label> that last time; it's as it was just before.",
        "The last reshuffle of <label> that I announced is cancelled, which leaves the previous one in force.",
        label=_LABEL,
    ),
    mentions=Phrase(
        "Last year, not now, <label> was <priority>, for <owner>.",
        "We never did try <label> as <priority> under <owner>.",
        "Next year, though not before, <label> may become <priority> with <owner>.",
        "The old wiki, now obsolete, lists <label> cases as <priority>, for <owner>.",
        "I said no to <priority> and <owner> for <label>.",
        "In a dry run, never for real, <label> cases were <priority> and went to <owner>.",
        "Had we hired more people, <label> would have been <priority>, for <owner>.",
        "The consultants wanted <owner> on <label> at <priority>, which we declined.",
        label=_LABEL, priority=_PRIORITY, owner=WORDS,
    ),
    remarks=Phrase(
        "We've had more <label> cases than usual this month.",
        "Things have been fairly quiet under <label> lately.",
        "The help pages on <label> could do with a refresh.",
        "Screenshots are a great help with <label> cases.",
        "I'll bring the <label> figures to the next review.",
        "Customers seem pleased with our answers on <label>.",
        "There's a training session on <label> coming up.",
        "A chart of the <label> backlog is on the wall now.",
        label=_LABEL,
    ),
)
# fmt: on
