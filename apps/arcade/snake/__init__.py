"""Snake, in walled rooms that portals link."""
