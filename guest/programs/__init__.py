"""Outside programs: each is started with private settings by a supervisor of its own."""
