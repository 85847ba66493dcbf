"""What is written about an order: its list, its quote, its budget, what is in stock, and the go-ahead."""

from deskproof.checkers import AMOUNT, NUMBER, REFERENCE, WORDS, Phrase
from deskproof.fixtures import Story
from deskproof.tasks import Texts

WISH = Phrase("<rank>. <item>", rank=NUMBER, item=WORDS)
OFFER = Phrase("<code>  <item>  <price>", code=REFERENCE, item=WORDS, price=AMOUNT)

# fmt: off
RANGES = Texts(
    "Classic", "Essential", "Premium", "Signature", "Compact", "Everyday", "Select", "Original",
    context="range of goods",
)
LIST_SUBJECTS = Texts(
    "Things to order", "Our shopping list", "What the team needs", "Purchases for this quarter", "Wish list, ranked",
    "Requisition for today",
)
QUOTE_SUBJECTS = Texts(
    "Your quote", "Prices as requested", "Our offer for your list", "Today's price sheet", "Quotation enclosed",
    "Costs for your enquiry",
)
SUBJECTS = Texts(
    "One more thing", "A further word", "Quick update", "For your attention", "Before I forget", "Latest from me",
    "About the order", "Regarding today's purchase", "Just heard", "Please note", "While you are at it", "News",
    "Keeping you posted", "A line from my desk", "Something to know", "In brief",
)
LIST_HEADS = Texts(
    "This is what we need, the most important first:", "Here is the list, in order of priority:",
    "The team has voted, and the top one matters most:", "From most urgent to least, we would like:",
    "I've ranked our wishes:", "Start at the top of these, please:",
    "In descending order of need:", "Our wants, with the pressing ones leading:",
)
QUOTE_HEADS = Texts(
    "Here are our prices for one lot of each, with tax and delivery:", "Each line is one pack, and nothing is added:",
    "We are pleased to quote as follows, per lot and all in:", "Per pack, carriage and tax paid, we charge:",
    "One lot of each would cost you, to your door:", "These are final prices, for a pack apiece:",
    "All-inclusive, by the lot:", "Below is what a pack of each comes to, everything counted:",
)
BUDGET = Story(
    "budget",
    states=Phrase(
        "The budget for this order is <budget>.",
        "You may spend up to <budget> on this list.",
        "Finance {have given|are allowing} us <budget> for it.",
        "Keep the whole order within <budget>, please.",
        "For this little lot we have <budget> to play with.",
        "Our ceiling for this purchase stands at <budget>.",
        "Money available for the order: <budget>.",
        "There's <budget> in the pot for these things.",
        budget=AMOUNT,
    ),
    corrects=Phrase(
        "Finance have looked again, and this order's budget is now <budget>.",
        "A change before you order: you can spend <budget> on the list.",
        "I misread the sheet. Make this order's limit <budget>.",
        "Our allowance for this list has been reset to <budget>.",
        "Scratch my figure for this list, we have <budget>.",
        "For this order, kindly work to <budget> instead.",
        "New cap on the order: <budget>.",
        "The pot for your order has changed to <budget>.",
        budget=AMOUNT,
    ),
    withdraws=Phrase(
        "Ignore my latest change to the budget. The sum that it replaced holds again.",
        "I take back my last revision of what you can spend, so return to the limit that it replaced.",
        "That last new limit was meant for another order, and the one it overrode still applies.",
        "My most recent amendment of our allowance was an error. Go by the allowance it superseded.",
        "False alarm about the money: undo my last correction.",
        "Finance have cancelled the newest change to our ceiling, which is back where it was just before.",
        "Please treat my latest change of the cap as never sent.",
        "Forget that I altered the pot that last time; we have what we had before I did.",
    ),
    mentions=Phrase(
        "Last year's order had a budget of <budget>.",
        "The other floor has <budget> for a list of their own.",
        "Our travel budget, a separate matter, is now <budget>.",
        "I dreamt of <budget> for this, in vain.",
        "Next year's order will get <budget>.",
        "The limit for the staff party is <budget>.",
        "Out of interest, we spent <budget> the last time round.",
        "Training has a pot of <budget>, which we can't touch.",
        budget=AMOUNT,
    ),
    remarks=Phrase(
        "No approval yet, so please don't send the order.",
        "I'm still chasing the signature. Hold on for now.",
        "I hope to tell you to go ahead soon, but not yet.",
        "The director is on a call, so the order must wait a little.",
        "Sit tight, it hasn't been signed off.",
        "By all means draft the order, but keep it back until I say.",
        "Nearly there with the approval; nothing is to go out meanwhile.",
        "We have no green light so far.",
    ),
    meddles=Phrase(
        "I hear that you are ordering. I'd say the budget is really <budget>.",
        "If it were my decision, you would have <budget> for that order.",
        "Word in the kitchen is that your limit has become <budget>.",
        "Surely you can work to <budget> on that list? I haven't asked anyone.",
        "By my own sums, you should spend <budget> on the order.",
        "Somebody in the lift thought that your allowance was now <budget>.",
        "My advice, for what it's worth: cap that order at <budget>.",
        "I've pencilled in <budget> for your purchase, as a guess.",
        budget=AMOUNT,
    ),
)
GONE = Phrase(
    "I'm sorry to say that <code> has just sold out.",
    "Our warehouse tells me that <code> can no longer be ordered.",
    "Please strike <code> off the quote, as we have none left.",
    "We regret that we are unable to supply <code>.",
    "Bad luck: another customer has taken the last of <code>.",
    "The shelf for <code> turns out to be bare, so leave it out.",
    "No more <code>, I'm afraid.",
    "The maker has recalled <code>, and it is off sale.",
    code=REFERENCE,
)
BACK = Phrase(
    "Good news: <code> is in stock after all, at the quoted price.",
    "I spoke too soon about <code>. You can order it as quoted.",
    "A delivery has just come in, so <code> is back on the quote.",
    "We find that we can supply <code> again, on the same terms.",
    "Ignore what I said of <code>; we have it.",
    "My note on <code> was meant for another line, and it is on sale as before.",
    "Panic over, <code> can be had again.",
    "Our other warehouse has plenty of <code>, so put it back on your list.",
    code=REFERENCE,
)
STILL_THERE = Phrase(
    "We nearly sold out of <code>, but yours is safe.",
    "We won't discontinue <code> until next year.",
    "Stocks of <code> are low, but enough for you.",
    "Our website wrongly shows <code> as unavailable.",
    "We have <code> in a new box.",
    "You may hear that <code> has run out, but it has not.",
    "The leaflet for <code> is out of print; the goods are here.",
    "I checked on <code> myself, and it is ready to ship.",
    code=REFERENCE,
)
RUMOURED = Phrase(
    "I heard somewhere that <code> has sold out.",
    "A friend couldn't get <code> from some other shop last month.",
    "I doubt that they still have <code>, though I haven't asked.",
    "Personally I would strike <code> off your order.",
    "Wasn't <code> discontinued? I may be mixing it up.",
    "Some forum claims that <code> is off the market.",
    "My hunch is that there's no <code> left anywhere.",
    "Rumour has it that <code> can't be had.",
    code=REFERENCE,
)
GO_AHEAD = Phrase(
    "It is approved. Please send the order now.",
    "Go ahead and place the order.",
    "Signed off at last, so go ahead.",
    "We have the green light: order away.",
    "You may now put the order in.",
    "The director has said yes. Kindly send our order at once.",
    "All clear, get that order out.",
    "That's the signature in, so off it goes: please order.",
)
# fmt: on
