"""What mail, chat, calendar and the case tracker share. `state`, `dates` and `text` need no Qt."""
