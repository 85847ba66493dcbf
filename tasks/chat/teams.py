"""What is written about who belongs in a new channel."""

from deskproof.checkers import WORDS, Phrase, list_of, one_of
from deskproof.tasks import Texts

# fmt: off
PURPOSES = Texts(
    "office move", "brand refresh", "insurance claim", "patent filing", "tender response", "board retreat",
    "awards entry", "pay benchmarking", "supplier audit", "lease renewal", "winter party", "grant application",
    context="purpose",
)
SUFFIXES = Texts(
    "team", "crew", "group", "circle", "planning", "taskforce", "core", "huddle", context="channel suffix",
)
SAME_GROUP = Texts("the new channel", "this group", "that channel", "the group", context="group")
"""What a reply in the thread calls it."""
PLOTS = (
    (), ("spares",),
    ("drops",), ("adds",),
    ("adds", "meddles"), ("drops", "meddles"),
    ("spares", "adds"), ("meddles", "adds"),
    ("drops", "adds"), ("adds", "drops"),
    ("meddles", "drops", "spares"), ("spares", "drops", "meddles"),
    ("adds", "undoes", "meddles"), ("drops", "undoes", "spares"),
    ("drops", "undoes", "adds"), ("adds", "undoes", "drops"),
)
"""What follows a request. The asker `adds` or `drops` a person, `spares` one who was not on the list, or `undoes` the
last change. Somebody else `meddles`, by adding or dropping one."""

REQUESTS = Phrase(
    "Could you set up a private channel for the <purpose>? It should have <people>, plus you and me.",
    "We need somewhere quiet to talk about the <purpose>. Please make a channel for the two of us with <people>.",
    "One for you: a closed channel on the <purpose>. Besides us two, I want <people>.",
    "Would you be so kind as to open a channel for the <purpose>? The members are yourself, myself, <people>.",
    "The <purpose> needs a room of its own on here. You, me, <people>, and that's the lot.",
    "Can you spin up a space for the <purpose>, with <people> as well as you and me?",
    "Please get <people> together with us both in a private channel, for the <purpose>.",
    "Too many mails about the <purpose>, so let's have a channel. Invite me, <people>, and stay in it yourself.",
    purpose=one_of(PURPOSES), people=list_of(WORDS)._replace(pattern=WORDS.pattern),
)
ADDS = Phrase(
    "Please add <person> to <group> as well.",
    "One more for <group>: <person>.",
    "We'll need <person> in <group> too.",
    "Kindly include <person> among the members of <group>.",
    "Oh, and <person> belongs in <group>.",
    "Make room in <group> for <person>.",
    "Don't forget to bring <person> into <group>.",
    "Pop <person> in <group> while you're at it.",
    person=WORDS, group=WORDS,
)
DROPS = Phrase(
    "Leave <person> out of <group>, please.",
    "No need to have <person> in <group>.",
    "Let's spare <person> from <group>, there's enough on that desk.",
    "Kindly omit <person> from <group>.",
    "We'll do without <person> in <group>.",
    "Best if <group> doesn't include <person>.",
    "Don't put <person> in <group>; I'll pass on what matters.",
    "Skip <person> when you fill <group>.",
    person=WORDS, group=WORDS,
)
UNDOES = Phrase(
    "Ignore my last change to <group>.",
    "I take back my latest message about <group>, and the rest stands.",
    "Scratch that last tweak of mine to <group>.",
    "My most recent amendment to <group> was a mistake, so please disregard it.",
    "Undo my last edit to the list for <group>, sorry.",
    "Forget the last thing I said about who is in <group>.",
    "I withdraw my newest instruction on <group>, and only that one.",
    "Rewind one step on <group>: my last change is off.",
    group=WORDS,
)
# fmt: on
