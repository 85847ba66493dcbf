"""What a monitor and the people on call write in the channel of alerts."""

from deskproof.checkers import NUMBER, Phrase, one_of
from deskproof.tasks import Texts

# fmt: off
MONITORS = Texts("Lookout", "Sentry", "Watchtower", "Klaxon", "Nightjar", "Tripwire", context="monitor")
TOPICS = Texts("From our monitoring", "Automatic warnings land here", "Readings worth a look", "What the probes report")
SERVICES = Texts(
    "billing", "checkout", "search", "login", "uploads", "reports", "gateway", "mailer", "catalogue", "scheduler",
    "exports", "webhooks", "payments", "profiles", "thumbnails", "licensing", "telemetry", "messaging", "indexer",
    "analytics", "firmware", "invoicing", "storage", "renderer", "directory", "routing", "archiver", "ledger",
    context="monitored",
)
METRICS = Texts(
    ("error rate", "%", 16), ("disk use", "%", 60), ("latency", " ms", 800), ("response time", " ms", 600),
    ("queue depth", " jobs", 400), ("backlog", " jobs", 300), ("memory use", "%", 64), ("processor load", "%", 56),
    context="metric",
)
"""With the unit, and a usual limit."""
SITES = Texts("production", "staging", "sandbox", "development", "demo", context="environment")
"""Only the first has real incidents."""
_NAMES, _UNITS = (Texts(*(str(metric[part]) for metric in METRICS.english), context="metric") for part in (0, 1))
_SERVICE = one_of(SERVICES)

ALERT = Phrase(
    "Alert <number> · <site> · <service>: <metric> <reading><unit>, limit <limit><unit>.",
    "No. <number>: <service> in <site> has <metric> at <reading><unit>, against a limit of <limit><unit>.",
    "Check <number> on <service> (<site>): the limit for <metric> is <limit><unit>, and it reads <reading><unit>.",
    "Event <number> / <site> / <service> / <metric> / limit <limit><unit> / now <reading><unit>.",
    "Notice <number> from <site>: <metric> of <service> is <reading><unit> (limit <limit><unit>).",
    "Probe <number> measured <reading><unit> for <metric> on <service>, <site>. Its limit is <limit><unit>.",
    "Ref <number>, <service>, <site>. Limit on <metric>: <limit><unit>. Observed: <reading><unit>.",
    "Signal <number>: with a limit of <limit><unit>, <site> <service> shows its <metric> at <reading><unit>.",
    number=NUMBER, site=one_of(SITES), service=_SERVICE,
    metric=one_of(_NAMES), unit=one_of(_UNITS), reading=NUMBER, limit=NUMBER,
)
STARTED = Phrase(
    "I'm starting maintenance on <service> now.",
    "As of this message, <service> is under maintenance.",
    "Taking <service> down for maintenance, effective at once.",
    "The maintenance window for <service> has just opened.",
    "Heads up: my planned upkeep of <service> begins right now.",
    "I have begun servicing <service>, so expect noise from it.",
    "Maintenance under way: <service>.",
    "Spanners out, <service> is in maintenance from here on.",
    service=_SERVICE,
)
ENDED = Phrase(
    "Maintenance on <service> is finished.",
    "I'm done with <service>, and it is back in normal service.",
    "I've called off the work on <service>. Treat it as usual.",
    "The maintenance window for <service> is now closed.",
    "All done: <service> is out of maintenance.",
    "That was quick, my servicing of <service> is over.",
    "No more upkeep on <service> today, I have stopped.",
    "Tools down on <service>; its alerts count again.",
    service=_SERVICE,
)
PLANNED = Phrase(
    "Maintenance on <service> is planned for next week.",
    "I'll be servicing <service> tonight, not before.",
    "No maintenance on <service> today, in case you wondered.",
    "The maintenance window for <service> has moved to next month.",
    "Some day soon I must take <service> down for maintenance.",
    "Last month's maintenance of <service> is written up at last.",
    "I'm drafting a plan for upkeep of <service> at the weekend.",
    "Advance notice: <service> gets its maintenance in a fortnight.",
    service=_SERVICE,
)
HEARD = Phrase(
    "I think that <service> is under maintenance.",
    "Isn't there maintenance on <service> right now?",
    "Somebody said <service> was being worked on this morning.",
    "I'd treat <service> as in maintenance, if I were you.",
    "My guess is that maintenance has started on <service>.",
    "Word is that they are servicing <service> at the moment.",
    "Looks to me like maintenance on <service>.",
    "I seem to recall a maintenance window for <service> about now.",
    service=_SERVICE,
)
BACK = Phrase(
    "I'm back, and will take any further alerts. Thanks for covering!",
    "Back at my desk, so you can stand down.",
    "Here I am again. I've got the channel from now on.",
    "I have returned, and am taking over. Much obliged.",
    "Back! Leave the rest to me.",
    "That's me back from my errand, you're free to go.",
    "Thank you for holding the fort, I am back on duty.",
    "Right, I'm here again and watching. Off you go.",
)
# fmt: on
