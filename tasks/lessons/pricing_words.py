"""The words of the lesson on pricing. No caption tells what a column does. The splits have every other item."""

from deskproof.checkers import Phrase

# fmt: off
HEADINGS = {
    "cost": ("Cost", "Unit cost", "Buy price", "Purchase"),
    "quantity": ("Quantity", "Units", "Qty", "Pieces"),
    "weight": ("Weight", "Kilos", "Weight kg", "Mass kg"),
    "markup": ("Marked up", "Resale", "Retail", "Uplifted"),
    "discount": ("Rebated", "Bulk rate", "Volume", "Reduced"),
    "freight": ("Shipped", "Delivered", "Landed", "Freighted"),
    "handling": ("Handled", "Packed", "Boxed", "Picked"),
    "rounding": ("Rounded", "Tag price", "Final", "Quoted"),
}
SAMPLES = (
    "Desk", "Bench", "Chair", "Stool", "Shelf", "Locker", "Lamp", "Easel", "Cabinet", "Trolley", "Screen", "Lectern",
)
PRODUCTS = (
    ("Air pump", 45), ("Anvil", 140), ("Bench vise", 70), ("Chain hoist", 160), ("Cable drum", 55), ("Dolly", 40),
    ("Drill stand", 60), ("Floor fan", 75), ("Grinder", 85), ("Hand truck", 90), ("Heater", 110), ("Hose reel", 50),
    ("Jack", 65), ("Key safe", 35), ("Ladder", 120), ("Mitre saw", 190), ("Pallet jack", 290), ("Planer", 230),
    ("Ramp", 95), ("Sander", 60), ("Sawhorse", 30), ("Scales", 130), ("Tool chest", 210), ("Trestle", 38),
    ("Vacuum", 150), ("Welder", 320), ("Winch", 170), ("Work light", 42),
)
"""With about what each costs, in dollars."""
TITLES = ("How we price an order", "Our pricing rule", "Working out a selling price", "From cost to price")
FILES = ("prices.ods", "order-prices.ods", "price-list.ods", "to-be-priced.ods")
SHEET_TITLES = ("Order from <customer>", "Prices for <customer>", "<Customer>: new order", "Goods for <customer>")
REMARKS = (
    "<Us>. Amounts are in dollars for one item.", "From <us>. All prices are per piece, in dollars.",
    "Dollar prices by the unit, due on <day>.", "<Us> quotes in dollars, for a single unit.",
)

OPENS = Phrase(
    "Here is how we get from a cost to a price, one column at a time.",
    "I'll price this small order step by step. Watch the formula bar.",
    "This is our pricing rule, worked through on a few sample rows.",
    "Let me build up a selling price for you, a column for each step.",
    "We start with three inputs and add the steps of the rule beside them.",
    "Today's topic is pricing. Keep an eye on each formula as I type it.",
    "These rows are only an example. The formulas are what to take away.",
    "Every order is priced the same way, and I'll show it on this one.",
)
ADDS = Phrase(
    "I give the free column a heading, and then its formula.",
    "A new column: first its name, then the formula for the top row.",
    "This step gets a column of its own, with this formula.",
    "Now I name another column and work out its first cell.",
    "On to a fresh column. Here is what goes into it.",
    "The heading goes up here, and the calculation right below it.",
    "Here comes a step of the rule. Note how it is written.",
    "Let's add a column, and type its formula in the bar.",
)
FILLS = Phrase(
    "Then I fill it down to the last row.",
    "The same formula goes into every row.",
    "Fill down, and each row has its result.",
    "I copy that down the whole column.",
    "All the other rows get it too.",
    "One click carries it to the bottom of the table.",
    "Down it goes, for the remaining items.",
    "And the rest of the column follows suit.",
)
CORRECTS = Phrase(
    "Wait, I got this formula wrong. Here is the right one.",
    "Sorry, there's a slip in this column. Let me mend it.",
    "Hold on, that isn't our rule. It should read like this.",
    "I mistyped something here, so use this version instead.",
    "Oops, this one needs correcting. Watch what changes.",
    "Looking again, I see a mistake in this cell. I'll fix it now.",
    "No, I misremembered this step. This is how it really goes.",
    "My apologies: what I entered here was off. This replaces it.",
)
DISCARDS = Phrase(
    "On second thoughts, this step is no part of our rule. I'm deleting the column.",
    "Actually we stopped doing this last year, so the whole column goes.",
    "No, this step doesn't apply to us. Out it comes.",
    "Forget this column. We don't use it, and I'll remove it.",
    "I shouldn't have added this step at all. Let me take it away.",
    "That belongs to the old price list, so I'm throwing this column out.",
    "Come to think of it, we leave this step out. Away with the column.",
    "This column was a false start. It gets deleted, and nothing replaces it.",
)
TRIES = Phrase(
    "What happens exactly on a threshold? Let me try one.",
    "As a test, I put this row right on a limit.",
    "A quick check of a borderline case.",
    "See how a row is treated when it just meets a cut-off.",
    "To be sure of the edge, I type the limit itself.",
    "Let's test the boundary with this item.",
    "People often ask about the limit itself, so here it is.",
    "For a moment I'll set this input to the very threshold.",
)
CLOSES = Phrase(
    "I put that number back, and the rule is complete.",
    "Back to the old value. That's all there is to it.",
    "With the input restored, we are done. Over to you.",
    "That was only a test, so I undo it. Now try your own table.",
    "The row gets its own number again, and the prices are ready.",
    "It works. I'll reset the cell, and that ends the lesson.",
    "Good. The original figure returns, and we have our prices.",
    "Test over, value restored. Thanks for watching.",
)
# fmt: on
