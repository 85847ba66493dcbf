"""The window of the user who works on while an agent acts in the background."""
