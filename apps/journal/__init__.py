"""The world and journal formats, and their one reader and writer. No Qt."""
