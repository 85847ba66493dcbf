"""What mail, chat, calendar and the case tracker share. `text` needs no Qt."""
