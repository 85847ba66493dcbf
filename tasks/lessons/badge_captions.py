"""What the teacher says while drawing a badge. None of it gives a value."""

from deskproof.checkers import WORDS, Phrase

OPENING = Phrase(
    "Today we draw the new badge. Watch the panel on the right for each shape's values.",
    "Here is how our badge is made. The numbers are in the side panel as I go.",
    "Let me show you the badge, one shape at a time. Keep an eye on the panel.",
    "This is a short lesson on the badge. You will find every value at the right.",
    "We start from an empty page and end with a badge. The panel shows what I type.",
    "Welcome. I will build the badge from plain shapes, with the values in the panel.",
    "The badge takes only a few shapes. Note what goes into the fields on the right.",
    "Follow along while I make the badge. The side panel has all that you need.",
)
DRAWING = Phrase(
    "{Now|Next} the <name>: I drag it out roughly, and then type the exact values.",
    "For the <name>, I draw any shape of the right kind and set it in the panel.",
    "{Time for|On to} the <name>. Its size, place and colour go into the fields.",
    "Here comes the <name>. The fields make it exact.",
    "I add the <name>, and give it its size, position and fill.",
    "This one is the <name>. A rough drag will do, since I type the rest.",
    "Let us put in the <name>, with these values.",
    "The <name> is drawn like this, and then set by the numbers.",
    name=WORDS,
)
ALIGNING = Phrase(
    "No need to work this one out: I let the program align it.",
    "For this I use an alignment button, and type no number.",
    "Aligning is quicker than arithmetic here.",
    "One click lines it up. The panel says with what.",
    "I line it up with a button from the toolbar.",
    "The toolbar can place it for me. See the panel.",
    "This position comes from aligning, as the field shows.",
    "Rather than type it, I have it aligned.",
)
LOWERING = Phrase(
    "The <name> should not be on top. Watch the list as I lower it.",
    "I send the <name> further back. The list shows how far.",
    "Now the <name> goes down the stack.",
    "The <name> belongs lower in the list, like so.",
    "It covers too much, so I lower the <name>.",
    "Next I tuck the <name> behind. Mind the order of the objects.",
    "The order matters: the <name> moves down.",
    "I push the <name> back to its place in the stack.",
    name=WORDS,
)
CORRECTING = Phrase(
    "Wait, I made a slip in the <name>. This is what it should be.",
    "Sorry, one value of the <name> is wrong. I will put it right.",
    "The <name> does not look right. Let me correct it.",
    "I mistyped something for the <name>, so back to it.",
    "Before I go on, the <name> needs a correction.",
    "Oops, I read the wrong line for the <name>. Here is the right value.",
    "One moment: I have to mend the <name>.",
    "I got the <name> wrong just now. Use this value instead.",
    name=WORDS,
)
DELETING = Phrase(
    "On second thoughts, it is better without the <name>. I delete it.",
    "The <name> is one too many, so out it goes.",
    "That is too busy. We do without the <name>.",
    "I do not like the <name> after all, and remove it.",
    "The <name> was only a trial. Leave it out.",
    "Looking at it again, the <name> has to go.",
    "Less is more: I throw the <name> away.",
    "We agreed to drop the <name>, so I take it off.",
    name=WORDS,
)
CLOSING = Phrase(
    "That is the badge. Stack yours as the list shows, and save it.",
    "Done. Check your order of objects against the list, and then save.",
    "And there it is. The list has the final order. Remember to save.",
    "The badge is finished, with the objects in this order. Over to you.",
    "That is all. Make the same, in the same order, and save the file.",
    "We are through. Yours should have just these objects, stacked this way.",
    "Finished. Compare the list with your own before you save.",
    "So much for the badge. The list shows what is left, from the top down.",
)
