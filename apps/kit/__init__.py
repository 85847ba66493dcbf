"""What every app is made of. `actions` and `store` need no Qt; the rest are widgets."""
