"""One file a task, in a folder per family, and the protocols that tasks are written against. No Qt."""
