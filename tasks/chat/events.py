"""What is written about an event that the user organises. The user may type it again, so its English is ASCII."""

from deskproof.checkers import DAY, TIME, WORDS, Phrase, one_of
from deskproof.tasks import Texts, mark

# fmt: off
EVENTS = {
    mark("channel::general"): Texts(
        "pension briefing", "benefits fair", "quarterly update", "town hall", "first aid course", "wellbeing seminar",
        "photo session", "charity bake sale", context="event",
    ),
    mark("channel::engineering"): Texts(
        "failover drill", "database clinic", "architecture review", "profiling tutorial", "security workshop",
        "refactoring dojo", "bug bash", "tooling showcase", context="event",
    ),
    mark("channel::sales"): Texts(
        "pitch rehearsal", "negotiation class", "pricing workshop", "kickoff meeting", "territory review",
        "reseller forum", "partner briefing", "prospecting blitz", context="event",
    ),
    mark("channel::design"): Texts(
        "portfolio review", "typography lecture", "sketching session", "card sort", "accessibility clinic",
        "prototype critique", "research playback", "colour masterclass", context="event",
    ),
}
_EVENT = one_of(Texts(*(event for events in EVENTS.values() for event in events.english), context="event"))

# The other time is on another day, so that it may be earlier or later than the start.
ANNOUNCES = Phrase(
    "The <event> on <day> starts at <start> in <room>. Tell me by <other> the day before if you can't come.",
    "Join me in <room> at <start> on <day> for the <event>. I'll post a summary by <other> the day after.",
    "Questions for the <event> are due at <other> the day before. We begin at <start> on <day>, in <room>.",
    "Sign-ups close at <other> on the eve of the <event>, which kicks off in <room> on <day> at <start>.",
    "Diaries out: <event>, <day>, <start> sharp, <room>. The agenda will reach you by <other> a day ahead.",
    "Please be in <room> for <start> on <day>, when the <event> opens. Apologies by <other> the previous day.",
    "I need numbers by <other> a day in advance for the <event>. It gets going at <start> on <day> in <room>.",
    "You're all invited to the <event>: <day> from <start>, in <room>. Handouts go out at <other> the day before.",
    event=_EVENT, day=DAY, room=WORDS, start=TIME, other=TIME,
)
PREPARES = Phrase(
    "I'm writing my notes for the <event> in <room> on <day>, from <early> to <late>. Knock if needed.",
    "Ideas for the <event>? Catch me beforehand in <room> on <day>, any time between <early> and <late>.",
    "Preparing for the <event> starts to eat my week: I'll be in <room> from <early> to <late> on <day>.",
    "Well ahead of the <event>, I'm testing the kit in <room> on <day>. Keep out from <early> to <late>.",
    "Supplies for the <event> get dropped at <room> on <day>, between <early> and <late>. Don't unpack them.",
    "A courier brings the boxes for the <event> to <room> on <day>, after <early> and before <late>, I'm told.",
    "No calls for me on <day> between <early> and <late>, please. I'll be in <room>, planning the <event>.",
    "I must read up for the <event>, so on <day> I'm offline in <room> from <early> until about <late>.",
    event=_EVENT, day=DAY, room=WORDS, early=TIME, late=TIME,
)
SIGN_OFFS = Texts(
    "", "", "Thanks!", "Cheers.", "Questions to me, please.", "Shout if that is a problem.",
    "Pass it on to anyone who isn't in this channel.", "Do tell the colleagues who rarely look in here.",
)
"""They follow either kind, so that length does not tell the two apart."""
ECHOES = Phrase(
    "I may be a little late for the <event>: I have another call until <start>.",
    "Got the <event> in my diary for <start>.",
    "So the <event> starts at <start>? I'll move my dentist.",
    "Is there a link for those of us joining the <event> from home at <start>?",
    "I've told my team <start> for the <event>.",
    "My train gets in just before <start>, so save me a seat at the <event>.",
    "See you all at <start> for the <event>, then.",
    "Looking forward to the <event>, even at <start>.",
    event=_EVENT, start=TIME,
)
# fmt: on
