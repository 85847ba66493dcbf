"""Live tasks: markets, captions and games, in a world that moves by itself."""
