"""What is written in a letter that confirms a booking."""

from deskproof.checkers import Phrase, one_of
from deskproof.tasks import Texts

# fmt: off
LETTERS = Texts(
    ("Your training day",
     "Thank you for your patience while we found a {trainer|date}. The outline for your <workers> is attached.",
     ("beginners' course", "administrators' course", "reporting workshop", "security refresher")),
    ("Our consultant's visit",
     "I enjoyed {hearing about|seeing} your <site>. The enclosed page explains how the day {runs|is laid out}.",
     ("process review", "data clean-up", "licence audit", "strategy session")),
    ("Engineer's appointment",
     "It was good to speak to you {last week|the other day}. I've attached a note of what we need at the <site>.",
     ("annual inspection", "network survey", "firmware upgrade", "battery exchange")),
    ("Your seat at the user conference",
     "How {nice|splendid} that <customer> will be represented. You'll find a plan of the venue with this mail.",
     ("keynote breakfast", "developer track", "panel debate", "closing dinner")),
    ("Your place at our customer day",
     "We're {delighted|glad} that you can come. The attached sheet has the {programme|times} and the car parks.",
     ("morning round table", "afternoon clinic", "evening reception", "factory tour")),
    ("Online session for your staff",
     "As {promised|discussed}, here are the arrangements. Your <workers> need only a browser and the enclosed page.",
     ("introductory webinar", "expert masterclass", "live rehearsal", "question hour")),
)
"""A subject, an opening, and the offers that the letter may confirm."""
_OFFER = one_of(Texts(*(offer for _, _, offers in LETTERS.english for offer in offers)))
BOOKED = Phrase(
    "I have booked the <offer> for you.",
    "You are down for the <offer>, as you asked.",
    "This is to confirm the <offer>.",
    "We have reserved the <offer> in your name.",
    "Good news: the <offer> is all set.",
    "The <offer> is now firmly in our diary for you.",
    "Your request for the <offer> has been accepted and scheduled.",
    "It's settled, then: you're getting the <offer>.",
    offer=_OFFER,
)
NOT_BOOKED = Phrase(
    "We also offer the <offer>, should that interest you another time.",
    "This booking does not include the <offer>.",
    "The <offer> would be a separate booking.",
    "Some clients go on to the <offer>, but that can wait.",
    "I can't confirm the <offer> in this letter.",
    "Ask me next year about the <offer>, if you're curious.",
    "For the <offer> you would need to apply separately.",
    "I've left the <offer> out of these arrangements.",
    offer=_OFFER,
)
LEADS = Texts(
    "Your booking reference is", "The code to quote is", "Our reference for this is", "Your confirmation code is",
    "The number of your reservation is", "For your records, the reference is", "If you ring us, your code is",
    "The identifier on our system is",
)
"""The words at which a draft breaks off. The brief dictates them, and the reference after them."""
PREFIXES = ("BK", "CF", "RS", "HD", "TN", "MW", "VC", "PX")
SHEETS = Texts(
    ("Practical details.pdf", "Practical details\n\nTimes, parking, and whom to ask for."),
    ("Joining instructions.pdf", "Joining instructions\n\nWhere to be, and what to bring."),
    ("What to expect.pdf", "What to expect\n\nThe day from start to finish."),
    ("Before the day.pdf", "Before the day\n\nA short list of preparations."),
)
# fmt: on
