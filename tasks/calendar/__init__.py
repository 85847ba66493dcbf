"""Tasks in Harbour Calendar."""
