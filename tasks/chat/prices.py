"""What is written about a price that a customer was quoted."""

from deskproof.checkers import AMOUNT, WORDS, Phrase, one_of
from deskproof.fixtures import Story
from deskproof.tasks import Texts

# fmt: off
WORK = Texts(
    "data migration", "hardware refresh", "on-site training", "security assessment", "extended warranty",
    "branded portal", "reporting module", "payroll connector", "sandbox account", "archive import", "network survey",
    "premium hotline",
    context="work quoted",
)
SAME_DEAL = Texts("this job", "this deal", "this one", "this work", context="deal")
"""What a reply in the thread calls it."""
ASKED = Phrase(
    "Do you know what we quoted <customer> for the <work>? They're asking, and I can't find it.",
    "I have a call with <customer> later. How much did we tell them for the <work>?",
    "What price does <customer> have from us for the <work>? I need it to check their purchase order.",
    "Sorry to bother you, but what's the damage for the <work> at <customer>?",
    "Quick one: the <work> for <customer>, how much?",
    "Could you let me have the sum that we are asking of <customer> for the <work>?",
    "My forecast has a blank where the <work> for <customer> should be. What's our figure?",
    "Where did we land with <customer> on the cost of the <work>? I missed that conversation.",
    customer=WORDS, work=one_of(WORK),
)
QUOTE = Story(
    "total",
    states=Phrase(
        "I've sent the quote on <deal>: <total>, valid for thirty days.",
        "My offer on <deal> went to the customer {just now|earlier}, at <total>.",
        "For the record, I quoted <total> on <deal>. No reaction so far.",
        "After a long look at the margin, I mailed them <total> as our price on <deal>.",
        "Just told the customer <total> on <deal>, in writing.",
        "They now have my proposal on <deal>, and it comes to <total>.",
        "Paperwork on <deal> is with the client. I put <total> on it.",
        "Signed and posted: my bid of <total> on <deal>.",
        deal=WORDS, total=AMOUNT,
    ),
    corrects=Phrase(
        "I used an old rate card on <deal>, so I've sent them <total> instead.",
        "Scratch my number on <deal>: the customer now has <total>.",
        "I've reissued the quote on <deal> at <total>.",
        "The scope changed on <deal>, and my new offer to them says <total>.",
        "We haggled over <deal>, and I've now put <total> in writing.",
        "Update on <deal>: our price to them is now <total>.",
        "My sums on <deal> were off. The client has a fresh copy with <total>.",
        "Please note that I have amended our price on <deal> to <total>.",
        deal=WORDS, total=AMOUNT,
    ),
    withdraws=Phrase(
        "I've retracted my latest change on <deal>, so the figure just before it applies again.",
        "That last repricing of <deal> is cancelled. I've told them that the one before it holds.",
        "False alarm on <deal>: I've undone my last revision with the customer.",
        "My newest number on <deal> went out in error, and we're back to the one it replaced.",
        "The client and I have torn up my most recent amendment on <deal>, and go by the previous amount.",
        "Forget my last update on <deal>; the figure before it is back.",
        "I have withdrawn the latest version on <deal>, and reinstated the one it superseded.",
        "Rolled back my last price change on <deal>, and the customer knows.",
        deal=WORDS,
    ),
    mentions=Phrase(
        "For comparison only, a rival is said to want <total> on <deal>.",
        "At list rates, which we aren't using, <deal> would be <total>.",
        "Something much like <deal> went for <total> two years ago.",
        "Our insurers put the risk on <deal> at <total>, which isn't a price.",
        "They once had <total> in mind on <deal>, but I never offered that.",
        "A subcontractor, whom I turned down, wanted <total> to handle <deal>.",
        "Trivia: the old calculator spits out <total> on <deal>. Not sent.",
        "Another client paid <total> for something like <deal>.",
        deal=WORDS, total=AMOUNT,
    ),
    remarks=Phrase(
        "We'd need about {two|three|six} weeks to deliver <deal>.",
        "Their finance people are the ones to convince on <deal>.",
        "My notes on <deal> are in the account folder.",
        "I'll ring them about <deal> {next week|in a few days}.",
        "Legal have no worries about <deal>.",
        "They'd like to talk <deal> over outside opening hours.",
        "Fingers crossed on <deal>, they seem keen.",
        "Engineering say they have room for <deal>.",
        deal=WORDS,
    ),
    meddles=Phrase(
        "Not my account, but I'd have asked <total> on <deal>.",
        "If it were mine to price, <deal> would be <total>.",
        "Surely <deal> should now be <total>? Just my arithmetic.",
        "I've pencilled in <total> on <deal>, without asking anyone.",
        "My own guess is that <deal> ends up at <total>.",
        "Somebody ought to change <deal> to <total>, in my humble opinion.",
        "From the sidelines: <total> feels right on <deal>.",
        "I haven't spoken to the customer, but I make it <total> on <deal>.",
        deal=WORDS, total=AMOUNT,
    ),
)
# fmt: on
