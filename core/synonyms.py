"""Other words for the apps' commands, which `look=seeded` may show in their place."""

from functools import cache

from deskproof.core.language import Texts, language, tr

SYNONYMS = Texts(
    ("New message", "Compose", "Write message"),
    ("Reply", "Respond", "Write back"),
    ("Reply all", "Respond to all", "Write back to all"),
    ("Forward", "Pass on", "Send on"),
    ("Move to", "File in", "Put in"),
    ("Mark as read", "Set as read", "Show as read"),
    ("Mark as unread", "Set as unread", "Show as unread"),
    ("New folder", "Add folder", "Make a folder"),
    ("New event", "Add event", "Schedule event"),
    ("Edit event", "Change event", "Modify event"),
    ("Go to date", "Jump to date", "Show a date"),
    ("New case", "Add case", "Log a case"),
    ("Edit fields", "Change fields", "Modify fields"),
    ("Edit text", "Change text", "Modify text"),
    ("Add link", "Link a case", "Relate a case"),
    ("Assign to me", "Take over", "Claim case"),
    ("New direct message", "Message someone", "Start a direct message"),
    ("New channel", "Add channel", "Start a channel"),
    ("Channel settings", "Channel options", "Channel properties"),
    ("Reply in thread", "Respond in thread", "Write back in thread"),
    ("Edit message", "Change message", "Modify message"),
    ("Previous page", "Preceding page", "Back a page"),
    ("Next page", "Following page", "Forward a page"),
)
"""A label, and two others for it. Those of one column go together."""


def shown_for(label: str, chosen: str) -> str:
    """`label` is in the language in force. `chosen` is an arrangement's `synonyms`."""
    return _chosen(chosen, language()).get(label, label) if chosen else label


def label_of(shown: str) -> str:
    """The usual words for what a button shows, in the language in force."""
    return _labels(language()).get(shown, shown)


@cache
def _chosen(chosen: str, language: str) -> dict[str, str]:
    return {tr(label): tr(other) for label, _, other in (pair.partition("=") for pair in chosen.split(";"))}


@cache
def _labels(language: str) -> dict[str, str]:
    return {other: label for label, *others in SYNONYMS for other in others}
