"""What is written about the stock at the depots."""

from deskproof.checkers import NUMBER, WORDS, Phrase, one_of
from deskproof.tasks import Texts

# fmt: off
DEPOTS = Texts(
    "Ashford", "Brayton", "Corby", "Denholm", "Elgin", "Frome", "Goole", "Hexham", "Ilkley", "Jarrow", "Kendal",
    "Ludlow", "Malton", "Newark", "Oakham", "Penrith", context="depot",
)
DEVICES = Texts(
    "keyboards", "tablets", "chargers", "handsets", "card readers", "styluses", "touchscreens", "trackballs", "modems",
    "gateways", "keypads", "power banks", "cash drawers", "antennas", "cradles", "pagers", context="stock",
)
_DEPOT, _GOODS = one_of(DEPOTS), one_of(DEVICES)

LINE = Phrase("<number> <goods>", number=NUMBER, goods=_GOODS)
COUNTED = Phrase(
    "Today's count at the <depot> depot: <lines>.",
    "I've been round the shelves at <depot>, and found <lines>.",
    "Stocktake done. <depot> holds <lines>.",
    "This morning's tally for <depot> is <lines>.",
    "In the racks at <depot> right now: <lines>.",
    "Reporting from <depot>, where there are <lines>.",
    "Just finished at <depot>, with <lines>.",
    "The <depot> inventory stands at <lines>.",
    depot=_DEPOT, lines=WORDS,
)
RECOUNTED = Phrase(
    "Correction to today's count at <depot>: <number> <goods>.",
    "I recounted the <goods> at <depot>: there are <number>.",
    "Sorry, I misread my sheet. <depot> has <number> <goods>.",
    "Please change today's stock of <goods> at <depot> to <number>.",
    "A careful recount at <depot> just now makes it <number> <goods>.",
    "My count of <goods> at <depot> was off; it should be <number>.",
    "Scratch my count of the <goods> at <depot>, it's <number>.",
    "Amended tally for this morning, <depot>: <number> <goods>.",
    depot=_DEPOT, goods=_GOODS, number=NUMBER,
)
WITHDRAWN = Phrase(
    "Ignore my last correction to the <goods> at <depot>. The number it replaced was right.",
    "I take back my latest change for <goods> at <depot>, so the figure it replaced holds.",
    "False alarm on the <goods> at <depot>: undo my last change.",
    "My newest figure for <goods> at <depot> was the wrong shelf. Go by the one it overrode.",
    "Please cancel my most recent recount of the <goods> at <depot>.",
    "That last amendment to <goods> at <depot> was a slip, and is withdrawn.",
    "Back to what I had before my latest fix, for the <goods> at <depot>.",
    "Forget that I altered the <goods> at <depot> that last time.",
    depot=_DEPOT, goods=_GOODS,
)
MENTIONED = Phrase(
    "For comparison, <depot> had <number> <goods> a month ago.",
    "Next week a lorry should bring <number> <goods> to <depot>.",
    "Last year we shipped <number> <goods> out of <depot>.",
    "Our target for next spring at <depot> is <number> <goods>.",
    "I've put <number> <goods> on next quarter's order for <depot>.",
    "At the previous audit, <depot> showed <number> <goods>.",
    "Sales expect to need <number> <goods> from <depot> next year.",
    "Back when <depot> first opened, it stocked <number> <goods>.",
    depot=_DEPOT, goods=_GOODS, number=NUMBER,
)
GUESSED = Phrase(
    "I thought that <depot> had <number> <goods>.",
    "My spreadsheet says <number> <goods> for <depot>.",
    "Surely it's <number> <goods> at <depot>?",
    "I'd put the <goods> at <depot> at <number>, myself.",
    "A driver told me there are <number> <goods> at <depot>.",
    "From here, the <goods> at <depot> look more like <number>.",
    "By my sums <depot> should be holding <number> <goods>.",
    "Make that <number> <goods> at <depot>, if you ask me.",
    depot=_DEPOT, goods=_GOODS, number=NUMBER,
)
ASKED = Phrase(
    "How many <goods> do we have at the <depot> depot?",
    "What is our stock of <goods> at <depot>?",
    "A customer is on the line. How many <goods> are there at <depot>?",
    "Could you tell me the number of <goods> that <depot> holds?",
    "Quick one: <goods> at <depot>, how many?",
    "I need today's figure for <goods> in <depot>, please.",
    "Before I promise anything, what has <depot> got in the way of <goods>?",
    "Where do we stand on <goods> over at <depot>?",
    depot=_DEPOT, goods=_GOODS,
)
APOLOGIES = Texts(
    "{Thanks|Ta}. That wasn't quite what I needed, so I've edited my question.",
    "{Got it|Noted}, but the customer has changed their mind. See the question again, please.",
    "I had the wrong {order|tab} open. The question is corrected now.",
    "Plans have changed, {I'm afraid|alas}, so I've updated the question.",
    "{Sorry|Oops}, I asked the wrong thing. It's fixed above.",
    "{Lovely|Great}. Now they want something else, and I've reworded what I asked.",
    "One more, if you {can bear it|have a second}: I've changed my message.",
    "My {mistake|fault}, I misheard them. Have another look at the top of this thread.",
)
# fmt: on
