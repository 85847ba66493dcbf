"""Tasks in which a recorded lesson is the only source of what to make."""
