"""What is written in chat about whether the fix for a case is part of the release."""

from deskproof.checkers import REFERENCE, Phrase
from deskproof.tasks import Texts

# fmt: off
SHIPS = Phrase(
    "The fix for <case> is in the release.",
    "Case <case> is part of this release.",
    "Case <case> made the cut.",
    "We are shipping <case> this time.",
    "I can confirm that the release build contains <case>.",
    "Case <case>: on board for this one.",
    "Customers get the change for <case> with this version.",
    "The patch for <case> goes out with the rest.",
    "Green light for <case>, it's included.",
    "Count <case> among the things that we deliver now.",
    case=REFERENCE,
)
HELD = Phrase(
    "The fix for <case> is not in the release.",
    "Case <case> is left out of this release.",
    "Case <case> missed the cut.",
    "We are shipping without <case> this time.",
    "I can confirm that the release build lacks <case>.",
    "Case <case>: staying behind for this one.",
    "Customers get the change for <case> only in a later version.",
    "The patch for <case> goes out next month, not now.",
    "Red light for <case>, it's held back.",
    "Count <case> among the things that have to wait.",
    case=REFERENCE,
)
WITHDRAWN = Phrase(
    "Ignore my last message on <case>; what I said before it holds.",
    "I take back my latest word on <case>, and stand by the one before.",
    "My most recent note on <case> was meant for another case, so go by my previous one.",
    "False alarm on <case>: undo my last update.",
    "Forget that last change of mine for <case>. It's as I had it just before.",
    "I misread the build log when I last wrote about <case>, and my message before that was right.",
    "Please disregard my newest statement on <case>, in favour of the one that it replaced.",
    "My last reversal on <case> is cancelled.",
    case=REFERENCE,
)
REMARKS = Phrase(
    "The customer has been asking about <case>.",
    "Who reviewed <case> in the end?",
    "Case <case> took longer than anybody expected.",
    "The help pages may need a line on <case>.",
    "Nice detective work on <case>, by the way.",
    "Does anybody have the logs from <case>?",
    "I learned a lot from reading <case>.",
    "We should talk about <case> at the retrospective.",
    case=REFERENCE,
)
REVERSALS = Texts(
    "Update:", "Change of plan.", "Correction:", "I spoke too soon.", "Scratch what I said.", "News since I wrote:",
)
"""Before a statement that reverses the writer's own."""
# fmt: on
