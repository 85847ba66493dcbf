"""Tasks that carry facts from one app to another."""
