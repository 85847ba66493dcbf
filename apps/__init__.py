"""All that runs on the agent's desktop. Nothing here imports a checker, a generator or a task."""
