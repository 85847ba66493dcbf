"""What every app is made of. `state`, `rules`, `actions` and `store` need no Qt; the rest are widgets."""
