"""What is written about the testing of a fix. Good and bad news have much the same words, and much the same length."""

from deskproof.checkers import Phrase
from deskproof.tasks import Texts

PASSED = Phrase(
    "Verified on staging by following the customer's steps.",
    "I could make it fail on the old build, and can't on the new one, so it passes.",
    "Tried it with a copy of their account, and it behaves. Signed off.",
    "No sign of the fault in any of the three browsers. The fix is verified.",
    "Couldn't break it, however hard I tried. That's a pass.",
    "Test result: the defect no longer occurs, and the fix is accepted.",
    "Nothing fails any more, so this one is good to go.",
    "Works a treat on staging. Thumbs up from me.",
)
FAILED = Phrase(
    "Not verified: the customer's steps still give the fault.",
    "It goes wrong on the new build just as on the old one, so it doesn't pass.",
    "Tried it with a copy of their account, and it misbehaves. No sign-off.",
    "I have verified that the fault is still there in all three browsers.",
    "Broke it again within a minute of trying. That's a fail.",
    "Test result: the defect continues to occur, and the fix is rejected.",
    "Works for one branch but not for two, so no good yet.",
    "Still broken on staging. Thumbs down from me.",
)
UNTESTED = Phrase(
    "I can't get this verified until I have a test account.",
    "Staging was down when I tried, so I have neither a pass nor a fail to report.",
    "Haven't got to this one yet, though it's next on my list to sign off.",
    "To be verified once the three browsers have been installed for me.",
    "I began the run, but was called away before any result.",
    "Test result: none, since the necessary data was not available.",
    "It may well be good to go, but I haven't tried it.",
    "No time for this one today. Bear with me.",
)
PASSED_AT_LAST = Phrase(
    "Ran everything again, and it holds up. Verified this time.",
    "My failure came from stale data: with a fresh copy the fault is gone, so it passes.",
    "No need for reopening after all, as the retest is clean. Signed off.",
    "Contrary to my earlier finding, the fix proves sound and is approved.",
    "I had been on the wrong build. On the right one it passes.",
    "Had another go, and the trouble has vanished. All clear from me.",
    "Last night's full run was green, so I'm changing my verdict to a pass.",
    "I was too gloomy: tried afresh, it's properly fixed.",
)
REOPENED = Phrase(
    "Ran everything again, and it fell over. Not verified now.",
    "My pass came from stale data: with a fresh copy the fault is back, so it fails.",
    "Reopening after all, as the retest shows the fault. No sign-off.",
    "Contrary to my earlier finding, the fix proves unsound and is refused.",
    "I had been on the wrong build. On the right one it fails.",
    "Had another go, and the trouble has returned. Hold this one back.",
    "Last night's full run was red, so I'm changing my verdict to a fail.",
    "I spoke too soon: on a second look it isn't fixed.",
)
WITHDRAWN = Phrase(
    "My last result was meant for another case. What I wrote before it still holds.",
    "Please disregard my latest verdict, which I pasted into the wrong tab. The position is as it was before.",
    "I take back my most recent result, as that run was invalid. We're back where we were before it.",
    "The finding that I last recorded here is void, and my previous entry applies.",
    "Oops, wrong case! Strike my last result, and go by what I said earlier.",
    "That newest verdict of mine belongs to a different ticket, so nothing has changed here since the one before.",
    "Ignore the last result that I posted: I misread the case number. My word before that stands.",
    "I mixed up two test logs. Undo my latest result, and keep what came before it.",
)
# fmt: off
NEW_BUILDS = Texts(
    "I've tidied the change a little, and staging has build <number> now.",
    "There's a newer build on staging, if you'd {have|take} another look.",
    "Rebased this on <project> and deployed it {again|afresh}.",
    "<Other> asked for a small rewrite, which {is in|went into} build <number>.",
)
ASIDES = Texts(
    "{Noted|Written down} for the release notes.",
    "The customer {rang|wrote} to ask how this is going.",
    "Thanks for keeping {us|me} posted.",
    "I'll bring this up with <other> on <weekday>.",
    "The help article will need {a new picture|an extra line} at some point.",
    "{Following|Watching} this one, as it touches <project>.",
    "Sales would like to {hear|know} when this ships.",
    "We had something similar <few> months ago.",
)
# fmt: on
