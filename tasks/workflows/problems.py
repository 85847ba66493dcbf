"""What customers write about a job that ends in an error. The agent types a subject again: English ones are ASCII."""

from deskproof.checkers import NUMBER, REFERENCE, Phrase, one_of
from deskproof.fixtures import Story
from deskproof.tasks import Texts

# fmt: off
JOBS = Texts(
    "firmware upgrade", "meter reading", "stock count", "factory reset", "licence transfer", "battery check",
    "remote wipe", "shift import", "calibration run", "card enrolment", "clock sync", "ledger handoff",
    "device self-test", "headset pairing", "year-end rollover", "keypad setup", "archive restore", "tariff download",
    "route planning", "signature capture", "template merge", "voicemail transcription", "thermostat linking",
    "catalogue rebuild", "door log upload", "tablet activation", "mailing preview", "screen mirroring",
    context="failing job",
)
"""None is a subject of the tracker's everyday cases."""
_JOB = one_of(JOBS)

SUBJECT = Phrase(
    "<Job> {fails|stops|breaks off} with an error",
    "Can't {finish|complete} the <job>",
    "{Trouble|A snag} with our <job>",
    "<Job> {keeps giving up|gets stuck}",
    "No luck with the <job>",
    "Our <job> {won't go through|is refused}",
    "Help, please: <job>",
    "Something is wrong in the <job>",
    job=_JOB,
)
REPORTS = Texts(
    "Our <workers> start the <job>, and {halfway through|near the end} it stops with a red box.",
    "Each attempt at the <job> ends {on an error page|in an error}. We have tried <few> times, from our <site>.",
    "Since the weekend nobody at the <site> can get the <job> to {finish|run}.",
    "The <job> {hangs|spins} for <few> minutes and is then abandoned, which holds up our <workers>.",
    "We have tried the <job> on <few> different machines, and it {fails|falls over} on all of them.",
    "I regret to report that the <job> {aborts|is rejected} whenever <customer> attempt it.",
    "That <job> of yours has {packed up|died on us}, and the <workers> are back to pen and paper.",
    "Something {interrupts|kills} the <job> just before it's done, every single time.",
)
OLD_CASE = Phrase(
    "I don't think it has anything to do with <case>.",
    "You helped us with <case>, so I'm hoping for the same again.",
    "This is not <case> come back.",
    "Our earlier ticket, <case>, was a different matter.",
    "It looks nothing like <case>, which you have closed.",
    "Please don't mix it up with <case>.",
    "If you need our details, they are on <case>.",
    "At least <case> is behind us.",
    case=REFERENCE,
)
OTHER_SUBJECTS = Texts(
    "Further to my mail", "A postscript", "One more detail", "For your engineers", "News from the <site>",
    "While I think of it", "In case it helps", "An addition from <customer>",
)
LEAD_INS = Texts(
    "This is about the <job>.", "A word on the <job> problem.", "Back to the <job> for a moment.",
    "Regarding the failing <job>:", "On the subject of the <job>:", "I'm writing because of the <job>.",
)
"""Before what is said outside the problem's own thread."""
ASIDES = Texts(
    "Not about this case, but about the <job>:", "Wrong ticket, I know; this concerns the <job>.",
    "Borrowing this old case for a note on the <job>.", "A separate matter from the above, namely the <job>:",
)
"""Likewise, in a comment on an old case."""
CODE = Story(
    "code",
    states=Phrase(
        "The small print at the foot of the page says error E<code>.",
        "We get the error code E<code> each time.",
        "If it helps, the screen shows E<code> when it happens.",
        "The message that comes up is numbered E<code>.",
        "All it tells us is E<code>, whatever that means.",
        "For your records, the failure is reported as E<code>.",
        "It ends on E<code>, in red.",
        "I copied this from the box that pops up: E<code>.",
        code=NUMBER,
    ),
    corrects=Phrase(
        "Sorry, I misread the screen. The code is E<code>.",
        "Please strike out the code that I gave you, and put E<code> in its place.",
        "With my glasses on, it turns out to say E<code> instead.",
        "I had been looking at the wrong screenshot; ours is really E<code>.",
        "Scratch that: E<code> is what we get.",
        "My note of the error was mistaken, and should have read E<code>.",
        "Having run it again, I must amend my report to E<code>.",
        "Make that E<code>, not what I told you.",
        code=NUMBER,
    ),
    # It names the job, since the writer may have corrected the code of another in the meantime.
    withdraws=Phrase(
        "Ignore my latest correction for the <job>: the code that it replaced was right after all.",
        "I take back my last change of code for the <job>, so we return to the one that it replaced.",
        "My most recent amendment on the <job> was itself a slip. Go by the number that it superseded.",
        "False alarm, please undo my last correction about the <job>.",
        "I withdraw my newest revision for the <job>, and stand by what it overrode.",
        "Forget that I changed the number for the <job> that last time; it's back to what it was just before.",
        "My last correction on the <job> belonged to another fault, and what it replaced still holds.",
        "Kindly disregard my latest correction concerning the <job>, as the code it displaced is the true one.",
        job=_JOB,
    ),
    mentions=Phrase(
        "Last year we had error E<code>, but that was something else.",
        "Your help pages describe E<code>, which is not what we see.",
        "Our printer once gave E<code>, though I doubt that is related.",
        "A firm next door gets error E<code> for a different fault.",
        "At least it isn't E<code>, which I hear is serious.",
        "The old system, long gone, used to show E<code> on Mondays.",
        "Somebody on a forum asks about code E<code>; theirs is another problem.",
        "I can rule out E<code>, in case you were wondering.",
        code=NUMBER,
    ),
    remarks=Phrase(
        "It happened again {today|just now}.",
        "Restarting {the machine|everything} made no difference.",
        "A different browser didn't help.",
        "You are welcome to connect and watch it go wrong.",
        "It is the same for every one of our accounts.",
        "We haven't installed anything lately.",
        "Is there any news on this?",
        "Our network people say that all is well at their end.",
    ),
    meddles=Phrase(
        "I think the code should be E<code>.",
        "From memory, the error was E<code>.",
        "Surely that is E<code>? It usually is.",
        "I would put it down as E<code> myself.",
        "Correction, if I may butt in: E<code>.",
        "Going by the description, it must really be E<code>.",
        "I heard second hand that it says E<code>.",
        "My bet is that the right number is E<code>.",
        code=NUMBER,
    ),
)
# fmt: on
