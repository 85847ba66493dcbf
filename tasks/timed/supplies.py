"""What is written about a count of office supplies, and the sheet that lists them."""

from deskproof.checkers import NUMBER, WORDS, Phrase, one_of
from deskproof.fixtures import Story

# fmt: off
COPIES = ("first", "second")
BRANDS = (
    "Arlo", "Bexa", "Corvo", "Dalby", "Elko", "Fenn", "Garda", "Hollis", "Ivo", "Jura", "Kessel", "Lindo", "Marlo",
    "Norra", "Orbis", "Pello", "Quill", "Rendo", "Selby", "Tarn", "Ulma", "Vesta", "Wyke", "Zeno",
)
ALIKE = (
    ("toner", "black", "blue"), ("copy paper", "letter", "legal"), ("cables", "short", "long"),
    ("mice", "wired", "wireless"), ("notebooks", "ruled", "squared"), ("envelopes", "plain", "printed"),
    ("batteries", "AA", "AAA"), ("badge holders", "clip", "cord"), ("pens", "fine", "felt"),
    ("markers", "green", "grey"), ("folders", "A4", "A5"), ("staples", "6 mm", "8 mm"), ("labels", "round", "oval"),
    ("tape", "clear", "cloth"), ("binders", "2 rings", "4 rings"), ("pencils", "HB", "2B"),
    ("sticky notes", "pink", "peach"), ("clips", "steel", "brass"), ("wipes", "dry", "damp"),
    ("memory sticks", "32 GB", "64 GB"), ("dividers", "card", "plastic"), ("glue", "stick", "spray"),
    ("rulers", "15 cm", "30 cm"), ("index cards", "white", "cream"), ("cups", "small", "tall"),
    ("bin bags", "light", "heavy"),
)
"""Supplies, each in two kinds that are easily mixed up."""
FILES = ("supplies.ods", "stationery.ods", "stock-list.ods", "cupboard.ods", "consumables.ods", "storeroom.ods")
SHEETS = ("Stock", "Inventory", "Supplies", "Stores")
TITLES = ("Office supplies", "Stationery cupboard", "Consumables in store", "What the storeroom holds")
REMARKS = (
    "Purchasing orders from this list.", "Reorders are based on these numbers.", "Kept by the office team.",
    "One row for each kind of thing.",
)
HEADINGS = (
    ("Item", "Place", "On hand"), ("Article", "Location", "In stock"), ("Product", "Kept at", "Quantity"),
    ("Description", "Where", "Units held"),
)
PLACES = ("Shelf", "Bay", "Drawer", "Cabinet")
OPENINGS = (
    "I'm doing the supply count this <daypart>.", "Off to the storeroom with my clipboard, numbers to follow.",
    "Stocktaking starts in a {minute|moment}. I'll post as I go.", "Time to see what's left in the cupboard. Stand by.",
    "The {monthly|quarterly} count of supplies is about to begin.", "You'll get my tallies here, one shelf at a time.",
    "Counting the stationery now, so {bear with me|excuse the noise}.", "Inventory {day|time} again. Figures shortly.",
)
COUNT = Story(
    "number",
    states=Phrase(
        "I have just counted “<item>”: <number> on hand.",
        "Going along the row, I make it <number> of “<item>”.",
        "On to the next shelf, where “<item>” has <number> left.",
        "We have <number> of “<item>” in the cupboard.",
        "The whole pile of “<item>” comes to <number>.",
        "Please put down <number> for “<item>”.",
        "There are <number> of “<item>” here.",
        "Today's tally for “<item>”: <number>.",
        item=WORDS, number=NUMBER,
    ),
    corrects=Phrase(
        "I went through “<item>” again: <number> in all.",
        "Sorry, I miscounted “<item>”. The total is <number>.",
        "Correction: the count of “<item>” is <number>.",
        "Change the stock of “<item>” to <number>.",
        "I mixed up boxes; we really have <number> of “<item>”.",
        "A recount of “<item>” gives <number> in all.",
        "Scratch my count of “<item>”, it's <number>.",
        "Amended tally for “<item>”: <number>.",
        item=WORDS, number=NUMBER,
    ),
    withdraws=Phrase(
        "Ignore my last correction to “<item>”. The number it replaced was right.",
        "I take back my latest change for “<item>”, so the figure it replaced holds.",
        "False alarm on “<item>”: undo my last change.",
        "My newest figure for “<item>” was the wrong box. Go by the one it overrode.",
        "Please cancel my most recent recount of “<item>”, and keep the count it replaced.",
        "That last amendment to “<item>” was a slip. Put back what it replaced.",
        "For “<item>”, return to what I had before my latest fix.",
        "Forget that I altered “<item>” that last time; it is as it was just before.",
        item=WORDS,
    ),
    mentions=Phrase(
        "We had <number> of “<item>” last year.",
        "Next month I'll order <number> of “<item>”.",
        "A label, long out of date, says <number> for “<item>”.",
        "We used <number> of “<item>” last quarter.",
        "Another firm keeps <number> of “<item>”.",
        "I wish that we had <number> of “<item>”.",
        "Shops sell “<item>” in cartons of <number>.",
        "At last year's audit there were <number> of “<item>”.",
        item=WORDS, number=NUMBER,
    ),
    remarks=Phrase(
        "Somebody has been tidying “<item>”, I see.",
        "The box of “<item>” is falling apart.",
        "It's dusty behind “<item>”.",
        "Who put “<item>” on the top shelf?",
        "I need the steps to reach “<item>”.",
        "The label for “<item>” has come off.",
        "We should move “<item>” nearer the door.",
        "Nobody ever closes the lid on “<item>”.",
        item=WORDS,
    ),
    meddles=Phrase(
        "I thought that we had <number> of “<item>”.",
        "My own list says <number> for “<item>”.",
        "Surely “<item>” is <number>?",
        "I'd put “<item>” at <number>, myself.",
        "From memory, “<item>” should come to <number>.",
        "Make that <number> for “<item>”, if you ask me.",
        "By my sums there ought to be <number> of “<item>”.",
        "The cleaner reckons on <number> of “<item>”.",
        item=WORDS, number=NUMBER,
    ),
)
ANNOUNCED = Phrase(
    "Purchasing will take the <which> copy <seconds> seconds from now.",
    "Heads up: in <seconds> seconds we make our <which> copy of the sheet.",
    "You have <seconds> seconds until the <which> copy.",
    "Please save, as the <which> copy goes to Purchasing in <seconds> seconds.",
    "The <which> copy is due <seconds> seconds after this message.",
    "Counting down <seconds> seconds to the <which> copy of your file.",
    "I'll pull the <which> copy in <seconds> seconds.",
    "Notice: <which> copy to be collected in <seconds> seconds.",
    which=one_of(COPIES), seconds=NUMBER,
)
COPIED = Phrase(
    "Purchasing has taken the <which> copy of the stock list.",
    "We have our <which> copy of the sheet, thank you.",
    "That's the <which> copy made.",
    "Confirming that the <which> copy has gone to Purchasing.",
    "The <which> copy is with Purchasing now.",
    "Got the <which> copy of your file just then.",
    "I've just pulled the <which> copy.",
    "Done: <which> copy collected.",
    which=one_of(COPIES),
)
# fmt: on
