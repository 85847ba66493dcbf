"""Complaints that have several causes, and what is written about the error that somebody got."""

from typing import NamedTuple

from deskproof.checkers import WORDS, Phrase
from deskproof.fixtures import Story
from deskproof.tasks import Texts


class Symptom(NamedTuple):
    """One complaint with unrelated causes. No everyday case speaks of its topic."""

    topic: str
    label: str
    titles: tuple[str, ...]
    errors: tuple[str, str, str]


# fmt: off
SYMPTOMS = Texts(
    Symptom("shipping labels", "label::orders",
        ("Shipping labels won't print", "Nothing comes out when we ask for shipping labels", "No stickers for parcels"),
        ("carrier token expired", "paper size not supported", "sender address incomplete")),
    Symptom("account statement", "label::billing",
        ("Account statement can't be downloaded", "Error instead of our account statement", "Can't get what we owe"),
        ("archive not reachable", "period is still open", "ledger currency unknown")),
    Symptom("contact import", "label::access",
        ("Contact import stops halfway", "Only some people appear after a contact import", "Staff file won't load"),
        ("worker ran out of memory", "seat limit reached", "header row not recognised")),
    Symptom("returns form", "label::orders",
        ("Returns form can't be submitted", "Stuck on the last step of the returns form", "Can't send a device back"),
        ("attachment scan timed out", "no depot for this region", "reason code retired")),
    Symptom("stock forecast", "label::reports",
        ("Stock forecast doesn't open", "Error page where the stock forecast should be", "No outlook for next month"),
        ("nightly model missing", "mixed units of measure", "too little history")),
    Symptom("firmware update", "label::mobile",
        ("Firmware update breaks off", "App gives up on the firmware update", "Devices stay on the old version"),
        ("checksum does not match", "pairing was lost", "image too large for device")),
    Symptom("calendar feed", "label::api",
        ("Calendar feed has stopped", "Can't subscribe to the calendar feed", "Deliveries gone from our diaries"),
        ("feed secret revoked", "recurrence rule invalid", "upstream cache is cold")),
    Symptom("newsletter preview", "label::email",
        ("Newsletter preview fails", "Red box in place of the newsletter preview", "Can't see a mailing beforehand"),
        ("merge field undefined", "renderer is busy", "picture host refused")),
    Symptom("expense upload", "label::billing",
        ("Expense upload is rejected", "No luck with the expense upload", "Our till slips won't go in"),
        ("storage quota used up", "tax code not mapped", "document is encrypted")),
    Symptom("badge enrolment", "label::access",
        ("Badge enrolment doesn't finish", "Last step of badge enrolment fails", "New starters can't get door cards"),
        ("reader not registered", "directory is read-only", "serial already claimed")),
)
ERROR = Story(
    "error",
    states=Phrase(
        "It has failed every time since yesterday, with the message “<error>”.",
        "Two of us have tried, on different computers, and we both get “<error>”.",
        "There's a pause, and then a red box that says “<error>”.",
        "All I see is “<error>”, which means nothing to me.",
        "We get as far as “<error>” and can go no further.",
        "Each attempt is terminated with the notice “<error>”.",
        "No joy, just “<error>” over and over.",
        "I wrote down what the screen tells us: “<error>”.",
        error=WORDS,
    ),
    corrects=Phrase(
        "Sorry, I pasted the wrong thing. What we really get is “<error>”.",
        "I quoted that from memory, and badly: the screen has always said “<error>”.",
        "Please strike out the message that I gave, and put “<error>” in its place.",
        "I mixed up two screenshots. Ours is the one with “<error>”.",
        "Having looked again, it was “<error>” all along.",
        "My earlier quotation was mistaken and should have read “<error>”.",
        "Scratch that, it's actually “<error>”.",
        "A colleague misread it to me; the true text is “<error>”.",
        error=WORDS,
    ),
    withdraws=Phrase(
        "Ignore my last correction: the message that I gave just before it was right after all.",
        "I take back my latest change, so please go by the text that it replaced.",
        "That last correction of mine was about another system, and what I quoted before it holds.",
        "My most recent amendment was sent in error; the wording that preceded it is accurate.",
        "False alarm, undo my last correction.",
        "I've checked once more, and I had it right just before I last changed it.",
        "I withdraw my newest version of the message and stand by the one before.",
        "Forget that I corrected myself that last time, as there was no need.",
    ),
    mentions=Phrase(
        "Last year, over something unrelated, we had “<error>”, but that's not this.",
        "Your help page talks about “<error>”, which we have never seen.",
        "A friend at another firm gets “<error>”, though we don't.",
        "In case you're wondering, it is not “<error>” for us.",
        "Your chatbot asked if it says “<error>”, and it doesn't.",
        "I read about “<error>” on a forum, but ours is different.",
        "We were warned to look out for “<error>”; no sign of that one.",
        "The training video shows “<error>”, unlike our screen.",
        error=WORDS,
    ),
    remarks=Phrase(
        "Signing out and in again makes no difference.",
        "We have cleared the browser's cache, to no effect.",
        "Is there any news on this?",
        "It would be good to hear how you are getting on.",
        "We're doing the job by hand in the meantime.",
        "My manager has started asking about it.",
        "I can stay late if you want to watch it happen.",
        "It happens from home as well as at work.",
    ),
    meddles=Phrase(
        "I haven't seen their screen, but I bet it really says “<error>”.",
        "My guess, and it's only that, is “<error>”.",
        "Could they have meant “<error>”? I haven't asked.",
        "From the title alone I'd have expected “<error>”.",
        "These usually turn out to be “<error>”, not that I've looked.",
        "Without any logs to go on, I'm pencilling in “<error>”.",
        "Smells like “<error>” to me, for what a hunch is worth.",
        "One might suspect “<error>”, though nobody has checked.",
        error=WORDS,
    ),
)
# fmt: on
