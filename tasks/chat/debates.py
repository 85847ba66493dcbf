"""What is written while a project chooses among options."""

from deskproof.checkers import WORDS, Phrase, one_of
from deskproof.fixtures import Story
from deskproof.tasks import Texts

# fmt: off
DEBATES = Texts(
    ("launch venue", ("Corn Hall", "Boathouse Wharf", "Old Mint", "Guild Rooms", "Signal Tower", "Printworks")),
    ("mapping service", ("Cartwell", "Geoloom", "Northing", "Pinfold", "Terravue", "Wayfinch")),
    ("payment provider", ("Tillpoint", "Ledgerly", "Coinbridge", "Paylark", "Settlr", "Remitto")),
    ("print shop", ("Quarto House", "Foldwell", "Pressgang", "Offset Row", "Vellum Works", "Deckle")),
    ("translation agency", ("Lingua Nova", "Wordbridge", "Polyglossa", "Verbatim West", "Tongueworks", "Idiomatica")),
    ("video studio", ("Reelhouse", "Clapper Lane", "Framewright", "Long Take", "Cutaway", "Bright Gate")),
    ("public name", ("Waypoint", "Lookout", "Trailhead", "Keystone", "Daybreak", "Milepost")),
    ("heading typeface", ("Marlow Sans", "Corbie", "Tern Display", "Halden", "Ossian Text", "Brevik")),
    ("hosting region", ("Frankfurt", "Dublin", "Stockholm", "Milan", "Warsaw", "Madrid")),
    ("pilot city", ("Leeds", "Ghent", "Porto", "Tampere", "Lyon", "Graz")),
    ("chart library", ("Plotwright", "Graphene", "Axisly", "Sparkbar", "Vizier", "Tracewell")),
    ("texting gateway", ("Pingpost", "Shortline", "Beepwire", "Relayo", "Textant", "Signalbox")),
    context="debate",
)
"""Each subject with its options."""
SAME_MATTER = Texts("this", "this one", "this question", "this point", context="matter")
"""What a reply in the thread may call it."""
_OPTION = one_of(Texts(*(option for _, options in DEBATES.english for option in options), context="debate"))

OPENS = Phrase(
    "We need to settle the <subject> soon. Views are welcome, and then I'll make the call.",
    "Next on my list to decide: the <subject>. Thoughts below, please.",
    "I've been asked to pick the <subject>, so tell me what you know.",
    "Opening the floor on the <subject>. The last word is mine, but I'm listening.",
    "Time to choose the <subject>. I own this one.",
    "It falls to me to select the <subject>, and I would value your advice.",
    "Starting a thread for the <subject>, which is mine to sort out.",
    "Right, the <subject>. I'm doing the choosing, heaven help us.",
    subject=one_of(Texts(*(subject for subject, _ in DEBATES.english), context="debate")),
)
# Somebody with no say uses the words of a correction, so that only the author tells them apart.
CHOICE = Story(
    "option",
    states=Phrase(
        "Decision on <matter>: we're going with <option>. Thanks for the input.",
        "I've made up my mind on <matter>, and it's <option>.",
        "Right, <matter> is settled. It will be <option>.",
        "Having weighed it all, I am selecting <option> for <matter>.",
        "Put <option> down for <matter>, that's my call.",
        "We have a winner for <matter>: <option>.",
        "After much dithering over <matter>, <option> gets the nod.",
        "Locking in <option> for <matter>, so plan around that.",
        matter=WORDS, option=_OPTION,
    ),
    corrects=Phrase(
        "Change of plan on <matter>: it will be <option>.",
        "I've slept on <matter>, and we're switching to <option>.",
        "We hit a snag with <matter>, so we go with <option> instead.",
        "New answer on <matter>: <option>. Sorry for the churn.",
        "Scrap what was said on <matter>. We're taking <option>.",
        "Please note that <option> replaces the earlier pick for <matter>.",
        "On reflection, <matter> goes to <option> from here on.",
        "U-turn on <matter>, folks: <option> it is.",
        matter=WORDS, option=_OPTION,
    ),
    withdraws=Phrase(
        "Ignore my last change on <matter>: my choice just before it stands.",
        "I take back my latest switch on <matter>, so we return to what I had picked before it.",
        "False alarm on <matter>. Undo my most recent change.",
        "My newest ruling on <matter> was hasty, and my previous one applies again.",
        "I'm cancelling my last reversal on <matter>, which restores my pick before that.",
        "Pretend I never sent that last update on <matter>; my word before it holds.",
        "Kindly disregard my latest revision of <matter>, and go by my one before.",
        "Rolling back my last move on <matter>, by one step.",
        matter=WORDS,
    ),
    mentions=Phrase(
        "Someone suggested <option> for <matter>, but I'm not taking that up.",
        "For the file, <option> didn't make my shortlist for <matter>.",
        "Another team chose <option>, which has no bearing on <matter>.",
        "I did look at <option> for <matter>, and passed.",
        "We won't be going with <option> on <matter>.",
        "In a richer year I might have tried <option> for <matter>.",
        "Before anyone asks, <option> is ruled out for <matter>.",
        "No, <option> isn't the answer on <matter>, whatever you heard.",
        matter=WORDS, option=_OPTION,
    ),
    remarks=Phrase(
        "Who is telling the customers about <matter>?",
        "Finance will want a line or two on <matter>.",
        "Could we look at <matter> again next year?",
        "There's a comparison table for <matter> on the wiki.",
        "I never knew that <matter> could take so many meetings.",
        "Does legal need to hear about <matter>?",
        "Sales keep asking me about the decision on <matter>.",
        "Let's keep all the paperwork on <matter> in one folder.",
        matter=WORDS,
    ),
)
# fmt: on
