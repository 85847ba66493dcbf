"""Reports on trials: the counts and tests, and the forms in which they are written."""
