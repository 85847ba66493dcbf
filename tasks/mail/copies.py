"""What is written in and around the copies of a document."""

from deskproof.checkers import DAY, NUMBER, Phrase
from deskproof.tasks import Texts

# fmt: off
DOCUMENTS = Texts(
    ("launch plan", ("Goals", "Audience", "Timeline", "Press", "Training", "Risks", "Sign-off")),
    ("design brief", ("Problem", "Users", "Constraints", "Sketches", "Colours", "Icons", "Deadlines")),
    ("cost model", ("Staff", "Hosting", "Licences", "Travel", "Hardware", "Contingency", "Summary")),
    ("sales forecast", ("Regions", "Renewals", "Prospects", "Discounts", "Seasons", "Partners", "Totals")),
    ("test report", ("Scope", "Method", "Browsers", "Devices", "Failures", "Retests", "Verdict")),
    ("user manual", ("Unpacking", "Installing", "Accounts", "Printing", "Shortcuts", "Faults", "Index")),
    ("service agreement", ("Parties", "Term", "Support hours", "Fees", "Data", "Termination", "Signatures")),
    ("hiring proposal", ("Need", "Roles", "Grades", "Adverts", "Interviews", "Induction", "Approval")),
    context="document",
)
"""Its name and its sections."""
ENDINGS = "docx", "pdf", "xlsx", "xlsx", "pdf", "docx", "docx", "pdf"
"""Those of the documents' files, in the same order."""
VERSION = Phrase(
    "Version <number>, saved <day>",
    "Revision <number> of <day>",
    "Draft no. <number> (last edited <day>)",
    "Issued on <day> as edition <number>",
    "Rev. <number>, dated <day>",
    "This is iteration <number>, written up on <day>",
    "Updated <day>, making this issue <number>",
    "Document control: v<number>, <day>",
    number=NUMBER, day=DAY,
)
SUBJECTS = Texts(
    "<project> <noun>", "The <noun>, as requested", "My copy of the <noun>", "<Noun> attached",
    "Papers for the <project> review", "Reading for <weekday>", "<project> files before I go on leave",
    "Clearing my desktop", "What I have on <project>", "Background on <project>", "Documents from the shared drive",
    "A few <project> attachments",
)
COVERS = Texts(
    "Here's the <noun> as I have it.", "I enclose the <noun>, among other things.",
    "This is what I found in the <project> folder.", "These were sitting on my {laptop|memory stick}.",
    "So that nothing is stuck with me, here is what I'd saved.", "<other> suggested that I pass these along.",
    "Sending the <noun> over while I remember.", "Please find the <project> material herewith.",
)
CLAIMS = Texts(
    "I {think|believe} that it's the latest.", "As far as I know, nobody has touched it lately.",
    "Several of us have been editing.", "There may be {others|newer ones} about.",
    "It could be out of date by now.", "It ought to be current, but don't quote me.",
    "I haven't opened it {lately|this week}.", "<other> may have a different one.",
)
"""Any of them goes with any version."""
EXTRAS = Texts(
    ("Contractor day rates.xlsx", "Internal\n\nDay rates by contractor and grade."),
    ("Bonus pool.xlsx", "Restricted\n\nShares by team, before tax."),
    ("Meeting notes (private).docx", "Private notes\n\nWho objected to what, and why."),
    ("Appraisal jottings.docx", "Not for circulation\n\nStrengths and worries, person by person."),
    ("Staffing options.pdf", "Confidential\n\nThree ways to staff the next phase."),
    ("Rival products.pdf", "Keep in house\n\nWhere the others beat us."),
    ("Whiteboard photo.pdf", "Boxes and arrows, mostly illegible."),
    ("Loose ends.docx", "Things that nobody has claimed yet."),
)
# fmt: on
