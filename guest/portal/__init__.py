"""The web that Chrome sees: seeded sites under `.test` names, served on loopback."""
