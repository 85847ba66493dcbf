"""What is written about a supplier's price."""

from deskproof.checkers import AMOUNT, WORDS, Phrase, one_of
from deskproof.fixtures import GOODS, Story
from deskproof.tasks import Texts

_GOODS = one_of(GOODS)

# fmt: off
REQUEST_SUBJECTS = Texts(
    "One figure for the budget", "Gap in my spending report", "Missing line in the forecast", "An amount, please",
    "Number needed for the purchase request", "Cost to put on the approval form",
)
THREAD_SUBJECTS = Texts(
    "Quote for the <goods>", "Pricing: <goods>", "Your enquiry about <goods>", "<Goods> on order",
    "<Goods>: our offer", "Supply of <goods>",
)
OTHER_SUBJECTS = Texts(
    "Further to our call", "Your account with us", "A note on your order", "Following up", "Quick word",
    "One more point",
)
ASKED = Phrase(
    "I'm closing the budget sheet today, and one line is blank. What are <firm> charging us for the <goods>?",
    "My report has a hole in it. How much do we owe <firm> for the <goods>?",
    "Finance sent my form back with no amount on it. What did we agree with <firm> for the <goods>?",
    "Sorry to pester you, but what is the damage from <firm> for those <goods>?",
    "Could you tell me the sum that <firm> will invoice for the <goods>? I wasn't on that thread.",
    "For the approval I need the cost of the <goods> that <firm> are supplying.",
    "Quick one: <goods> from <firm>, how much?",
    "Please let me have the total for our order of <goods> with <firm>, as you handled it.",
    firm=WORDS, goods=_GOODS,
)
PRICE = Story(
    "total",
    states=Phrase(
        "Thank you for your enquiry. We can supply the <goods> for <total> in all, delivered.",
        "I have done the sums, and the <goods> {would be|work out at} <total> altogether.",
        "As promised on the phone: our price for the <goods> is <total>, with delivery.",
        "We are pleased to offer the <goods> at <total>, carriage included.",
        "<Goods>, all in: <total>.",
        "You're looking at <total> for the <goods>, to your door.",
        "Your order of <goods> comes to <total>, and there is nothing to add to that.",
        "The sum payable for the <goods> will be <total>.",
        goods=_GOODS, total=AMOUNT,
    ),
    corrects=Phrase(
        "I'm sorry, I worked from an old list. The <goods> are <total>.",
        "Please strike out what we told you for the <goods>, and write <total> in its place.",
        "Having counted again, we make it <total> for the <goods>.",
        "Our earlier sum for the <goods> was a slip on our side; it should have read <total>.",
        "Scratch that: <total> for the <goods>.",
        "With the carrier's new rates, the bill for the <goods> becomes <total>.",
        "One change before you file this: the <goods> now come to <total>.",
        "Revised total, <goods>: <total>.",
        goods=_GOODS, total=AMOUNT,
    ),
    withdraws=Phrase(
        "Ignore my latest change for the <goods>: the price that it replaced was right after all.",
        "I take back the last revision on the <goods>, so we return to the sum that it replaced.",
        "That last new price for the <goods> was meant for another customer, and the one before it holds.",
        "Our most recent amendment for the <goods> went out in error. Kindly go by the price it superseded.",
        "False alarm on the <goods>: undo my last correction.",
        "My manager has cancelled the latest repricing of the <goods>, and we will honour what it replaced.",
        "We withdraw our newest price for the <goods> and stand by the one that it overrode.",
        "Forget I changed the <goods> that last time; it's back to what it was just before.",
        goods=_GOODS,
    ),
    mentions=Phrase(
        "For comparison only, last year's order of <goods> was <total>.",
        "Had you leased the <goods> and not bought them, it would have been <total>.",
        "Our insurers value the <goods> at <total>, which is not what you pay.",
        "A batch of <goods> of another size, which is not your order, would run to <total>.",
        "A rival advertises similar <goods> at <total>, I see.",
        "The customs form puts <total> on the <goods>, but that has no bearing on your bill.",
        "Another range of <goods>, which you turned down, costs <total>.",
        "Back when we opened, <goods> like these fetched <total>.",
        goods=_GOODS, total=AMOUNT,
    ),
    remarks=Phrase(
        "The <goods> are in stock, so there should be no delay.",
        "Our warehouse is packing the <goods> this week.",
        "The driver will ring half an hour before bringing the <goods>.",
        "Which entrance should the courier use for the <goods>?",
        "Do say if you would like the <goods> in another colour.",
        "We take away all the wrapping from the <goods>, by the way.",
        "A leaflet about the <goods> is in the post.",
        "Somebody will need to sign for the <goods> on the day.",
        goods=_GOODS,
    ),
    meddles=Phrase(
        "I haven't asked them, but I reckon the <goods> should really be <total>.",
        "If it were up to me, we would pay <total> for the <goods> and no more.",
        "My own estimate for the <goods> is now <total>; the supplier hasn't seen it.",
        "A friend in the trade guesses that the <goods> will end up at <total>.",
        "Surely the <goods> ought to come to <total>? Just my arithmetic.",
        "I've pencilled in <total> for the <goods>, without checking with the seller.",
        "Let's try to talk them into <total> for the <goods> some time.",
        "By my rough count, and nobody else's, the <goods> make <total>.",
        goods=_GOODS, total=AMOUNT,
    ),
)
# fmt: on
