"""What customers ask, and what the user does about it."""

from deskproof.tasks import Texts

# fmt: off
TAGS = Texts("[Help]", "[Ticket]", "[Support]", "[Query]", "[Enquiry]", "[Contact us]", "[Web form]", "[Customer care]")
QUESTIONS = Texts(
    ("Adding {a second|another} administrator", "I'm the only one at the <site> who can add users, and I'm away from "
     "<day>. Can a colleague have the same rights?", "Yes. Open their profile and change the role to Administrator."),
    ("Invoices in {euros|francs|pounds}", "Our new <site> abroad pays its own bills. Can its invoices be in the "
     "local currency?", "They can, from the next billing period. I've asked <other> to set it up."),
    ("Export stops at {5,000|10,000} rows", "Our {yearly|quarterly} export is cut short every time. Is there a limit "
     "that you can raise?", "That limit applies only to the spreadsheet format. Choose CSV and you'll get everything."),
    ("Where {is our data|are our records} stored?", "Our {auditors|trustees} want to know the country. Can you tell "
     "me?", "In {Ireland|Sweden}, with backups in the Netherlands."),
    ("Restoring a deleted {report|list}", "One of the <workers> deleted it, and nobody is owning up. Can we get it "
     "back?", "You can: it stays under Recently deleted for {thirty|sixty} days."),
    ("{Notice period|Reducing our licences}", "If we close one <site>, how much warning do you need?",
     "{One calendar month|Four weeks}, and there is no fee."),
    ("Signing in on shared {tablets|computers}", "Our <workers> have <few> between them. Must they sign out after "
     "every shift?", "No. Turn on kiosk mode, and each person just enters a PIN."),
    ("Names with accents sort last", "{Émile|Åsa|Óscar} appears after Zack in every list of our <workers>. Is there a "
     "setting for that?", "There is: set the language under Regional options, and they'll move up."),
    ("{Charity|Non-profit} discount", "We run a small {foundation|trust} alongside the <site>. Would it qualify for a "
     "reduced rate?", "It would. Send me its registration number and I'll apply it."),
    ("Reminders arrive {at night|before dawn}", "Our <workers> are being woken at <few> in the morning. How do we "
     "change the time?", "Your account was on the wrong time zone, which I've corrected."),
    ("Printing {two|four} to a page", "We waste {half|most} of every sheet at the <site>. Is there a tighter layout?",
     "Choose Compact in the print dialog."),
    ("Copy of the signed {contract|agreement}", "We can't find ours since the <site> was {repainted|flooded}. Do you "
     "have one that you could send?", "We do, and <other> is posting it to you."),
    ("Working without a {signal|connection}", "The far end of our <site> has no reception. Can the <workers> carry on "
     "there?", "They can, for up to <few> hours, and it all catches up afterwards."),
    ("{Larger|Bolder} text", "<Few> of our <workers> find the screens hard to read. Can the lettering be changed?",
     "Each person can choose a size under Appearance."),
    ("Merging {duplicate|double} entries", "We have the same {client|address} in there <few> times. How do I make them "
     "one?", "Tick them all and pick Combine from the menu."),
    ("Who changed {this record|our settings}?", "Something was altered last {week|month}, and I'd like to know by "
     "whom. Is there a history?", "The Activity tab lists every edit with its author."),
    ("Lost {phone|key fob}", "One of our <workers> left it on a {bus|train}. How do we stop it from signing in?",
     "Remove it under Devices, which takes effect at once."),
    ("Our own {colours|crest} on printouts", "They look rather plain on the wall of the <site>. May we brand them?",
     "Upload a picture under Stationery, and it appears on every page."),
    ("Weeks that start on {Saturday|Sunday}", "That's how the shifts of our <workers> run. Can the planner follow "
     "suit?", "Pick the first day of the week in the planner's preferences."),
    ("Importing from {a spreadsheet|our old system}", "We have <few> years of history to bring over. Must it be "
     "retyped?", "Not at all: <other> will send you a template to paste it into."),
    ("Too many {alerts|notifications}", "I get one whenever anybody at the <site> saves anything. Could I have fewer?",
     "Switch to the {daily|weekly} summary in your profile."),
    ("Read-only access for our {accountant|inspector}", "They need to look around on <day>, but mustn't touch "
     "anything. Is that possible?", "Invite them as a Viewer, which costs nothing."),
    ("Paying {yearly|by direct debit}", "It would save our office some {typing|bother}. Do you offer that?",
     "We do offer it, and <other> will send the form."),
    ("{Photos|Scans} won't upload", "Our <workers> get a spinning wheel and then nothing. Are the files too big?",
     "Probably so, and I've {doubled|lifted} the cap on your account."),
)
"""A subject, the question, and its answer."""
PASSED_ON = Texts(
    "What should I tell them?", "Do you happen to know this one?", "Is this something that we can do?",
    "I'd value your view before I respond.", "Can you check this for me? I'll write back to them myself.",
    "One for your expertise; let me know, and I'll pass it on.", "Any idea?", "Have you met this before?",
)
BEGUN = Texts(
    "Thank you for asking. I think", "Good question, and the short answer is", "Sorry for the wait. As far as I can",
    "I've looked into this, and", "That should be possible, provided", "Let me start with the", "If I understand you,",
    "We get asked this a lot, so",
)
# fmt: on
