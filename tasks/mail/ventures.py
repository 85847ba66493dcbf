"""What is written about a customer's venture, such as a pilot. `<word>` is its name, and no filler has that."""

from deskproof.tasks import Texts

# fmt: off
VENTURES = Texts(
    "pilot", "refit", "rollout", "franchise", "tender", "expansion", "warranty", "changeover", context="venture",
)
ON_TOPIC = Texts(
    "An update on the <word>", "Where we are with the <word>", "<Word> paperwork", "<Word> matters",
    "Thoughts about the <word>", "Regarding our <word>", "<Word>: a small point", "<Word>: for your information",
    "More on the <word>", "The <word>, continued", "Notes from our <site> on the <word>",
    "How the <word> looks from here", "Next steps on the <word>", "News of the <word>", "Our <workers> and the <word>",
    "Keeping you posted about the <word>", "<Word> progress", "Latest <word> developments",
)
OFF_TOPIC = Texts(
    "An update from our side", "Where things stand", "A small point", "For your information", "Since we last spoke",
    "Keeping you posted", "Notes from our <site>", "News from the <workers>",
)
TEXTS = Texts(
    "We've pencilled in the week of <day> for the <word>. Would that suit {your side|you}?",
    "Our {solicitor|accountant} has been through the <word> terms, and found <few> small things to query.",
    "While I'm {travelling|away}, our front office can take messages about the <word>.",
    "The <word> should cover the main <site> only, at least {to begin with|for this year}.",
    "The {board|owners} approved the <word> without a single question, which must be a record.",
    "We agreed to list our equipment for the <word>, and to speak again in <few> weeks.",
    "Our <workers> weren't consulted about the <word>, and I'd like to put that right {first|soon}.",
    "The <word> checklist that I read out was {last year's|an old one}; a better one will follow.",
    "I count {thirty-one|eighteen} units for the <word>, of which <few> are in storage.",
    "You should hear from our {purchasing|finance} people about the <word> by <weekday>.",
    "We've booked a table for {one o'clock|noon} on <day>. Let's not talk about the <word> until coffee.",
    "Our switchboard number changes on <day>, which doesn't affect the <word>.",
    "<Few> of our <workers> have volunteered to help with the <word>.",
    "The {landlord|council} has no objection to the <word>, to everybody's relief.",
    "A notice about the <word> is now up at the <site>, and questions are {trickling|pouring} in.",
    "We'd like a {weekly|fortnightly} call for as long as the <word> lasts.",
    "The {local paper|trade press} has heard of the <word>, though not from us.",
    "I've set aside a {room|desk} at the <site> for whoever you send about the <word>.",
    "Our insurers want a page describing the <word>, which I'll write by <weekday>.",
    "The <word> came up at our staff meeting, and the mood was {cheerful|cautious}.",
    "Nothing has moved on the <word> this week, as half of the <workers> are {ill|on a course}.",
    "I've started a shared list of <word> questions, and it has <few> entries so far.",
)
HEARSAY_SUBJECTS = Texts(
    "<client> and the <word>", "Message from <client> about their <word>", "<client> rang: <word>",
    "That <word> at <client>", "Who handles the <client> <word>?", "<Word> gossip from <client>",
)
HEARSAY = Texts(
    "They rang while you were out. Nothing urgent, but do call back.", "I bumped into them at a trade show.",
    "It came up on a call this <daypart>, and I said that you'd know.", "They seem keen, from what <other> tells me.",
    "<other> thought that you should hear they've been asking.", "I promised to mention it to you, and now I have.",
    "I gather that it's going ahead.", "They left word at reception, with no details.",
)
# fmt: on
